"""An advance takes the ground beside its path."""

import pytest

from supplyline import Order
from tests.boards import city
from tests.envs.engine.drill import blue, play, red, start


def taken(*more, cities=(), rules=None, **marcher):
    """A map of red's land after a march of two cells along the middle row."""
    units = red("a", (1, 0), **{"type": "armor"} | marcher), *more
    game = start("..... ..... .....", *units, cities=cities, owner="11111 01111 11111", rules=rules)
    play(game, Order("a", "move_to_contact", (1, 2)))
    rows = ("".join(".r"[game.owner((row, column)) == "red"] for column in range(5)) for row in range(3))
    return " ".join(rows)


def test_fit_troops_take_every_cell_beside_their_path():
    assert taken() == "rrrr. rrrr. rrrr."


@pytest.mark.parametrize("case", [{"strength": 24}, {"type": "hq"}, {"rules": {"swathe": 0}}], ids=str)
def test_the_unfit_leave_only_a_track_as_all_do_with_the_rule_off(case):
    assert taken(**case) == "..... rrr.. ....."


def test_a_swathe_takes_no_city_and_nothing_in_an_enemys_zone():
    assert taken(blue("b", (0, 4)), cities=[city("Town", "blue", (2, 1))]) == "rrr.. rrr.. r.rr."


def test_a_cell_that_two_equals_reach_for_at_once_goes_to_a_draw():
    owners = set()
    for seed in range(12):
        game = start(".....", red("a", (0, 0)), blue("b", (0, 4)), seed=seed)
        play(game, Order("a", "advance", (0, 1)), Order("b", "advance", (0, 3)))
        owners.add(game.owner((0, 2)))
    assert owners == {"red", "blue"}
