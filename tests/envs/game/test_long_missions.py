"""Missions and projects that last several turns survive being repeated, copied and guessed at."""

import pickle

import pytest

from supplyline import Game, Order
from tests.envs.engine.drill import missions, only, play
from tests.envs.engine.theatre import theatre

ORDERS = [
    Order("marine", "amphibious_assault", (1, 9)),
    Order("rider", "strategic_move", (0, 2)),
    Order("rider", "strategic_move", (0, 9)),
    Order("stranded", "build_coastal_defenses"),
    Order("para", "prepare_airborne"),
    Order("para", "airborne_assault", (2, 2)),
    Order("inland", "defensive_reserve", (1, 1)),
    Order("walker", "patrol", cells=[(2, 2), (1, 0)]),
    Order("hq", "plan_offensive"),
    Order("air", "intercept"),
    Order("fleet", "patrol", (2, 6)),
    Order("convoy", "carry_supply", (0, 9)),
    Order("red", "build", subject="armor"),
    Order("red", "research", subject="land"),
    Order("red", "sway", subject="Mid"),
]


@pytest.fixture
def game():
    game = theatre(treasury=200, lift_range=8.0)
    assert not only(play(game, *ORDERS), "order_rejected")
    return game


def test_repeating_the_reported_missions_loses_nothing(game):
    left_alone = game.clone()
    for _ in range(4):
        free = [unit for unit in game.view("red").units if "ferry" not in missions(game, unit.id)]
        repeated = [order for unit in free for order in unit.missions]
        assert game.resolve({"red": repeated}) == left_alone.resolve()
        assert game.state_hash() == left_alone.state_hash()


@pytest.mark.parametrize("copy", [Game.clone, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_plays_on_alike_and_apart(game, copy):
    twin, before = copy(game), game.state_hash()
    events = play(twin, *ORDERS[-2:], turns=3)
    assert only(events, "nation_joined")
    assert game.state_hash() == before
    assert play(game, *ORDERS[-2:], turns=3) == events
    assert game.state_hash() == twin.state_hash()


def test_a_guessed_game_keeps_the_sides_missions_and_projects(game):
    for _ in range(3):
        view = game.view("red")
        retold = Game.from_view(view).view("red")
        for name in ("units", "home_front", "nations", "cities"):
            assert getattr(retold, name) == getattr(view, name), name
        assert retold.coastal_defenses((0, 9)) == view.coastal_defenses((0, 9)) > 0
        play(game, Order("red", "sway", subject="Mid"))
    assert game.nations[0].side == "red"


def test_a_guessed_game_finishes_what_was_begun(game):
    guess = Game.from_view(game.view("red"))
    for each in (game, guess):
        play(each, *ORDERS[-2:-1], turns=2)
    assert guess.home_front("red") == game.home_front("red")
    for name in ("red-new-1", "hq", "convoy"):
        assert guess.unit(name) == game.unit(name)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (Order("red", "research", subject="land"), Order("red", "research", subject="sea")),
        (Order("red", "build", subject="armor"), Order("red", "build", subject="infantry")),
        (Order("red", "sway", subject="Mid"), Order("red", "research", subject="sea")),
        (
            Order("inland", "defensive_reserve", cells=[(1, 1)]),
            Order("inland", "defensive_reserve", cells=[(2, 1)]),
        ),
        (Order("marine", "strategic_move", (0, 9)), Order("marine", "amphibious_assault", (0, 9))),
    ],
)
def test_the_hash_tells_apart_games_that_differ_only_in_what_is_under_way(first, second):
    games = theatre(), theatre()
    for game, order in zip(games, (first, second), strict=True):
        assert not only(play(game, order), "order_rejected")
    assert games[0].state_hash() != games[1].state_hash()
