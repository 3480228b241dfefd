"""A copy made in mid-game goes on as the original does, and apart from it, in this process or another."""

import copy
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AsyncVectorEnv, SyncVectorEnv

from tests.envs.rl.rollouts import KINDS, in_mid_game, make_gym_env, play_on

PATIENCE = 120  # seconds, after which a worker has hung

every_kind = pytest.mark.parametrize("kind", KINDS)
needs_fork = pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork here")


@every_kind
@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))], ids=["deepcopy", "pickle"]
)
def test_a_copy(kind, duplicate):
    env, seen = in_mid_game(kind)
    twin = duplicate(env)
    np.testing.assert_equal(play_on(kind, env, seen), play_on(kind, twin, seen))


@pytest.fixture(scope="module")
def spawned():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
        yield worker


@every_kind
def test_in_a_spawned_worker(kind, spawned):
    env, seen = in_mid_game(kind)
    there = spawned.submit(play_on, kind, env, seen).result(PATIENCE)
    np.testing.assert_equal(there, play_on(kind, env, seen))


def test_a_spawned_worker_finds_the_file_of_an_opponent_in_mid_game(spawned, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "from supplyline import Order\nclass Digger:\n    def act(self, view):\n"
    (tmp_path / "own.py").write_text(code + "        return [Order(view.units[0].id, 'entrench')]\n")
    env = gymnasium.make("supplyline_agents:Supplyline-v0", scenario="pocket", opponent="own.py:Digger")
    env.reset(seed=0)
    carry_on = np.zeros(env.action_space.shape, int)
    env.step(carry_on)
    np.testing.assert_equal(spawned.submit(env.step, carry_on).result(PATIENCE), env.step(carry_on))


@needs_fork
@every_kind
def test_inherited_by_a_forked_worker(kind):
    """It is not pickled, so the child gets a thread pool whose threads are gone."""
    context, (env, seen) = multiprocessing.get_context("fork"), in_mid_game(kind)
    results = context.Queue()
    worker = context.Process(target=lambda: results.put(play_on(kind, env, seen)), daemon=True)
    worker.start()
    there = results.get(timeout=PATIENCE)
    worker.join()
    np.testing.assert_equal(there, play_on(kind, env, seen))


@needs_fork
def test_in_the_workers_of_a_gymnasium_vector_env():
    def rollout(envs):
        steps = [
            envs.reset(seed=0)[0],
            *(envs.step(np.ones(envs.action_space.shape, int))[:4] for _ in range(6)),
        ]
        envs.close()
        return steps

    makers = [make_gym_env] * 2
    np.testing.assert_equal(rollout(AsyncVectorEnv(makers, context="fork")), rollout(SyncVectorEnv(makers)))
