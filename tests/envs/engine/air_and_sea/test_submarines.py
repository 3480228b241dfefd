import pytest

from supplyline import Order
from tests.envs.engine.drill import blue, missions, only, play, red, seen, start, trail

SEA = "~~~~~~"


@pytest.mark.parametrize(
    ("watcher", "column", "fog", "found"),
    [
        ("convoy", 1, True, False),
        ("task_force", 2, True, False),
        ("task_force", 1, True, True),
        ("convoy", 2, False, True),
    ],
)
def test_in_fog_a_submarine_is_found_only_by_a_hunter_beside_it(watcher, column, fog, found):
    game = start(SEA, red("a", (0, 0), watcher), blue("sub", (0, column), "submarine"), rules={"fog": fog})
    assert game.view("red").sees((0, column))
    assert ("sub" in seen(game)) == found


def test_an_air_patrol_finds_a_submarine():
    game = start(".~~~~~", red("air", (0, 0), "air_fleet"), blue("sub", (0, 4), "submarine"))
    play(game, Order("air", "patrol", cells=[(0, 3)]))
    assert seen(game) == {"sub"}


def test_a_submarine_shows_itself_by_attacking_and_is_lost_again_when_it_stops():
    game = start(SEA, red("a", (0, 0), "convoy"), blue("sub", (0, 2), "submarine"))
    events = play(game, Order("sub", "advance", (0, 0)))
    assert trail(events, "sub") == [(0, 1)]
    assert (seen(game), trail(game.view("red").events, "sub")) == ({"sub"}, [])
    play(game, Order("sub", "hold"))
    assert seen(game) == set()


@pytest.mark.parametrize("mission", ["hold", "retreat"])
def test_a_ship_does_not_sense_a_hidden_submarine_beside_it(mission):
    reports = []
    for column in (3, 5):
        game = start(SEA, red("a", (0, 2), "convoy", morale=50), blue("sub", (0, column), "submarine"))
        play(game, Order("a", mission))
        reports.append((game.unit("a"), game.view("red").events))
    assert reports[0] == reports[1]


def test_a_ship_retreats_from_a_submarine_that_it_saw_as_the_turn_began():
    game = start(SEA, red("a", (0, 2), "convoy"), blue("sub", (0, 3), "submarine"))
    play(game, Order("sub", "advance", (0, 2)))
    assert trail(play(game, Order("sub", "hold"), Order("a", "retreat")), "a") == [(0, 1)]


def test_a_reserve_goes_for_a_submarine_only_once_it_has_shown_itself():
    units = red("a", (0, 0), "task_force"), red("prey", (0, 4), "convoy"), blue("sub", (0, 3), "submarine")
    game = start(SEA, *units)
    assert not only(play(game, Order("a", "defensive_reserve", cells=[(0, 3)])), "reacted")
    play(game, Order("a", "hold"), Order("sub", "advance", (0, 4)))
    assert missions(game, "a") == []
    events = play(game, Order("a", "defensive_reserve", cells=[(0, 3)]), Order("sub", "hold"))
    assert only(events, "combat", "a")
