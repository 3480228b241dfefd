import random
import weakref

import numpy as np
import pytest

from supplyline import Game, Order, load_scenario
from supplyline_agents import AgentError, BatchAgent, Result
from supplyline_agents.scripted.greedy import Greedy
from supplyline_training import play
from supplyline_training.evaluation import matches
from supplyline_training.evaluation.runner import Fixture, Runner, RunnerSettings, moves_of
from supplyline_training.evaluation.runner.play import games as loop
from tests.setups import duel, recorder, three_sides


def test_each_seed_is_played_from_both_seats():
    match = play(duel(), ["idle", "idle"], games=5, seed=10)
    first_agents_games = sorted(zip(match.seeds.tolist(), match.agents[:, 0].tolist(), strict=True))
    assert first_agents_games == [(10, 0), (10, 1), (11, 0), (11, 1), (12, 0)]
    assert (match.of_side(0).score, match.of_agent(0).score, match.of_agent(1).score) == (1, 0.6, 0.4)


def test_fixed_seats():
    match = play(duel(), ["idle", "idle"], games=3, fixed_seats=True)
    assert (match.seeds.tolist(), match.of_agent(0).score, match.draws) == ([0, 1, 2], 1, 0)


def test_draws():
    match = play(load_scenario("skirmish", {"turns": 1}), ["idle", "idle"], games=4)
    assert (match.draws, match.of_agent(0).score) == (4, 0.5)


def test_three_sides_take_every_seat():
    match = play(three_sides(), ["idle"] * 3, games=3)
    assert match.scores.tolist() == [[1, 0, 0]] * 3
    assert match.turns.tolist() == [6] * 3
    assert [match.of_agent(agent).score for agent in range(3)] == [1 / 3] * 3


def test_games_in_several_batches_are_those_of_their_seeds(monkeypatch):
    class Marcher(BatchAgent):
        def act_batch(self, observations):
            return (observations["legal"] * np.arange(observations["legal"].shape[-1])).argmax(axis=-1)

    monkeypatch.setattr(loop, "MOST_GAMES_AT_ONCE", 4)
    scenario, progress = load_scenario("skirmish", {"turns": 10}), []
    match = play(
        scenario, [Marcher, Marcher], 10, seed=20, fixed_seats=True, on_game=lambda: progress.append(1)
    )
    assert sum(progress) == 10
    for seed, scores in zip(range(20, 30), match.scores, strict=True):
        game = Game(scenario, seed)
        while not game.done:
            game.resolve({side: Marcher().act(game.view(side)) for side in scenario.sides})
        assert scores[0] == {"red": 1, None: 0.5, "blue": 0}[game.winner]


def test_a_seed_repeats_a_match():
    def scores(seed):
        return play(load_scenario("skirmish", {"turns": 5}), ["random", "random"], 24, seed).scores.tolist()

    assert scores(0) == scores(0) != scores(100)


def test_a_scripts_subclass_that_adds_chance_plays_a_game_the_same_among_any_others():
    class Wobbly(Greedy):
        def act_batch(self, observations):
            actions = super().act_batch(observations)
            return actions * (self.rng.random(actions.shape) < 0.5)

    scenario = load_scenario("skirmish", {"turns": 3})
    alone, among_others = (play(scenario, [Wobbly, "idle"], games).moves() for games in (1, 8))
    assert repr(alone) == repr(among_others)
    assert (Greedy.deterministic, Wobbly.deterministic) == (True, False)


GAMBLER = """
import random
import numpy as np
from supplyline import Order

LOADED = random.random()

class Gambler:
    def __init__(self):
        self.built = np.random.rand()

    def act(self, view):
        draws = LOADED, self.built, random.random(), np.random.rand()
        return [Order(view.units[0].id, "hold", subject=str(hash(draws)))]
"""


def test_agents_that_draw_from_global_generators_play_as_in_a_tournament(tmp_path):
    (tmp_path / "gambler.py").write_text(GAMBLER)
    agents, before = (f"{tmp_path}/gambler.py:Gambler",) * 2, random.getstate()
    played = [play(duel(), agents, games, seed=7).moves() for games in (1, 6)]
    assert random.getstate() == before
    with Runner(tmp_path / "cup", RunnerSettings("test", duel(), agents), workers=1) as runner:
        [game] = runner.play([Fixture(agents, 7)])
        assert played == [moves_of(runner.ledger, game)] * 2
    assert len({moves[0].subject for turn in played[0] for moves in turn.values()}) == 2 * game.turns


def test_a_match_lets_go_of_its_games_moves(monkeypatch):
    class Packed(bytearray): ...

    def play_games(*arguments, whole=matches.play_games):
        held.append(sum(moves() is not None for moves in given))
        outcomes = [each._replace(moves=Packed(each.moves)) for each in whole(*arguments)]
        given.extend(weakref.ref(each.moves) for each in outcomes)
        return outcomes

    held, given = [], []
    monkeypatch.setattr(loop, "MOST_GAMES_AT_ONCE", 2)
    monkeypatch.setattr(matches, "play_games", play_games)
    play(duel(), ["idle", "idle"], games=12)
    assert (len(given), max(held)) == (12, 3)  # the batch before, and the first game


def test_hooks_are_called_once_for_each_game():
    agent, games = recorder()
    play(duel(turns=1), [agent, "idle"], games=2)
    expected = [[("red", 0), Result("red", 1, 1)], [("blue", 0), Result("blue", 0, 1)]]
    assert [game.calls for game in games] == expected


class Crashing:
    def act(self, view):
        return 1 / 0


class Silent:
    def act(self, view): ...


class Fractional(BatchAgent):
    def act_batch(self, observations):
        return observations["alive"] / 2


@pytest.mark.parametrize(
    ("agents", "message"),
    [
        (["idle", Crashing], r"Crashing failed at .*test_matches.py, line \d+: ZeroDivisionError"),
        (["idle", Silent], "Silent failed: .*not None"),
        (["idle", Fractional], "Fractional failed: .*whole numbers"),
        (["idle"], "needs 2 agents, one for each of red, blue; 1 given"),
    ],
)
def test_a_faulty_agent_is_named(agents, message):
    with pytest.raises(AgentError, match=message):
        play(duel(), agents, games=1)


def test_a_match_needs_a_game():
    with pytest.raises(ValueError, match="games must be"):
        play(duel(), ["idle", "idle"], games=0)


def test_play_takes_names_and_overrides_and_keeps_what_is_asked_for():
    match = play("pocket", ["greedy", "idle"], games=2, seed=5, overrides={"turns": 2}, record=True)
    assert match.of_side("blue") == match.of_side(1)
    assert f"greedy {match.of_agent()}" in str(match)
    second = match.replay(1)
    assert (second.seed, dict(second.agents), len(match.moves(1))) == (
        5,
        {"red": "idle", "blue": "greedy"},
        2,
    )
    with pytest.raises(ValueError, match="record=True"):
        play(duel(), ["idle", "idle"], games=2).replay(1)
    with pytest.raises(AgentError, match="a list with one for each side"):
        play(duel(), "idle")


def test_an_order_that_its_agent_changes_later_is_recorded_as_it_was_played():
    class Reuser:
        def __init__(self):
            self.path = []

        def act(self, view):
            self.path[:] = [(view.turn, 1)]
            return [Order("r", "advance", path=self.path)]

    turns = play(duel(turns=2), [Reuser, "idle"]).moves()
    assert [turn["red"][0].path for turn in turns] == [[(0, 1)], [(1, 1)]]
