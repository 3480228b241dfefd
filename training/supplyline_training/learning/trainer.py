"""The training loop: play, learn, report, and now and then save."""

import contextlib
import functools
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from supplyline.internal import write_atomically
from supplyline_agents.internal import AgentFactory, PinnedAgent, agent_seed
from supplyline_agents.internal.learned import (
    AGENT_FILE,
    LearnedAgent,
    Network,
    list_checkpoints,
    save_checkpoint,
    save_network,
)

from ..errors import DivergedError
from ..portable import canonical
from .model import ActorCritic
from .ppo import Learner
from .rollouts.collectors import Collector
from .rollouts.experience import Experience
from .rollouts.league import Opponent, Pairing
from .rollouts.rollout import Rollout, collect
from .run.curve import Point, RecentScores, draw_curve, thinned
from .run.folder import RunFolder
from .run.logs import TensorBoardLog, dispensable
from .run.progress import Progress
from .schedule import schedule_at

# Training maps come from seeds above this, so that any seed that a person would type is an unseen map.
FIRST_TRAINING_SEED = 2**60
WARMING_UNITS = 256  # enough for the network to use its compiled code


class Iteration(NamedTuple):
    """Rollouts that are being played."""

    imitating: bool
    rollouts: list[tuple[Pairing, Callable[[], Experience]]]


