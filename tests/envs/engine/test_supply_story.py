"""Blue holds a line far from its city. Red armor gets behind it, and so outruns red's own supply.

. . . . . . . . . . . .      The armor goes round the north end of the line (b), then down
. . . . . . b . . . . .      column 7 to the south edge. R and B are the two cities.
R . . . . . b . . . . B
. . . . . . b . . . . .
. . . . . . b . . . . .
"""

import pytest

from supplyline import Order
from tests.boards import city
from tests.envs.engine.drill import blue, only, play, red, start

LINE = [f"line-{row}" for row in range(1, 5)]
ROUND_THE_END = [(0, 6), (0, 7), (1, 7), (2, 7), (3, 7), (4, 7)]
BEHIND = ROUND_THE_END[-1]


def front(*more_units):
    return start(
        " ".join(["." * 12] * 5),
        *(blue(id, (row, 6), supply=30) for row, id in enumerate(LINE, 1)),
        blue("garrison", (2, 11)),
        red("garrison-west", (2, 0)),
        red("armor", (0, 5), "armor", supply=60),
        *more_units,
        cities=[city("R", "red", (2, 0), supply=200), city("B", "blue", (2, 11), supply=200)],
        owner=" ".join(["000000111111"] * 5),
        rules={"supply": True, "supply_range": 8.0},
        overrides={"unit_types.armor.speed": 10.0, "unit_types.hq.speed": 10.0},
    )


def encircle(game, *ids):
    play(game, *(Order(id, "move_to_contact", path=ROUND_THE_END) for id in ids), turns=2)
    assert {game.unit(id).cell for id in ids} == {BEHIND}
    return game


@pytest.fixture
def pocket():
    return encircle(front(), "armor")


def line_supply(game):
    return [game.supply_at("blue", game.unit(id).cell).percent for id in LINE]


def test_left_alone_the_line_thrives():
    game = front()
    play(game, turns=15)
    assert min(line_supply(game)) > 0
    assert {(game.unit(id).strength, game.unit(id).supply) for id in LINE} == {(100, 100)}


def test_the_cut_off_line_withers_away_without_a_fight(pocket):
    assert line_supply(pocket) == [0] * 4
    events = play(pocket, turns=8)
    assert all(pocket.unit(id).strength < 100 and pocket.unit(id).morale < 100 for id in LINE)
    events += play(pocket, turns=9)
    assert not any(pocket.unit(id).alive for id in LINE)
    assert not only(events, "combat")


def test_the_encircling_armor_is_out_of_supply_too(pocket):
    assert pocket.supply_at("red", BEHIND) == (0, 0)
    assert only(play(pocket, turns=10), "out_of_supply", "armor")
    assert pocket.unit("armor").strength < 100


def test_an_hq_keeps_the_armor_supplied_while_the_line_starves():
    game = encircle(front(red("hq", (0, 5), "hq")), "armor", "hq")
    assert game.supply_at("red", BEHIND).percent == 100
    events = play(game, turns=15)
    assert {event.unit for event in only(events, "out_of_supply")} == set(LINE)
    assert (game.unit("armor").strength, game.unit("armor").supply) == (100, 100)


def test_with_an_hq_the_armor_hits_the_pocket_harder(pocket):
    supported = encircle(front(red("hq", (0, 5), "hq")), "armor", "hq")
    for game in pocket, supported:
        play(game, turns=3)
        play(game, Order("armor", "advance", (4, 6)))
    assert supported.unit("armor").strength > pocket.unit("armor").strength
    assert supported.unit(LINE[-1]).strength < pocket.unit(LINE[-1]).strength
