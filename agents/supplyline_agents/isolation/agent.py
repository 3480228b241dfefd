"""A stand-in for a user's agent, which passes each call on to the agent's own process."""

import contextlib
from typing import Any, NamedTuple

from supplyline import View
from supplyline.internal import Moves

from ..base import Result
from ..names import AgentError
from .process import AgentProcess, overran
from .protocol import Call, ForfeitError, moves_from_json

LOADING_SECONDS = 120
LEAST_PATIENCE = 10
PATIENCE_IN_TURNS = 10
GRACE_SECONDS = 1  # for moves that were in time to arrive


class Program(NamedTuple):
    """`name` is `file.py:Class` or `module:Class`, as seen from `folder`. A `digest` pins its code."""

    name: str
    folder: str
    digest: str | None = None


class IsolatedAgent:
    """Any call raises `ForfeitError` if the agent hangs, crashes or returns rubbish.

    An instance is built at the first `reset`, and lasts until `leave`, as do its threads and processes.
    Before the first, another acts on `practice` off the clock, so that whatever the agent loads or compiles
    on first use is ready. If that one leaves something running, each instance has a practice of its own.
    """

    def __init__(self, program: Program, turn_seconds: float, practice: View | None = None) -> None:
        self._program = program
        self._turn_seconds = turn_seconds
        self._patience = max(LEAST_PATIENCE, PATIENCE_IN_TURNS * turn_seconds)
        self._practice = practice
        self._process: AgentProcess | None = None
        self._is_built = False
        self._leaves_strays = False
        self.digest = program.digest

    def reset(self, seed: int) -> None:
        if not (self._is_built and self._is_alive()):
            self._begin()
            self._is_built = True
            self._ask(Call.BUILD, seed, self._patience)
        self._ask(Call.RESET, seed, self._patience)

    def act(self, view: View) -> Moves:
        reply = self._ask(Call.ACT, view, self._turn_seconds + GRACE_SECONDS)
        if not isinstance(reply.get("seconds"), float) or reply["seconds"] > self._turn_seconds:
            raise overran(Call.ACT)
        return moves_from_json(reply.get("moves"), len(view.observation["legal"]))

    def finish(self, result: Result) -> None:
        self._ask(Call.FINISH, result, self._patience)

    def leave(self) -> None:
        """Drop the instance. The process is kept for the next, unless something of this one runs on in it."""
        if self._is_built:
            self._leave()
        self._is_built = False

    def close(self) -> None:
        if self._process:
            self._process.close()

    def _ask(self, request: Call, argument: Any, seconds: float) -> dict[str, Any]:
        assert self._process is not None
        reply = self._process.ask(request, argument, seconds)
        if "unfit" in reply:
            raise AgentError(reply["unfit"])
        return reply

    def _is_alive(self) -> bool:
        return self._process is not None and self._process.alive

    def _begin(self) -> None:
        """Make ready for a new instance."""
        self._is_built = False
        while not self._is_alive():
            self._process = AgentProcess(self._program.folder)
            self._load()
            if self._practice and not self._leaves_strays:
                self._practise()
                self._leaves_strays = self._leave()
        self._ask(Call.BEGIN, None, self._patience)
        if self._practice and self._leaves_strays:
            self._practise()
            if not self._is_alive():
                self._begin()

    def _practise(self) -> None:
        with contextlib.suppress(ForfeitError, AgentError):
            self._ask(Call.PRACTISE, self._practice, self._patience)
        if not self._is_alive():
            self._practice = None  # it would only hang or die again

    def _leave(self) -> bool:
        """Return whether the process had to end, for the instance's threads or processes to."""
        with contextlib.suppress(ForfeitError):
            if self._is_alive() and not self._ask(Call.LEAVE, None, self._patience).get("strays"):
                return False
        self.close()
        return True

    def _load(self) -> None:
        name = self._program.name
        try:
            digest = self._ask(Call.LOAD, name, max(LOADING_SECONDS, self._patience)).get("digest")
        except ForfeitError as fault:
            raise AgentError(f"{name} cannot be loaded: {fault}") from None
        if self.digest not in (None, digest):
            raise AgentError(f"the code of {name} in {self._program.folder} has changed since the run began")
        self.digest = digest
