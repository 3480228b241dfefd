"""Random play of one scenario, checked at every turn."""

import numpy as np

from supplyline import BatchEnv, Order, Scenario
from supplyline.engine.codes import NONE, EventKind, Mission, Reason
from supplyline.engine.records import Array

from .invariants import Before, broken_invariants, logged
from .orders import Staff

MASKED_SHARE = 0.03
# Games differ in how often a unit carries on, or no mission of several turns would ever be finished.
PATIENCE = np.array([0.5, 0.0, 0.8, 0.95])


class FaultError(Exception):
    """An invariant does not hold."""


class Soak:
    """`ordered_share` of the sides answer with `Order`s in a turn, and the rest with an action."""

    def __init__(self, scenario: Scenario, games: int, seed: int, ordered_share: float = 0.04) -> None:
        self.batch = BatchEnv(scenario, games)
        self.turns = 0
        self.kinds_seen = np.zeros(len(EventKind), bool)
        self.missions_seen = np.zeros(len(Mission), bool)
        self._worlds = self.batch._arena.worlds
        self._rng = np.random.default_rng(seed)
        self._ordered_share = ordered_share
        self._observations = self.batch.reset(seed)
        self._check(None, False, _fit_their_space(self._observations))

    def step(self) -> None:
        """A turn of every game. Of one that ends, only the last observation and reward are left to check."""
        before, orders = Before.of(self._worlds), self._random_orders()
        actions, masked = self._random_actions(orders)
        self._observations, rewards, _, _, infos = self.batch.step(actions, orders)
        self.turns += self.batch.num_games
        restarted = infos["restarted"]
        outputs = _fit_their_space(self._observations) | {"rewards_are_finite": np.isfinite(rewards).all(1)}
        if restarted.any():
            outputs |= _fit_their_space(infos["final_observation"], "last_")
        refusals = (logged(self._worlds, "reason") == Reason.MASKED).sum(1)
        outputs["masked_choices_are_the_ones_rejected"] = restarted | (refusals == masked.sum((1, 2)))
        self._check(before, restarted, outputs)
        self._note_what_happened()

    def _random_actions(self, orders: dict[int, dict[str, list[Order]]]) -> tuple[Array, Array]:
        """The actions, and which of their choices are masked."""
        legal, rng = self._observations["legal"], self._rng
        slots = legal.shape[:3]
        actions = (rng.random(legal.shape, np.float32) + legal).argmax(-1)
        actions = np.where(
            rng.random(slots) < MASKED_SHARE, rng.integers(legal.shape[3], size=slots), actions
        )
        actions *= rng.random(slots) >= PATIENCE[self._worlds.status["seed"] % len(PATIENCE), None, None]
        for game, sides in orders.items():
            actions[game, [self.batch.sides.index(side) for side in sides]] = 0
        return actions, np.take_along_axis(legal, actions[..., None], -1)[..., 0] == 0

    def _random_orders(self) -> dict[int, dict[str, list[Order]]]:
        batch, orders = self.batch, dict[int, dict[str, list[Order]]]()
        chosen = self._rng.random((batch.num_games, len(batch.sides))) < self._ordered_share
        for game, side in np.argwhere(chosen).tolist():
            staff = Staff(batch.scenario, self._worlds, game, side, self._rng)
            orders.setdefault(game, {})[batch.sides[side]] = staff.orders()
        return orders

    def _check(self, before: Before | None, restarted: Array, outputs: dict[str, Array]) -> None:
        broken = [(name, int(holds.argmin())) for name, holds in outputs.items() if not holds.all()]
        for name, game in [*broken_invariants(self._worlds, before, restarted), *broken]:
            status = self._worlds.status[game]
            raise FaultError(f"{name} fails in the game of seed {status['seed']}, at turn {status['turn']}")

    def _note_what_happened(self) -> None:
        kinds, missions = logged(self._worlds, "kind"), logged(self._worlds, "mission")
        self.kinds_seen[kinds[kinds != NONE]] = True
        self.missions_seen[missions[missions != NONE]] = True
        self.missions_seen[self._worlds.tasks["mission"][..., 0][self._worlds.units["queued"] > 0]] = True


def _fit_their_space(observations: dict[str, Array], prefix: str = "") -> dict[str, Array]:
    """For each part and game. NaN fits nowhere, since it fails both comparisons."""
    flat = {key: array.reshape(len(array), -1) for key, array in observations.items()}
    lowest = {"alive": 0, "legal": 0}
    return {
        f"{prefix}observation_{key}_is_in_range": (rows.min(1) >= lowest.get(key, -1)) & (rows.max(1) <= 1)
        for key, rows in flat.items()
    }
