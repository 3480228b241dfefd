"""The training loop: play, learn, report, and now and then save."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from stable_baselines3.common.logger import configure

from supplyline import BatchEnv, Scenario
from supplyline_agents.base import agent_seed
from supplyline_agents.files import write_atomically
from supplyline_agents.learned.checkpoints import (
    Checkpoint,
    list_checkpoints,
    load_checkpoint,
    save_checkpoint,
)

from .curve import Point, RecentScores, draw_curve
from .ppo import UnitPPO
from .resuming import curve_of, optimizer_tensors, restore_optimizer
from .run_folder import RunFolder
from .teacher import Teacher
from .vec_env import make_vec_env

# Training maps come from seeds above this, so that any seed that a person would type is an unseen map.
FIRST_TRAINING_SEED = 2**60
FINAL_RATE_SHARE = 0.05
CURVE_POINTS = 400  # the curve is thinned to stay within twice this


class Trainer:
    """Goes on from the folder's latest checkpoint, if it has one."""

    def __init__(self, folder: RunFolder, device: str) -> None:
        self.folder = folder
        self.device = device
        self.settings = settings = folder.record.settings
        self.checkpoint = next(reversed(list_checkpoints(folder.path)), None)
        saved = load_checkpoint(self.checkpoint) if self.checkpoint else None
        self.curve = curve_of(saved, self.checkpoint) if saved else []
        self._teacher = None if settings.teacher is None else Teacher(settings.teacher)
        self._scores = RecentScores()
        weights = settings.model_dump(include={"territory_weight", "supply_weight", "outcome_weight"})
        scenario = folder.scenario()
        _compile_the_game(scenario)
        env = make_vec_env(scenario, settings.games, settings.opponents, **weights)
        seed = agent_seed(settings.seed, self.steps)
        self._model = UnitPPO(env, settings, saved and saved.network, seed, device)
        self._model.num_timesteps = self.steps
        env.seed(FIRST_TRAINING_SEED + (seed << 24))
        if saved:
            restore_optimizer(self._model.policy.optimizer, saved, self.checkpoint)

    @property
    def steps(self) -> int:
        return self.curve[-1].steps if self.curve else 0

    @property
    def seconds(self) -> float:
        return self.curve[-1].seconds if self.curve else 0.0

    @property
    def spent(self) -> float:
        return self.folder.record.budget.spent(self.seconds, self.steps)

    def train(self, checkpoint_seconds: float, go_on: Callable[[Point], bool]) -> None:
        """Train until the budget is spent, or `go_on`, called after each round, returns False."""
        logger = configure(str(self.folder.path / "tensorboard"), ["tensorboard"])
        self._model.set_logger(logger)
        started, saved_at = time.monotonic() - self.seconds, -float("inf")
        wanted = True
        try:
            while wanted and self.spent < 1:
                self._round(started)
                wanted = go_on(self.curve[-1])
                if not wanted or self.spent >= 1 or self.seconds - saved_at >= checkpoint_seconds:
                    self._save()
                    saved_at = self.seconds
        finally:
            logger.close()

    def close(self) -> None:
        self.folder.close()

    def _round(self, started: float) -> None:
        model, settings = self._model, self.settings
        imitating = self._is_imitating()
        model.teacher = self._teacher if imitating else None
        model.set_learning_rate(settings.learning_rate * max(FINAL_RATE_SHARE, 1 - self.spent))
        model.learn(settings.games * settings.rollout_turns, self._on_step, reset_num_timesteps=False)
        seconds = round(time.monotonic() - started, 3)
        point = Point(
            steps=model.num_timesteps, seconds=seconds, imitating=imitating, scores=self._scores.means()
        )
        for opponent, score in point.scores.items():
            model.logger.record(f"score/{opponent}", score)
        model.logger.record("time/steps_per_second", (point.steps - self.steps) / (seconds - self.seconds))
        model.logger.dump(point.steps)
        self.curve = [*(self.curve[::2] if len(self.curve) >= 2 * CURVE_POINTS else self.curve), point]

    def _is_imitating(self) -> bool:
        if self._teacher is None or (self.curve and not self.curve[-1].imitating):
            return False
        return self.steps < self.settings.imitation_steps and self.spent < self.settings.imitation_share

    def _on_step(self, variables: dict[str, Any], _: dict[str, Any]) -> bool:
        self._scores.add(variables["infos"])
        return True

    def _save(self) -> None:
        training = {"steps": self.steps, "curve": [point.model_dump() for point in self.curve]}
        checkpoint = Checkpoint(
            self._model.network, optimizer_tensors(self._model.policy.optimizer), training
        )
        self.checkpoint = save_checkpoint(self.folder.path, self.steps, checkpoint)
        self.folder.drop_old_checkpoints()
        title = f"Learning {self.folder.record.scenario['name']}"
        write_atomically(curve_path(self.folder.path), draw_curve(title, self.curve))


def curve_path(run: Path) -> Path:
    return run / "curve.png"


def _compile_the_game(scenario: Scenario) -> None:
    """Before the clock starts, so that a first run does not spend its budget on it."""
    batch = BatchEnv(scenario, 1)
    batch.step(np.zeros_like(batch.reset(0)["legal"][..., 0]))
