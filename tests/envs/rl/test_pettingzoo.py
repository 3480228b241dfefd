"""PettingZoo's own conformance tests."""

import functools
from types import SimpleNamespace

import pettingzoo
import pytest
from pettingzoo import test as conformance

import supplyline
from tests.setups import SCENARIO_NAMES, SCENARIOS, three_sides

# Its advice is for other kinds of game: Box observations, and agents named like player_0.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")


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
    assert aec.unwrapped.game.state_hash() == parallel.game.state_hash()
