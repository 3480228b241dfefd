"""Starting a run, or taking one up again."""

import contextlib
from pathlib import Path
from typing import Any, NamedTuple

import torch
from pydantic import ValidationError

from supplyline import load_scenario
from supplyline.scenario.errors import suggestion
from supplyline_agents import load_agent
from supplyline_agents.learned.tensor_files import CheckpointError
from supplyline_agents.loading import network_of

from ..errors import UsageError
from ..evaluation.runner.pools import usable_cores
from .collectors import ClusterCollector, Collector, ThreadCollector
from .config import fault_in
from .run_folder import RunFolder, document_of
from .settings import Budget, Settings, Stage
from .teacher import Teacher
from .trainer import Trainer


class Wishes(NamedTuple):
    """What the user has asked for. What is left out is as by default, or as the run was started."""

    settings: dict[str, Any]
    overrides: dict[str, Any]  # for every scenario
    origin: str = "the settings"


class Hardware(NamedTuple):
    device: str = "auto"
    workers: int | None = None
    cluster: str | None = None


def open_run(path: Path, wishes: Wishes, budget: Budget | None, resume: bool, hardware: Hardware) -> Trainer:
    """On resuming, `budget` comes on top of what the run has used."""
    device = _usable_device(hardware.device)
    torch.set_num_threads(max(1, usable_cores() // 2))  # the other half is for the games
    with contextlib.ExitStack() as on_failure:
        collector = _collector(hardware)
        on_failure.callback(collector.close)
        folder = RunFolder.reopen(path) if resume else _create(path, wishes, budget)
        on_failure.callback(folder.close)
        if resume:
            _check_unchanged(folder, wishes)
        try:
            trainer = Trainer(folder, device, collector)
        except CheckpointError as error:
            raise UsageError(f"{error}; delete it to go on from the one before") from None
        if resume and budget:
            folder.set_budget(budget.after(trainer.seconds, trainer.steps))
        on_failure.pop_all()
    return trainer


def _collector(hardware: Hardware) -> Collector:
    if hardware.cluster is None:
        return ThreadCollector(hardware.workers or usable_cores())
    if hardware.workers is not None:
        raise UsageError("--workers counts threads on this machine, so it cannot be used with --cluster")
    return ClusterCollector(hardware.cluster)


def _create(path: Path, wishes: Wishes, budget: Budget | None) -> RunFolder:
    """Everything is checked first, so that a mistake leaves no folder behind."""
    assert budget is not None
    settings = _checked(wishes.settings, wishes.origin)
    scenarios = {}
    for stage in settings.scenarios:
        scenarios[stage.label] = scenario = load_scenario(stage.scenario, stage.overrides | wishes.overrides)
        if stage.side is not None and stage.side not in scenario.sides:
            hint = suggestion(stage.side, scenario.sides)
            raise UsageError(f"{wishes.origin}: {stage.label} has no side {stage.side!r}{hint}")
    for opponent in settings.all_opponents:
        load_agent(opponent)
    if settings.start_from is not None:
        network_of(settings.start_from)
    elif settings.teacher is not None:
        Teacher(settings.teacher)
    return RunFolder.create(path, scenarios, settings, budget)


def _checked(stated: dict[str, Any], origin: str) -> Settings:
    try:
        return Settings.model_validate(stated)
    except ValidationError as error:
        raise UsageError(f"{origin}: {fault_in(error)}") from None


def _check_unchanged(folder: RunFolder, wishes: Wishes) -> None:
    stored = folder.record.settings
    asked = _checked(stored.model_dump() | wishes.settings, wishes.origin)
    for key in wishes.settings:
        if (value := getattr(asked, key)) != (before := getattr(stored, key)):
            was, wanted = _shown(before), _shown(value)
            raise UsageError(f"{folder.path} was started with {key} {was}, so it cannot resume with {wanted}")
    for stage in stored.scenarios:
        source = stage.scenario if "scenarios" in wishes.settings else folder.scenario(stage.label)
        now = document_of(load_scenario(source, stage.overrides | wishes.overrides))
        then = folder.record.scenarios[stage.label]
        if changed := [key for key, value in now.items() if then.get(key) != value]:
            raise UsageError(
                f"{folder.path} was started on a scenario that differs in {', '.join(changed)}; "
                "to go on with its own, leave out the scenario and --set"
            )


def _shown(value: Any) -> str:
    if isinstance(value, Stage):
        changes = value.model_dump(exclude_defaults=True, exclude={"scenario"})
        return f"{value.scenario} {changes}" if changes else value.scenario
    return ", ".join(map(_shown, value)) if isinstance(value, tuple) else str(value)


def _usable_device(name: str) -> str:
    if name == "auto":
        return "cuda" if torch.cuda.is_available() else "cpu"
    try:
        torch.zeros(1, device=name).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise UsageError(f"the device {name!r} cannot be used: {str(error).splitlines()[0][:200]}") from None
    return name
