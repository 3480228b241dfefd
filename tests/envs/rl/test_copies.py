"""A copy made in mid-game goes on as the original does, and apart from it."""

import copy
import pickle

import numpy as np
import pytest

import supplyline
from tests.setups import legal_choices, same_arrays

pytestmark = pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))], ids=["deepcopy", "pickle"]
)


def test_parallel_env(duplicate):
    env, rng = supplyline.parallel_env(), np.random.default_rng(0)
    env.reset(0)
    observations = env.step({})[0]
    actions = {side: legal_choices(observations[side]["legal"], rng) for side in env.agents}
    twin = duplicate(env)
    first = env.step(actions)
    assert twin.game.turn == 1
    second = twin.step(actions)
    assert same_arrays(first[0]["red"], second[0]["red"])
    assert first[1] == second[1]
    assert same_arrays(env.reset()[0]["red"], twin.reset()[0]["red"])


def test_aec_env_between_two_sides(duplicate):
    env = supplyline.env()
    env.reset(seed=0)
    env.step(legal_choices(env.last()[0]["legal"], np.random.default_rng(0)))
    twin = duplicate(env)
    env.step([])
    assert twin.agent_selection == "blue"
    twin.step([])
    assert twin.unwrapped.game.state_hash() == env.unwrapped.game.state_hash()


def test_batch_with_threads(duplicate):
    batch = supplyline.BatchEnv("skirmish", 4, threads=2)
    actions = legal_choices(batch.reset(0)["legal"], np.random.default_rng(0))
    twin = duplicate(batch)
    first, second = batch.step(actions), twin.step(actions)
    batch.close()
    twin.close()
    assert same_arrays(first[0], second[0])
    assert np.array_equal(first[1], second[1])
