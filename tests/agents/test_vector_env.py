import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers

from supplyline_agents import Result
from tests.setups import duel, legal_choices, recorder, same_arrays, shape_of, three_sides

ID = "supplyline_agents:Supplyline-v0"


def make(scenario, games=3, opponent="idle", **options):
    return gymnasium.make_vec(ID, games, scenario=scenario, opponent=opponent, **options)


def idle_step(envs):
    return envs.step(np.zeros(envs.action_space.shape, int))


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize(("scenario", "side"), [("skirmish", "blue"), (three_sides(), "green")])
def test_it_plays_as_gymnasiums_own_vector_of_single_games(scenario, side, mode):
    options = {"side": side, "overrides": {"turns": 3}, "map_planes": True, "front": True}
    native = make(scenario, autoreset_mode=mode, **options)
    stock = make(scenario, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **options)
    ours, _ = native.reset(seed=[4, 5, 6])
    assert same_arrays(ours, stock.reset(seed=4)[0])
    rng, done = np.random.default_rng(0), np.zeros(3, bool)
    while not done.any():
        actions = legal_choices(ours["legal"], rng)
        (ours, rewards, done, _, infos), theirs = native.step(actions), stock.step(actions)
        assert rewards == pytest.approx(theirs[1], abs=1e-6)
        assert np.array_equal(done, theirs[2])
    if mode == AutoresetMode.SAME_STEP:
        np.testing.assert_equal(list(infos["final_obs"]), list(theirs[4]["final_obs"]))
        assert np.array_equal(infos["final_info"]["outcome"], theirs[4]["final_info"]["outcome"])
    else:
        assert same_arrays(ours, theirs[0])


def test_the_step_after_an_ending_only_opens_the_next_game():
    envs = make(three_sides(), record=True)
    envs.reset(seed=0)
    while not (done := idle_step(envs)[2]).any():
        pass
    turn = envs.batch.game(0).turn
    observations, rewards, terminated, _, _ = idle_step(envs)
    assert done.tolist() == [False, False, True]
    assert [envs.batch.game(game).turn for game in range(3)] == [turn + 1, turn + 1, 0]
    assert (rewards[2], terminated[2]) == (0, False)
    assert same_arrays(
        {key: rows[2] for key, rows in observations.items()}, envs.batch.view(2, "red").observation
    )


def test_without_autoreset_a_mask_picks_the_games_to_reset():
    envs = make(duel(), 2, autoreset_mode=AutoresetMode.DISABLED, max_episode_steps=2)
    envs.reset(seed=0)
    idle_step(envs)
    _, infos = envs.reset(options={"reset_mask": np.array([False, True]), "side": "blue"})
    assert (infos["_side_index"].tolist(), infos["side_index"][1]) == ([False, True], 1)
    assert idle_step(envs)[3].tolist() == [True, False]
    with pytest.raises(RuntimeError, match="game 0 is over"):
        idle_step(envs)


def test_infos_are_numbers_and_alike_at_every_step():
    envs = make(duel(turns=2))
    first = envs.reset(seed=0)[1]
    assert [shape_of(idle_step(envs)[4]) for _ in range(4)] == [shape_of(first)] * 4
    arrays = [*first.pop("reward_parts").values(), *first.values()]
    assert {array.dtype.kind for array in arrays} <= set("bif")


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
def test_stock_wrappers_take_it(mode):
    envs = wrappers.RecordEpisodeStatistics(make(duel(turns=2), side="red", vectorization_mode=mode))
    envs = wrappers.NormalizeObservation(wrappers.FlattenObservation(envs))
    envs = wrappers.DictInfoToList(wrappers.NormalizeReward(envs))
    envs.reset(seed=0)
    infos = [idle_step(envs)[4][1] for _ in range(5)]
    assert [info["episode"]["l"] if "episode" in info else None for info in infos] == [None, 2, None, None, 2]
    assert infos[1]["reward_parts"]["outcome"] == 1


def test_neighbouring_seeds_share_no_game():
    def opened(seed):
        envs = make(duel())
        envs.reset(seed=seed)
        return envs.batch.seeds

    assert opened(0) == opened(0)
    assert len({*opened(0), *opened(1)}) == 6


def test_a_caller_who_resets_before_every_game_meets_everyone_from_every_seat():
    envs = make(duel(), 1, ["idle", "random"])
    met = [envs.reset()[1] for _ in range(4)]
    assert len({(info["side_index"][0], info["opponent_index"][0]) for info in met}) == 4


def test_closing_tells_the_opponents():
    agent, games = recorder()
    envs = make(duel(), 1, agent, side="red")
    envs.reset(seed=0)
    idle_step(envs)
    envs.close()
    assert games[0].calls == [("blue", 0), Result("blue", 0.5, 1)]


def test_it_needs_no_pytorch():
    script = f"import sys, gymnasium; gymnasium.make_vec({ID!r}, 2).reset(); print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_call_answers_for_each_game():
    vector = gymnasium.make_vec(ID, 2, scenario="pocket", side="blue", record=True, render_mode="ansi")
    observations, _ = vector.reset(seed=0)
    assert np.array_equal(vector.call("action_masks"), observations["legal"].reshape(2, -1))
    assert vector.call("side") == ("blue", "blue")
    assert vector.call("render") == vector.render()
    assert [replay.turns for replay in vector.call("replay")] == [0, 0]
    with pytest.raises(AttributeError, match="vectorization_mode"):
        vector.call("step")
