"""Each kind of environment behind one way of playing it. Spawned workers import this by its name."""

import functools

import gymnasium
import numpy as np

import supplyline
import supplyline_training
from tests.setups import legal_choices

SHORT = {"overrides": {"turns": 4}}  # so that a rollout crosses restarts, which draw new seeds


def make_gym_env():
    return gymnasium.make("supplyline_agents:Supplyline-v0", opponent="random", **SHORT)


def _parallel(env, seen, rng):
    if not env.agents:
        return env.reset()
    return env.step({side: legal_choices(seen[side]["legal"], rng) for side in env.agents})


def _aec(env, seen, rng):
    if not env.agents:
        env.reset()
    else:
        env.step(None if env.last()[2] else legal_choices(seen["legal"], rng))
    return env.last() if env.agents else (None,)


def _batch(env, seen, rng):
    return env.step(legal_choices(seen["legal"], rng))


def _gym(env, seen, rng):
    return env.reset() if env.unwrapped.game.done else _batch(env, seen, rng)


def _opened_aec(env):
    env.reset(seed=0)
    return env.last()[0]


# How to make it, how to get its first observation, and how to play a step.
KINDS = {
    "parallel": (functools.partial(supplyline.parallel_env, **SHORT), lambda env: env.reset(0)[0], _parallel),
    "aec": (functools.partial(supplyline.env, **SHORT), _opened_aec, _aec),
    "batch": (lambda: supplyline.BatchEnv("skirmish", 4, 2, **SHORT), lambda env: env.reset(0), _batch),
    "gymnasium": (make_gym_env, lambda env: env.reset(seed=0)[0], _gym),
    "vector": (
        lambda: gymnasium.make_vec("supplyline_agents:Supplyline-v0", 3, opponent="random", **SHORT),
        lambda env: env.reset(seed=0)[0],
        _batch,
    ),
    "sb3": (
        lambda: supplyline_training.make_vec_env(
            "skirmish", 4, ["random", "encircler"], 0, threads=2, **SHORT
        ),
        lambda env: env.reset(),
        _batch,
    ),
}


def in_mid_game(kind):
    """The environment and its latest observation. Three steps leave the AEC one between two sides."""
    make, start, _ = KINDS[kind]
    env = make()
    return env, play_on(kind, env, start(env), steps=3)[-1][0]


def play_on(kind, env, seen, steps=12):
    """All that each step returns."""
    rng, results = np.random.default_rng(0), []
    for _ in range(steps):
        results.append(KINDS[kind][2](env, seen, rng))
        seen = results[-1][0]
    return results
