import numpy as np
import pytest

from supplyline import ChoiceFeature, Game, UnitFeature, parallel_env, split_rows
from supplyline.rl.planes import Plane
from tests.setups import SCENARIO_NAMES, SCENARIOS, duel, random_steps, same_arrays, unequal_armies


@pytest.mark.parametrize("scenario", SCENARIOS, ids=SCENARIO_NAMES)
def test_observations_and_states_fit_their_spaces_through_whole_games(scenario):
    env = parallel_env(scenario, map_planes=True, front=True)
    for seed in range(3):
        for observations, *_ in random_steps(env, seed):
            assert all(observations[side] in env.observation_space(side) for side in observations)
            assert env.state() in env.state_space


def test_both_seats_of_skirmish_open_on_the_same_observation():
    env = parallel_env("skirmish", map_planes=True)
    for seed in range(50):
        observations, _ = env.reset(seed)
        assert same_arrays(observations["red"], observations["blue"]), seed


def test_a_smaller_army_is_padded():
    env = parallel_env(unequal_armies())
    blue = env.reset(0)[0]["blue"]
    assert env.observation_space("red") == env.observation_space("blue")
    assert blue["alive"].tolist() == [1, 0, 0, 0]
    assert not blue["units"][1:].any()
    assert not blue["legal"][1:, 1:].any()


def test_rows_are_as_wide_on_any_map():
    small, large = (parallel_env(scenario).reset(0)[0]["red"] for scenario in (duel(), "skirmish"))
    assert small["side"].shape == large["side"].shape
    assert all(small[key].shape[1] == large[key].shape[1] for key in ("units", "legal"))
    assert small["legal"].shape[1] >= 16


def test_rows_split_into_named_columns():
    observation = parallel_env(duel(overrides={"units.r.strength": 25})).reset(0)[0]["red"]
    units, choices = split_rows(observation["units"])
    assert units[0, UnitFeature.STRENGTH] == pytest.approx(0.25)
    assert choices.shape == (*observation["legal"].shape, len(ChoiceFeature))


def test_a_view_holds_the_same_observation():
    assert same_arrays(parallel_env().reset(5)[0]["blue"], Game("skirmish", 5).view("blue").observation)


def test_map_planes_show_the_board_from_each_seat_and_keep_the_fog():
    def planes(fog):
        observations, _ = parallel_env(duel(), {"rules.fog": fog}, map_planes=True).reset(0)
        return observations["red"]["map"], observations["blue"]["map"]

    assert "map" not in parallel_env(duel()).reset(0)[0]["red"]
    red, blue = planes(fog=True)
    assert red.shape == (len(Plane), 5, 9)
    assert np.array_equal(red[Plane.UNITS], blue[Plane.UNITS])
    assert (red[Plane.OURS].sum(), blue[Plane.OURS].sum()) == (35, 10)
    assert not red[Plane.CONTACTS].any()
    assert np.array_equal(planes(fog=False)[0][Plane.CONTACTS], red[Plane.UNITS][:, ::-1])


def test_unseeded_resets_differ_but_follow_from_the_last_seed():
    def games():
        env = parallel_env()
        for seed in (3, None, None):
            env.reset(seed)
            yield env.game.state_hash()

    assert list(games()) == list(games())
    assert len(set(games())) == 3
