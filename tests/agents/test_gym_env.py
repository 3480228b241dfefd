import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from supplyline import Choice, Order
from supplyline_agents import AgentError, Result
from supplyline_agents.base import agent_seed
from supplyline_training import play
from tests.setups import duel, recorder, shape_of, three_sides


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


@pytest.mark.parametrize("ending", ["reset", "close"])
def test_an_opponent_hears_once_of_a_game_that_a_time_limit_cuts_short(ending):
    agent, games = recorder()
    env = make(duel(), opponent=agent, side="red", max_episode_steps=2)
    assert play_idle(env)[:2] == (False, True)
    getattr(env, ending)()
    env.close()
    assert games[0].calls == [("blue", 0), ("blue", 1), Result("blue", 0.5, 2)]


def test_options_hold_for_one_game():
    agent, games = recorder()
    env = make(duel(turns=4), side="red")
    with pytest.warns(UserWarning, match="ignores the option 'seat'"):
        _, info = env.reset(options={"side": "blue", "opponent": agent, "overrides": {"turns": 9}, "seat": 1})
    assert (info["side"], env.unwrapped.game.scenario.turns, len(games)) == ("blue", 9, 1)
    _, info = env.reset()
    assert (info["side"], env.unwrapped.game.scenario.turns, len(games)) == ("red", 4, 1)


def test_infos_are_alike_at_reset_and_at_the_end():
    env = make(duel())
    assert shape_of(env.reset(seed=0)[1]) == shape_of(play_idle(env)[2])


def test_an_opponents_seed_cannot_be_worked_out_from_the_games():
    agent, games = recorder()
    make(duel(), opponent=agent, side="red").reset(seed=3)
    assert games[0].seed not in (3, agent_seed(3, "blue"))


def test_opponents_may_share_one_array():
    shared = np.zeros(1, int)

    class Sharer:
        def act(self, view):
            shared[:] = Choice.ENTRENCH if view.side == "red" else Choice.CARRY_ON
            return shared

    env = make(three_sides(), opponent=Sharer, side="blue")
    env.reset(seed=0)
    env.step([])
    assert [mission.mission for mission in env.unwrapped.game.unit("r").missions] == ["entrench"]


def test_an_opponent_has_the_same_seed_in_both_environments_and_in_a_match():
    agent, games = recorder()
    make(duel(), opponent=agent, side="red").reset(seed=3)
    vector = gymnasium.make_vec(
        "supplyline_agents:Supplyline-v0", 1, scenario=duel(), opponent=agent, side="red"
    )
    vector.reset(seed=[3])
    vector.step(np.zeros((1, 1), int))
    play(duel(), ["idle", agent], seed=3)
    assert [game.seed for game in games] == [games[0].seed] * 3


def test_an_opponent_that_fails_is_named():
    class Crashing:
        def act(self, view):
            return 1 / 0

    with pytest.raises(AgentError, match=r"Crashing failed at .*ZeroDivisionError"):
        play_idle(make(duel(), opponent=Crashing))
