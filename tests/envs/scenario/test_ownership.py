from supplyline import Game
from tests.boards import city, scenario, theatre, unit


def owners(board):
    """The first row, as each owner's initial."""
    game = Game(board)
    return "".join((game.owner((0, column)) or ".")[0] for column in range(board.board.columns))


def ends(last):
    return [unit("a", "red", (0, 0)), unit("b", "blue", (0, last))]


def test_land_goes_to_the_nearest_unit():
    assert owners(scenario("......", ends(5))) == "rrrbbb"


def test_a_tie_between_enemies_goes_to_nobody():
    assert owners(scenario(".....", ends(4))) == "rr.bb"


def test_a_city_claims_land_unless_it_is_neutral():
    assert owners(scenario("........", ends(7), cities=[city("C", "red", (0, 4))])) == "rrrrrrbb"
    assert owners(scenario("........", ends(7), cities=[city("C", None, (0, 6))])) == "rrrrbbbb"


def test_sea_and_impassable_cells_have_no_owner():
    assert owners(scenario(".~..#.", ends(5))) == "r.rb.b"
    assert owners(scenario(".~..#.", ends(5), owner="000111")) == "r.rb.b"


def test_a_drawn_border_stands_except_under_units_and_cities():
    assert owners(scenario("......", ends(5), cities=[city("C", "red", (0, 2))], owner="1111.0")) == "rbrb.b"


def test_a_tie_between_allies_does_not_depend_on_their_order():
    units = [unit("a", "red", (0, 0)), unit("g", "green", (0, 2)), unit("b", "blue", (0, 5))]
    sides = [{"name": "red", "alliance": "west"}, {"name": "green", "alliance": "west"}, "blue"]
    first, second = (owners(scenario("......", units, sides=order)) for order in (sides, sides[::-1]))
    assert first == second
    assert "." not in first


def test_a_unit_starts_in_a_city_that_the_file_gives_to_its_side_on_the_enemys_land():
    window = {"north": 56, "south": 48, "west": 10, "east": 25}
    units = [
        {"id": "a", "side": "west", "type": "armor", "at": "Warsaw"},
        {"id": "b", "side": "east", "type": "infantry", "at": "Warsaw"},
    ]
    nations, cities = {"west": ["Germany"], "east": ["Poland"]}, [{"name": "Warsaw", "side": "west"}]
    game = Game(theatre(window, nations, units, cities=cities))
    (warsaw,) = (each for each in game.cities if each.name == "Warsaw")
    assert (game.unit("a").cell, warsaw.side) == (warsaw.cell, "west")
    assert game.unit("b").cell != warsaw.cell