class Trainer:
    """Goes on from the folder's latest checkpoint, if it has one."""

    def __init__(self, folder: RunFolder, device: str, collector: Collector) -> None:
        self.folder = folder
        self.device = device
        self.settings = settings = folder.record.settings
        self.checkpoint = next(reversed(list_checkpoints(folder.path)), None)
        self._collector = collector
        self._progress = (
            Progress.resumed(self.checkpoint, settings, device)
            if self.checkpoint
            else Progress.fresh(settings, settings.start_from and folder.agent(settings.start_from), device)
        )
        self._scenarios = {label: canonical(document) for label, document in folder.record.scenarios.items()}
        self._fixed = {name: PinnedAgent(folder.agent(name)) for name in settings.all_opponents}
        teacher = settings.teacher if self._is_imitating() else None
        self._teacher = None if teacher is None else PinnedAgent(folder.agent(teacher))
        self._rng = np.random.default_rng(agent_seed(settings.seed, self.steps))
        self._scores = RecentScores()
        self.saved_steps = self.steps

    @property
    def steps(self) -> int:
        return self._progress.latest.steps

    @property
    def seconds(self) -> float:
        return self._progress.latest.seconds

    @property
    def spent(self) -> float:
        return self.folder.record.budget.spent(self.seconds, self.steps)

    def train(self, checkpoint_seconds: float, go_on: Callable[[Point], bool]) -> None:
        """Train until the budget is spent, or `go_on`, called after each iteration, returns False.

        Whatever stops it, its whole iterations are saved. Divergence is the exception: it was on its way
        before it showed.
        """
        try:
            if self.spent < 1:
                self._train(checkpoint_seconds, go_on)
        except DivergedError:
            raise
        except BaseException:
            with dispensable("save the latest iterations"):
                self._save()
                self._save_agent()
            raise
        self._save()
        self._save_agent()

    def close(self) -> None:
        self._collector.close()
        self.folder.close()

    def _train(self, checkpoint_seconds: float, go_on: Callable[[Point], bool]) -> None:
        self._compile()
        started, saved_at = time.monotonic() - self.seconds, -float("inf")
        playing = self._start_iteration()
        with contextlib.closing(TensorBoardLog(self.folder.path / "tensorboard")) as log:
            while True:
                # The next iteration is played while this one is learnt from, so by slightly older weights.
                played, playing = playing, self._start_iteration()
                self._finish_iteration(played, started, log)
                if not go_on(self._progress.latest) or self.spent >= 1:
                    return
                if self.seconds - saved_at >= checkpoint_seconds:
                    self._save()
                    with dispensable("bring the weights up to date"):  # until the last time
                        self._save_agent()
                    saved_at = self.seconds

    def _compile(self) -> None:
        """Before the clock starts, so that a first run does not spend its budget on it."""
        model, pairing = ActorCritic(width=1), Pairing(self.settings.scenarios[0], None)
        rollout = self._rollout(pairing, model.frozen(), imitating=False, seed=0)
        batches = collect(rollout._replace(units=WARMING_UNITS)).batches[:1]
        learner = Learner(model, self.settings, "cpu")
        learner.learn(batches, schedule_at(self.settings, 0, 0), False, np.random.default_rng(0))

    def _start_iteration(self) -> Iteration:
        imitating, network = self._is_imitating(), self._progress.learner.model.frozen()
        pairings = [self._progress.league.draw(self._rng, self.spent) for _ in range(self.settings.bouts)]
        seeds = FIRST_TRAINING_SEED + self._rng.integers(FIRST_TRAINING_SEED, size=len(pairings))
        rollouts = [
            (pairing, self._collector.submit(self._rollout(pairing, network, imitating, seed)))
            for pairing, seed in zip(pairings, seeds.tolist(), strict=True)
        ]
        return Iteration(imitating, rollouts)

    def _rollout(self, pairing: Pairing, learner: Network, imitating: bool, seed: int) -> Rollout:
        stage = pairing.stage
        return Rollout(
            scenario=self._scenarios[stage.label],
            side=stage.side,
            learner=learner,
            opponent=self._opponent(pairing.opponent),
            teacher=self._teacher if imitating else None,
            units=self.settings.bout_units,
            seed=seed,
            gamma=self.settings.gamma,
            gae_lambda=self.settings.gae_lambda,
        )

    def _opponent(self, opponent: Opponent) -> AgentFactory | None:
        if isinstance(opponent, int):
            return functools.partial(LearnedAgent, self._progress.league.snapshots[opponent])
        return None if opponent is None else self._fixed[opponent]

    def _finish_iteration(self, played: Iteration, started: float, log: TensorBoardLog) -> None:
        progress, before = self._progress, self._progress.latest
        experiences = [(pairing, result()) for pairing, result in played.rollouts]
        batches = [batch for _, experience in experiences for batch in experience.batches]
        steps = before.steps + sum(experience.steps for _, experience in experiences)
        schedule = schedule_at(self.settings, self.spent, before.steps)
        losses = progress.learner.learn(batches, schedule, played.imitating, self._rng)
        for pairing, experience in experiences:
            progress.league.record(pairing, experience.scores)
            self._scores.add(pairing, experience.scores)
        if not played.imitating:
            progress.league.admit(progress.learner.model.frozen, steps)
        seconds = round(time.monotonic() - started, 3)
        point = Point(steps=steps, seconds=seconds, imitating=played.imitating, scores=self._scores.means())
        progress.curve = [*thinned(progress.curve), point]
        log.add(point, before, losses)

    def _is_imitating(self) -> bool:
        settings = self.settings
        if settings.teacher is None or settings.start_from is not None or not self._progress.latest.imitating:
            return False
        return self.steps < settings.imitation_steps and self.spent < settings.imitation_share

    def _save(self) -> None:
        if self.steps == self.saved_steps:
            return
        self.checkpoint = save_checkpoint(self.folder.path, self.steps, self._progress.checkpoint())
        self.saved_steps = self.steps
        self.folder.drop_old_checkpoints()
        with dispensable("draw the learning curve"):
            picture = draw_curve(list(self._scenarios), self._progress.curve)
            write_atomically(curve_path(self.folder.path), picture)

    def _save_agent(self) -> None:
        if self.checkpoint is not None:
            trained = {"steps": self.steps, "seconds": self.seconds}
            save_network(self.folder.path / AGENT_FILE, self._progress.learner.model.frozen(), trained)


def curve_path(run: Path) -> Path:
    return run / "curve.png"
