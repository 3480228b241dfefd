import numpy as np
import pytest

from supplyline import Choice, Game, load_scenario
from supplyline_agents import load_agent
from supplyline_agents.base import agent_seed, secret_of
from supplyline_agents.driver import Driver
from supplyline_agents.isolation.agent import IsolatedAgent
from supplyline_agents.isolation.protocol import FaultKind, ForfeitError
from supplyline_agents.learned.agent import LearnedAgent
from supplyline_agents.loading import agent_factory
from supplyline_training.evaluation.runner.play.games import play_games
from supplyline_training.evaluation.runner.play.records import unpacked
from tests.boards import city, scenario, unit
from tests.networks import random_network
from tests.setups import duel, three_sides


def play(board, agents, seeds=(0,)):
    lineup = [Driver(agent_factory(agent), "it") for agent in agents]
    return play_games(board, lineup, seeds)


def learned():
    return LearnedAgent(random_network(128, seed=0))


def forfeiting(turn):
    """An isolated agent without the process. After the last turn, it forfeits in `finish`."""

    class Quitter(IsolatedAgent):
        def __init__(self): ...

        def reset(self, seed): ...

        def act(self, view):
            return self.finish(None) if view.turn == turn else []

        def finish(self, result):
            raise ForfeitError(FaultKind.CRASH, "on purpose")

    return Quitter


@pytest.mark.parametrize(
    ("name", "turns", "agents"),
    [
        ("skirmish", 8, ["random", "greedy"]),
        ("skirmish", 3, [learned, "encircler"]),
        ("combined_arms", 20, ["encircler", "defender"]),
    ],
)
def test_a_game_is_the_same_alone_and_in_any_batch(name, turns, agents):
    board = load_scenario(name, {"turns": turns})
    alone = [play(board, agents, [seed])[0] for seed in (7, 3, 900)]
    assert play(board, agents, [7, 3, 900]) == alone
    assert len({outcome.fingerprint for outcome in alone}) == 3


def test_a_game_is_what_the_plain_loop_gives():
    board = load_scenario("skirmish", {"turns": 10})
    game, agents = Game(board, 4), {"red": load_agent("random"), "blue": load_agent("encircler")}
    for side, agent in agents.items():
        agent.reset(agent_seed(4, side, key=secret_of(board)))
    outcome = play(board, ["random", "encircler"], [1, 4])[1]
    for recorded in unpacked(outcome.moves):
        turn = {side: agent.act(game.view(side)) for side, agent in agents.items()}
        assert all(np.array_equal(turn[side], recorded[side]) for side in agents)
        game.resolve(turn)
    assert (game.done, tuple(game.scores.values())) == (True, outcome.points)


def test_special_choices_in_one_game_do_not_change_a_scripts_play_in_another():
    observation = Game("combined_arms").view("red").observation
    plain = observation | {"legal": observation["legal"].copy()}
    plain["legal"][:, Choice.GUARD :] = 0
    agent = load_agent("encircler")
    together = agent.act_batch({key: np.stack([plain[key], observation[key]]) for key in plain})
    assert together[0].tolist() == agent.act_batch({key: plain[key][None] for key in plain})[0].tolist()


def test_a_fingerprint_goes_by_map_moves_and_result():
    def distinct(board, agent):
        return len({outcome.fingerprint for outcome in play(board, [agent, "idle"], range(4))})

    assert distinct(duel(), "idle") == 1
    assert distinct(duel(), "random") == 4
    assert distinct(load_scenario("skirmish", {"turns": 1}), "idle") == 4


@pytest.mark.parametrize(
    ("agents", "scores", "turns"),
    [
        ([forfeiting(2), "idle"], (0, 1), 2),
        ([forfeiting(0), forfeiting(0)], (0, 0), 0),
        ([forfeiting(None), "idle"], (0, 1), 4),
    ],
)
def test_a_forfeit_loses_a_won_game(agents, scores, turns):
    [outcome] = play(duel(), agents)
    assert (outcome.scores, outcome.turns, outcome.faults[0].turn) == (scores, turns, turns)


def test_the_others_play_on_after_a_forfeit_and_a_side_that_is_out_gains_nothing():
    [outcome] = play(three_sides(), [forfeiting(0), "idle", "idle"])
    assert (outcome.scores, outcome.turns) == ((0, 1, 0), 2)
    [outcome] = play(three_sides(), ["idle", "idle", forfeiting(0)])
    assert (outcome.scores, outcome.turns) == ((1, 0, 0), 6)


def test_an_alliance_wins_without_its_side_that_forfeited():
    board = scenario(
        "......... " * 3,
        [unit("r", "red", (0, 0)), unit("g", "green", (2, 0)), unit("b", "blue", (1, 8))],
        cities=[city("Rose", "red", (1, 0)), city("Bay", "blue", (0, 8))],
        sides=("red", "green", "blue"),
        owner="000000022 000000022 111111122",
        turns=2,
        overrides={"sides.red.alliance": "west", "sides.green.alliance": "west"},
    )
    [outcome] = play(board, [forfeiting(0), "idle", "idle"])
    assert (outcome.scores, outcome.turns) == ((0, 1, 0), 2)
