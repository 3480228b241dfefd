"""Starting a run, or taking one up again."""

from pathlib import Path
from typing import Any, NamedTuple

import torch

from supplyline import load_scenario
from supplyline_agents import load_agent
from supplyline_agents.learned.checkpoints import CheckpointError

from ..errors import UsageError
from .run_folder import RunFolder, document_of
from .settings import Budget, Settings
from .teacher import Teacher
from .trainer import Trainer

MOST_UNITS_AT_ONCE = 4096  # on one side of all the games of a rollout, which bounds its memory


class Wishes(NamedTuple):
    """What the user has asked for. None, or no overrides, leaves a thing as it is by default."""

    scenario: str | None
    overrides: dict[str, Any]
    seed: int | None
    opponents: list[str] | None
    teacher: str | None

    def settings(self) -> dict[str, Any]:
        asked = {
            "seed": self.seed,
            "opponents": self.opponents and tuple(self.opponents),
            "teacher": self.teacher,
        }
        stated = {key: value for key, value in asked.items() if value is not None}
        return stated | ({"teacher": None} if self.teacher == "none" else {})


def open_run(path: Path, wishes: Wishes, budget: Budget | None, resume: bool, device: str) -> Trainer:
    """On resuming, `budget` comes on top of what the run has used."""
    device = _usable_device(device)
    folder = RunFolder.reopen(path) if resume else _create(path, wishes, budget)
    try:
        if resume:
            _check_unchanged(folder, wishes)
        trainer = Trainer(folder, device)
        if resume and budget:
            folder.set_budget(budget.after(trainer.seconds, trainer.steps))
    except BaseException as error:
        folder.close()
        if isinstance(error, CheckpointError):
            raise UsageError(f"{error}; delete it to go on from the one before") from None
        raise
    return trainer


def _create(path: Path, wishes: Wishes, budget: Budget | None) -> RunFolder:
    """Everything is checked first, so that a mistake leaves no folder behind."""
    assert budget is not None
    scenario = load_scenario(wishes.scenario or "skirmish", wishes.overrides)
    games = max(1, min(Settings().games, MOST_UNITS_AT_ONCE // scenario.slots))
    settings = Settings(games=games, **wishes.settings())
    for opponent in settings.opponents:
        load_agent(opponent)
    if settings.teacher is not None:
        Teacher(settings.teacher)
    return RunFolder.create(path, scenario, settings, budget)


def _check_unchanged(folder: RunFolder, wishes: Wishes) -> None:
    for key, value in wishes.settings().items():
        if value != (stored := getattr(folder.record.settings, key)):
            raise UsageError(
                f"{folder.path} was started with {key} {stored!r}, so it cannot resume with {value!r}"
            )
    stored, asked = (
        folder.record.scenario,
        load_scenario(wishes.scenario or folder.scenario(), wishes.overrides),
    )
    if changed := [key for key, value in document_of(asked).items() if stored.get(key) != value]:
        raise UsageError(
            f"{folder.path} was started on a scenario that differs in {', '.join(changed)}; "
            "to go on with its own, leave out the scenario and --set"
        )


def _usable_device(name: str) -> str:
    if name == "auto":
        return "cuda" if torch.cuda.is_available() else "cpu"
    try:
        torch.zeros(1, device=name).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise UsageError(f"the device {name!r} cannot be used: {str(error).splitlines()[0][:200]}") from None
    return name
