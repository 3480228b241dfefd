import numpy as np
import pytest

from supplyline import Game, Order, load_scenario
from supplyline.game.determinization.rollouts import Rollouts
from supplyline_agents import Search, load_agent
from supplyline_agents.search.evaluation import Evaluator
from supplyline_training import play
from tests.boards import city, scenario, unit
from tests.setups import SCENARIO_NAMES, SCENARIOS, legal_choices


def searcher(seed=0, **effort):
    agent = Search(**effort)
    agent.reset(seed)
    return agent


def under_way(setup, turns, seed=0):
    game, script = Game(setup, seed), load_agent("greedy")
    for _ in range(turns):
        game.resolve({side: script.act(game.view(side)) for side in game.scenario.sides})
    return game


def is_legal(view, action):
    return np.take_along_axis(view.observation["legal"], action[:, None], axis=-1).all()


@pytest.mark.parametrize("setup", SCENARIOS, ids=SCENARIO_NAMES)
def test_it_makes_legal_choices_from_every_seat(setup):
    game, agent = under_way(setup, 1), searcher(simulations=200, guesses=1)
    for _ in range(2):
        views = {side: game.view(side) for side in setup.sides}
        actions = {side: agent.act(view) for side, view in views.items()}
        assert all(is_legal(views[side], actions[side]) for side in setup.sides)
        game.resolve(actions)


@pytest.mark.parametrize(
    ("name", "opponent"),
    [("skirmish", "encircler"), *((name, "greedy") for name in ("pods", "squadron", "territories"))],
)
def test_it_beats_a_script(name, opponent):
    match = play(load_scenario(name), [lambda: Search(200, guesses=1), opponent], games=4, seed=7)
    assert match.of_agent(0).score >= 0.75


def test_the_seed_decides_its_play():
    view = under_way("skirmish", 6).view("red")
    first, again, *others = (searcher(seed).act(view).tolist() for seed in (1, 1, 2, 3))
    assert first == again
    assert any(other != first for other in others)


def test_what_the_fog_hides_does_not_change_its_play():
    def ambush(seed, *hidden):
        reds = [unit("a", "red", (1, 1), "armor"), unit("b", "red", (3, 1))]
        cities = [city("Rose", "red", (0, 0)), city("Mid", None, (2, 5)), city("Bay", "blue", (0, 11))]
        board = scenario("............ " * 5, [*reds, *hidden], cities=cities, owner="000......111 " * 5)
        return Game(board, seed)

    near = ambush(1, unit("x", "blue", (2, 6), "armor"), unit("y", "blue", (2, 6), "armor"))
    far = ambush(2, unit("z", "blue", (4, 11), strength=5))
    assert not near.view("red").contacts
    for seed in range(5):
        assert np.array_equal(searcher(seed).act(near.view("red")), searcher(seed).act(far.view("red")))


def test_it_finds_a_win_that_no_script_does():
    """The city is worth nothing, and the empty land in the other direction decides the game."""
    board = scenario(
        "........~.",
        [unit("r", "red", (0, 5), "armor"), unit("b", "blue", (0, 9))],
        cities=[city("Bait", None, (0, 6), points=0)],
        sides=("red", {"name": "blue", "bonus_points": 2}),
        owner=".....0...1",
        turns=1,
    )

    def winner(agent):
        game = Game(board)
        game.resolve({"red": agent.act(game.view("red"))})
        return game.winner

    assert winner(searcher()) == "red"
    assert "red" not in [winner(load_agent(name)) for name in ("greedy", "defender", "encircler")]


@pytest.mark.parametrize("simulations", [1, 2, 3, 50, 250])
def test_it_keeps_to_its_budget(simulations, monkeypatch):
    played, whole = [], Rollouts.play

    def counting(self, samples, *more):
        played.append(len(samples))
        return whole(self, samples, *more)

    monkeypatch.setattr(Rollouts, "play", counting)
    view = under_way("skirmish", 6).view("red")
    assert is_legal(view, searcher(simulations=simulations).act(view))
    assert simulations // 2 <= sum(played) <= simulations


def test_it_scales_its_effort_down_on_a_map_too_large_to_chart():
    units = [unit("r", "red", (5, 5), "armor"), unit("b", "blue", (190, 190))]
    cities = [city("Rose", "red", (0, 0)), city("Mid", None, (5, 9)), city("Bay", "blue", (199, 199))]
    game, agent = Game(scenario(("." * 200 + " ") * 200, units, cities=cities)), searcher()
    assert agent.budget(Game("skirmish").view("red")) == 600
    assert agent.budget(game.view("red")) == 75
    for _ in range(4):
        game.resolve({"red": agent.act(game.view("red"))})
    assert game.owner((5, 9)) == "red"


@pytest.mark.parametrize("argument", ["simulations", "depth", "guesses"])
@pytest.mark.parametrize("value", [0, 1.5, "many"])
def test_a_bad_effort_is_refused_by_name(argument, value):
    with pytest.raises(ValueError, match=argument):
        Search(**{argument: value})


def where_units_are(worlds, count):
    return worlds.units["cell"][:count].copy()


def test_a_sample_plays_out_as_the_game_does_when_nothing_is_hidden_or_left_to_chance():
    game = Game(load_scenario("skirmish", {"rules.fog": False}), 3)
    game.resolve({"red": [Order("red-armor-1", "advance", game.cities[-1].cell)]})
    view, rng = game.view("red"), np.random.default_rng(0)
    rollouts = Rollouts(view, determinizations=1, count=1, rng=rng)
    actions = np.zeros((1, 2, game.scenario.slots), int)
    actions[0, 0, 4:] = legal_choices(view.observation["legal"], rng)[4:]
    cells = rollouts.play(np.array([0]), actions, 2, where_units_are)[0]
    game.resolve({"red": actions[0, 0]})
    game.resolve()
    moved = [game.scenario.board.index(unit.cell) for unit in game.view("red").units]
    assert cells[:10].tolist() == moved != rollouts.worlds.units["cell"][0, :10].tolist()


def test_a_sample_repeats_itself_whatever_was_played_before_and_differs_from_the_others():
    rng = np.random.default_rng(0)
    rollouts = Rollouts(under_way("skirmish", 8).view("red"), determinizations=2, count=4, rng=rng)
    actions, order = legal_choices(rollouts.observations.legal, rng), rng.integers(4, size=150)
    evaluate = Evaluator(rollouts.worlds, side=0)
    values = rollouts.play(np.arange(4), actions, 3, evaluate)
    assert len(set(values)) == 4
    np.testing.assert_allclose(rollouts.play(order, actions[order], 3, evaluate), values[order], atol=1e-6)
