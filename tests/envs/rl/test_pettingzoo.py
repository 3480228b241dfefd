"""PettingZoo's own conformance tests."""

import copy
import functools
from types import SimpleNamespace

import numpy as np
import pettingzoo
import pytest
from pettingzoo import test as conformance

import supplyline
from tests.setups import SCENARIO_NAMES, SCENARIOS, duel, shape_of, three_sides

# Its advice is for other kinds of game: Box observations, and agents named like player_0. It also
# gives reset an option that means nothing.
pytestmark = pytest.mark.filterwarnings(
    "ignore::UserWarning:pettingzoo.test", "ignore:.*the option 'options'"
)


def as_module(scenario):
    return SimpleNamespace(
        env=functools.partial(supplyline.env, scenario),
        parallel_env=functools.partial(supplyline.parallel_env, scenario),
    )


@pytest.fixture(params=SCENARIOS, ids=SCENARIO_NAMES)
def module(request):
    return as_module(request.param)


def test_parallel_api(module):
    conformance.parallel_api_test(module.parallel_env(), num_cycles=50)


def test_aec_api(module):
    conformance.api_test(module.env(), num_cycles=50)


def test_seeds(module):
    conformance.seed_test(module.env, num_cycles=20)
    conformance.parallel_seed_test(module.parallel_env, num_cycles=20)


def test_state(module):
    conformance.state_test(module.env(), module.parallel_env())


def test_render(module):
    conformance.render_test(module.env)


@pytest.mark.parametrize("scenario", SCENARIOS, ids=SCENARIO_NAMES)
def test_max_cycles(scenario):
    """It plays unseeded and counts the turns, so nobody may win early by taking an objective."""
    aimless = {f"sides.{side}.objectives": [] for side in scenario.sides}
    conformance.max_cycles_test(as_module(supplyline.load_scenario(scenario, aimless)))


def test_make():
    for kind, base in (("parallel", pettingzoo.ParallelEnv), ("aec", pettingzoo.AECEnv)):
        env = pettingzoo.make(kind, "supplyline/Supplyline-v0", scenario=three_sides(), max_cycles=3)
        assert isinstance(env, base)
        assert env.possible_agents == ["red", "blue", "green"]


def test_both_forms_play_the_same_game_past_a_knockout():
    aec, parallel = supplyline.env(three_sides()), supplyline.parallel_env(three_sides())
    aec.reset(seed=1)
    parallel.reset(seed=1)
    by_turns, at_once = dict.fromkeys(aec.agents, 0.0), dict.fromkeys(aec.agents, 0.0)
    for side in aec.agent_iter():
        _, reward, terminated, _, _ = aec.last()
        by_turns[side] += reward
        aec.step(None if terminated else [])
    while parallel.agents:
        for side, reward in parallel.step({})[1].items():
            at_once[side] += reward
    assert by_turns == pytest.approx(at_once)
    assert aec.game.state_hash() == parallel.game.state_hash()


def test_the_aec_form_keeps_neither_a_callers_array_nor_an_orders_path():
    env, action, path = supplyline.env(duel()), np.array([supplyline.Choice.ENTRENCH]), [(2, 1), (2, 2)]
    for red, mission in ((action, "entrench"), ([supplyline.Order("r", "advance", path=path)], "advance")):
        env.reset(seed=0)
        env.step(red)
        expected = supplyline.Game(duel(), 0)
        expected.resolve({"red": red})
        action[:] = 0
        if mission == "advance":
            path.clear()
        env.step(action)
        assert env.game.state_hash() == expected.state_hash()


def test_infos_are_alike_at_reset_and_at_every_step():
    env = supplyline.env(three_sides())
    env.reset(seed=0)
    first = shape_of(env.last()[4])
    for _ in env.agent_iter():
        *_, terminated, _, info = env.last()
        assert shape_of(info) == first
        env.step(None if terminated else [])


def test_reward_parts_convert_to_an_array():
    env = supplyline.parallel_env(duel(turns=1))
    env.reset(0)
    parts = env.step({})[4]["red"]["reward_parts"]
    assert np.from_dlpack(parts).tolist() == pytest.approx(list(parts.values()))


@pytest.mark.parametrize("make", [supplyline.env, supplyline.parallel_env])
def test_overrides_at_a_reset_hold_for_one_game(make):
    env = make(duel(turns=4))
    with pytest.warns(UserWarning, match="ignores the option 'overides'"):
        env.reset(options={"overrides": {"turns": 9}, "overides": {}})
    assert env.game.scenario.turns == 9
    env.reset()
    assert env.game.scenario.turns == 4


def test_overrides_at_a_reset_cannot_change_the_spaces():
    with pytest.raises(ValueError, match="spaces"):
        supplyline.parallel_env(duel()).reset(options={"overrides": {"rules.home_front": True}})


def test_copies_of_a_new_environment_play_different_games():
    envs = [first := supplyline.parallel_env(duel()), copy.deepcopy(first)]
    for env in envs:
        env.reset()
    assert envs[0].game.state_hash() != envs[1].game.state_hash()
