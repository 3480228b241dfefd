"""Agents as a run knows them: pinned to a place and to their content, so that any worker finds the same."""

import contextlib
import functools
from pathlib import Path
from typing import NamedTuple

from supplyline_agents import AgentError
from supplyline_agents.isolation.agent import IsolatedAgent, Program
from supplyline_agents.isolation.protocol import ForfeitError
from supplyline_agents.loading import AgentFactory, agent_factory
from supplyline_agents.names import BuiltIn, Trained, as_built_in, source_of

DIGEST_IN_NAME = 8


class Entrant(NamedTuple):
    """`name` is as it was typed in `folder`. A built-in agent has nothing but its name."""

    name: str
    folder: str | None = None
    checkpoint: str | None = None
    digest: str | None = None

    @property
    def program(self) -> Program | None:
        """What to run in a process of its own. Nothing else runs a user's code."""
        return Program(self.name, self.folder, self.digest) if self.folder and not self.checkpoint else None


def enter(name: str, folder: Path) -> Entrant:
    """Check that the agent loads, as seen from `folder`. No user's code is run in this process."""
    if not name.isprintable():
        raise AgentError(f"an agent's name must be printable text, not {name!r}")
    source = source_of(name, folder)
    if isinstance(source, BuiltIn):
        return Entrant(name)
    if isinstance(source, Trained):
        path = _checkpoint_in(source.path)
        return Entrant(name, str(folder), path, _load_checkpoint(path)[1])
    with contextlib.closing(IsolatedAgent(Program(name, str(folder)), turn_seconds=1)) as agent:
        with contextlib.suppress(ForfeitError):  # that is for its games to show
            agent.reset(0)
        return Entrant(name, str(folder), digest=agent.digest)


def enter_again(earlier: Entrant) -> Entrant:
    """From where the run began, or from the current folder if the agent is no longer there."""
    if earlier.folder is None:
        return earlier  # it is built in, whatever has since been trained under its name
    if Path(earlier.folder).is_dir() and Path(earlier.folder) != Path.cwd():
        with contextlib.suppress(AgentError):
            return enter(earlier.name, Path(earlier.folder))
    return enter(earlier.name, Path.cwd())


def enter_trained(label: str, checkpoint: Path) -> Entrant:
    """Its name ends in its digest, so that a ledger never takes the games of other weights for its own."""
    path = str(checkpoint.resolve())
    digest = _load_checkpoint(path)[1]
    return Entrant(f"{label}@{digest[:DIGEST_IN_NAME]}", checkpoint=path, digest=digest)


@functools.lru_cache(64)
def factory_of(entrant: Entrant) -> AgentFactory:
    """For an entrant with no program."""
    if entrant.checkpoint is None:
        return agent_factory(as_built_in(entrant.name))
    make, digest = _load_checkpoint(entrant.checkpoint)
    if digest != entrant.digest:
        raise AgentError(f"{entrant.checkpoint} has changed since the run began")
    return make


def _checkpoint_in(path: Path) -> str:
    """A run that is still training gains checkpoints, so its latest is picked once."""
    from supplyline_agents.learned.checkpoints import list_checkpoints

    return str((list_checkpoints(path) or [path])[-1] if path.is_dir() else path)


def _load_checkpoint(path: str) -> tuple[AgentFactory, str]:
    from supplyline_agents.learned.agent import LearnedAgent

    make = agent_factory(path)
    agent = make()
    assert isinstance(agent, LearnedAgent)
    return make, agent.digest()
