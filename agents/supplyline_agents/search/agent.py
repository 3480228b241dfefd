"""`search`: starts from a script's plan, and improves it by playing the alternatives out."""

import numpy as np

from supplyline import View
from supplyline.internal import Rollouts, positive

from ..base import Array
from ..scripted.encircler import Encircler
from .changes import list_changes
from .planning import improve, most_changes
from .trials import Trials

SIMULATIONS_PER_SAMPLE = 100

# A scenario's size is what a simulation of it costs, counted in units.
CELLS_PER_UNIT = 50
FULL_EFFORT_SIZE = 100
LEAST_SHARE = 0.04  # of the full effort

# The script sees farther than a simulation does, so a change must gain this much, shared among the units.
DOUBT = 0.02


class Search:
    """Looks ahead by simulating its choices, in worlds guessed from its own view."""

    def __init__(self, simulations: int = 600, depth: int = 2, guesses: int = 3) -> None:
        """Up to `simulations` a turn, each of `depth` turns, in one of `guesses` at what the fog hides."""
        self.simulations = positive("simulations", simulations)
        self.depth = positive("depth", depth)
        self.guesses = positive("guesses", guesses)
        self._script = Encircler()
        self._rng = np.random.default_rng()

    def reset(self, seed: int | None = None) -> None:
        """Seed its determinizations and dice."""
        self._rng = np.random.default_rng(seed)

    def act(self, view: View) -> Array:
        """The best action that it finds within its budget."""
        plan, units = self._script.act(view), np.count_nonzero(view.observation["alive"])
        if units == 0:
            return plan
        simulations = self.budget(view)
        rollouts = Rollouts(view, self.guesses, max(1, simulations // SIMULATIONS_PER_SAMPLE), self._rng)
        trials = Trials(view, rollouts, self.depth, simulations)
        changes = list_changes(view, rollouts, plan, most_changes(trials), self._rng)
        return improve(plan, changes, trials, least_gain=DOUBT / units)

    def budget(self, view: View) -> int:
        """The most simulations that it runs in a turn of this scenario."""
        size = len(view.sides) * len(view.observation["alive"]) + view.map.terrain.size / CELLS_PER_UNIT
        return max(1, round(self.simulations * min(1, max(LEAST_SHARE, FULL_EFFORT_SIZE / size))))
