import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO

from supplyline import parallel_env
from supplyline_agents import AgentError, Result
from supplyline_training import make_vec_env
from tests.setups import duel, recorder, same_arrays, three_sides


def idle_step(env):
    return env.step(np.zeros((env.num_envs, *env.action_space.shape), int))


def row(observations, game):
    return {key: array[game] for key, array in observations.items()}


@pytest.mark.parametrize("algorithm", [PPO, MaskablePPO])
def test_stock_learners_train_reproducibly(algorithm):
    def train(seed):
        env = make_vec_env("skirmish", num_games=2, opponent="random", seed=seed, max_cycles=3)
        settings = {"n_steps": 4, "batch_size": 8, "n_epochs": 1, "policy_kwargs": {"net_arch": [8]}}
        model = algorithm("MultiInputPolicy", env, seed=seed, device="cpu", **settings)
        untrained = model.policy.parameters_to_vector()
        model.learn(16)
        assert [episode["l"] for episode in model.ep_info_buffer] == [3] * 4
        assert not np.array_equal(untrained, model.policy.parameters_to_vector())
        return model.policy.parameters_to_vector()

    torch.set_num_threads(1)
    first = train(1)
    assert np.array_equal(first, train(1))
    assert not np.array_equal(first, train(2))


def test_the_seed_decides_the_games_and_the_opponents_dice():
    def play(seed):
        env = make_vec_env("skirmish", 2, "random", seed)
        env.reset()
        for _ in range(3):
            idle_step(env)
        return [env.batch.state_hash(game) for game in range(2)]

    assert play(0) == play(0)
    assert len({*play(0), *play(5)}) == 4


@pytest.mark.parametrize(("max_cycles", "scores"), [(None, [1, 0]), (1, [0.5, 0.5])])
def test_an_ending_carries_the_last_observation(max_cycles, scores):
    env, single = (
        make_vec_env(duel(turns=2), 2, "idle", 0, max_cycles=max_cycles),
        parallel_env(duel(turns=2)),
    )
    env.reset()
    opening, _ = single.reset(0)
    returns = 0
    for _ in range(max_cycles or 2):
        observations, rewards, done, infos = idle_step(env)
        last, returns = single.step({})[0], returns + rewards
    assert done.all()
    for game, (side, next_side) in enumerate([("red", "blue"), ("blue", "red")]):
        assert same_arrays(infos[game]["terminal_observation"], last[side])
        assert same_arrays(row(observations, game), opening[next_side])
        assert infos[game]["TimeLimit.truncated"] == bool(max_cycles)
        assert infos[game]["episode"] == {"r": pytest.approx(returns[game]), "l": max_cycles or 2}
    assert [info["score"] for info in infos] == scores


@pytest.mark.parametrize(("side", "scores"), [(None, [1, 0, 1]), ("blue", [0, 0, 0])])
def test_the_learner_changes_seat_unless_it_is_fixed(side, scores):
    env = make_vec_env(duel(turns=1), 1, "idle", 0, side=side)
    env.reset()
    assert [idle_step(env)[3][0]["score"] for _ in scores] == scores


def test_a_learner_that_is_knocked_out_starts_a_new_game_at_once():
    env = make_vec_env(three_sides(), 3, "idle", 0)
    opening = env.reset()
    observations, _, done, infos = next(step for step in (idle_step(env) for _ in range(5)) if step[2].any())
    assert done.tolist() == [False, False, True]
    assert infos[2]["score"] == 0
    assert not infos[2]["terminal_observation"]["alive"].any()
    assert same_arrays(row(observations, 2), row(opening, 0))


def test_each_opponent_is_met_from_both_seats():
    env = make_vec_env(duel(turns=1), 4, ["idle", recorder()[0]], 0)
    env.reset()
    met = [(info["opponent"], info["score"]) for info in idle_step(env)[3]]
    assert met == [("idle", 1), ("idle", 0), ("Recorder", 1), ("Recorder", 0)]


def test_a_users_opponent_is_new_for_each_game_even_after_an_unseeded_reset():
    agent, games = recorder()
    env = make_vec_env(duel(turns=2), 1, agent, 0)
    for steps in (3, 1):
        env.reset()
        for _ in range(steps):
            idle_step(env)
    whole = [("blue", 0), ("blue", 1), Result("blue", 0, 2)]
    assert [game.calls for game in games] == [whole, [("red", 0)], [("blue", 0)]]


def test_masks_are_those_of_the_learners_seat():
    env = make_vec_env(three_sides(), 3, "idle", 0)
    legal = env.reset()["legal"]
    assert env.has_attr("action_masks")
    assert np.array_equal(env.env_method("action_masks"), legal.reshape(3, -1))


def test_an_opponent_must_be_a_class_not_an_instance():
    with pytest.raises(AgentError, match="name, path or class"):
        make_vec_env(duel(), 1, recorder()[0]())
