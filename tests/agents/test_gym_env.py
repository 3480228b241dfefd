import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from supplyline import Order
from supplyline_agents import Result
from tests.setups import duel, recorder, three_sides


def make(scenario="skirmish", **options):
    return gymnasium.make("supplyline_agents:Supplyline-v0", scenario=scenario, **options)


def play_idle(env, seed=0):
    env.reset(seed=seed)
    while True:
        _, _, terminated, truncated, info = env.step([])
        if terminated or truncated:
            return terminated, truncated, info


@pytest.mark.parametrize("opponent", ["greedy", "random"])
def test_gymnasiums_checker(opponent):
    check_env(make(opponent=opponent).unwrapped, skip_render_check=True)


def test_gymnasiums_checker_with_rendering(monkeypatch):
    monkeypatch.setattr("supplyline.playback.window.Window.show", lambda window, game: None)
    check_env(make(duel(), render_mode="rgb_array").unwrapped)


def test_the_learner_takes_either_seat_unless_one_is_fixed():
    def seats(env):
        return {env.reset(seed=seed)[1]["side"] for seed in range(20)}

    assert seats(make(duel())) == {"red", "blue"}
    assert seats(make(duel(), side="blue")) == {"blue"}


def test_a_users_class_plays_the_other_side():
    class Digger:
        def act(self, view):
            return [Order(unit.id, "entrench") for unit in view.units]

    env = make(duel(), opponent=Digger, side="red")
    play_idle(env)
    assert [unit.entrenchment > 0 for unit in env.unwrapped.game.units] == [False, True]


def test_hooks_are_called_around_each_game():
    agent, games = recorder()
    env = make(duel(turns=2), opponent=agent, side="red")
    for seed in (0, 1, 0):
        play_idle(env, seed)
    assert [game.calls for game in games] == [[("blue", 0), ("blue", 1), Result("blue", 0, 2)]] * 3
    assert games[0].seed == games[2].seed != games[1].seed


def test_an_opponent_that_is_out_is_told_and_asked_no_more():
    agent, games = recorder()
    play_idle(make(three_sides(), opponent=agent, side="blue"))
    red, green = (game.calls for game in games)
    assert red[-1] == Result("red", 1, 6)
    assert green[-1] == Result("green", 0, len(green) - 1)
    assert len(green) < len(red)


def test_the_episode_ends_when_the_learner_is_out():
    env = make(three_sides(), side="green")
    terminated, _, info = play_idle(env)
    assert terminated and info["outcome"] == -1
    assert not env.unwrapped.game.done


def test_max_cycles_truncates():
    assert play_idle(make(duel(), max_cycles=2))[:2] == (False, True)


def test_a_malformed_action_does_not_reach_the_opponent():
    agent, games = recorder()
    env = make(duel(), opponent=agent).unwrapped
    env.reset(seed=0)
    with pytest.raises(ValueError, match="shape"):
        env.step([0, 0])
    assert games[0].calls == []


def test_the_flat_mask_is_the_observed_one():
    env = make()
    observation, _ = env.reset(seed=0)
    assert np.array_equal(env.unwrapped.action_masks(), observation["legal"].ravel())
