"""Many seeded games of one small set-up, on the default numbers: these tests are of their balance."""

import numpy as np

from supplyline import Game
from tests.boards import unit

SEEDS = range(60)


def red(id, at, type="infantry", **more):
    return unit(id, "red", at, type, **more)


def blue(id, at, type="infantry", **more):
    return unit(id, "blue", at, type, **more)


def over_seeds(trial, scenario, seeds=SEEDS):
    """What `trial` returns for a new game of each seed."""
    return np.array([trial(Game(scenario, seed)) for seed in seeds])
