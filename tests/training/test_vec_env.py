from collections import Counter

import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecNormalize

from supplyline import parallel_env
from supplyline_agents import AgentError, Result
from supplyline_training import make_vec_env
from tests.setups import duel, recorder, same_arrays, shape_of, three_sides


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
    assert sorted(met) == [("Recorder", 0), ("Recorder", 1), ("idle", 0), ("idle", 1)]


def test_a_users_opponent_is_new_for_each_game_and_hears_of_one_cut_short():
    agent, games = recorder()
    env = make_vec_env(duel(turns=2), 1, agent, 0)
    for steps in (3, 1):
        env.reset()
        for _ in range(steps):
            idle_step(env)
    whole = [("blue", 0), ("blue", 1), Result("blue", 0, 2)]
    env.close()
    cut_short = [("red", 0), Result("red", 0.5, 1)]
    assert [game.calls for game in games] == [whole, cut_short, cut_short]


def test_masks_are_those_of_the_learners_seat():
    env = make_vec_env(three_sides(), 3, "idle", 0)
    legal = env.reset()["legal"]
    assert env.has_attr("action_masks")
    assert np.array_equal(env.env_method("action_masks"), legal.reshape(3, -1))


def test_an_opponent_must_be_a_class_not_an_instance():
    with pytest.raises(AgentError, match="name, path or class"):
        make_vec_env(duel(), 1, recorder()[0]())


class Still:
    def predict(self, observations, **_):
        return np.zeros(observations["legal"].shape[:-1], int), None


@pytest.mark.parametrize(("games", "opponents"), [(64, 2), (64, 3), (1, 2), (2, 3), (2, 4), (3, 5)])
def test_an_evaluation_meets_every_opponent_evenly_from_both_seats(games, opponents):
    def met_in(episodes):
        met = []
        evaluate_policy(Still(), env, episodes, callback=lambda names, _: met.append(names["info"]))
        return met

    named = [type(f"Bot{number}", (recorder()[0],), {}) for number in range(opponents)]
    env = make_vec_env(duel(turns=1), games, named, 0)
    assert len({info["opponent"] for info in met_in(opponents)}) == opponents
    met = met_in(4 * opponents)
    assert set(Counter(info["opponent"] for info in met).values()) == {4}
    assert len({(info["opponent"], info["side"]) for info in met}) == 2 * opponents


def test_an_evaluation_under_normalisation_reports_the_true_return():
    def mean(wrap):
        return evaluate_policy(Still(), wrap(make_vec_env(duel(), 2, "idle", 0, side="blue")), 2)[0]

    assert mean(VecNormalize) == mean(lambda env: env) == pytest.approx(-1, abs=0.3)


def test_neighbouring_seeds_share_no_game():
    def met(seed):
        env, seeds = make_vec_env(duel(), 8, "idle", seed), []
        for _ in range(3):
            env.reset()
            seeds += env.batch.seeds
        return seeds

    assert len({*met(0), *met(1), *met(8)}) == 72


def test_seeds_and_options_serve_the_next_reset_only():
    env = make_vec_env(duel(), 2, "idle", side="red")
    seeds = env.seed(3)
    env.set_options([{}, {"side": "blue", "turns": 3}])
    with pytest.warns(UserWarning, match="ignores the option 'turns'"):
        env.reset()
    assert (env.batch.seeds, [info["side"] for info in env.reset_infos]) == (seeds, ["red", "blue"])
    env.reset()
    assert env.get_attr("side") == ["red", "red"]
    assert not set(env.batch.seeds) & set(seeds)


def test_attributes_and_methods_go_by_indices():
    env = make_vec_env(duel(), 3, "idle", 0)
    env.reset()
    assert not env.has_attr("level")
    env.set_attr("level", 1)
    env.set_attr("level", 2, np.int64(1))
    assert env.has_attr("level")
    assert env.get_attr("level") == [1, 2, 1]
    assert env.get_attr("side", [1, 0]) == ["blue", "red"]
    assert len(env.env_method("action_masks", indices=2)) == 1


def test_each_game_is_rendered():
    env = make_vec_env(duel(), 2, "idle", 0, render_mode="rgb_array")
    single = parallel_env(duel(), render_mode="rgb_array")
    env.reset(), single.reset(env.batch.seeds[1])
    idle_step(env), single.step({})
    assert np.array_equal(env.get_images()[1], single.render())
    assert env.render().size == 2 * single.render().size


def test_step_async_keeps_no_array():
    env, actions = make_vec_env(duel(), 1, "idle", 0), np.zeros((1, 1), int)
    env.reset()
    env.step_async(actions)
    actions[:] = 99
    env.step_wait()
    assert not env.get_attr("game")[0].unit("r").missions


def test_infos_are_alike_but_for_the_keys_of_an_ending():
    env = make_vec_env(duel(turns=2), 1, "idle", 0)
    env.reset()
    first, middle, last = env.reset_infos[0], idle_step(env)[3][0], idle_step(env)[3][0]
    del last["episode"], last["terminal_observation"]
    assert shape_of(first) == shape_of(middle) == shape_of(last)
    assert (first["side"], last["side"], env.reset_infos[0]["side"]) == ("red", "red", "blue")
