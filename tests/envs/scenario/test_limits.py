import pytest

from supplyline import ScenarioError, load_scenario
from tests.boards import scenario, unit

PAIR = [unit("a", "red", (0, 0)), unit("b", "blue", (0, 1))]


@pytest.mark.parametrize(
    "draw", [lambda cells: "." * cells, lambda cells: ".. " * cells], ids=["wide", "tall"]
)
def test_cells_a_side(draw):
    board = scenario(draw(2048), PAIR).board
    assert max(board.rows, board.columns) == 2048
    with pytest.raises(ScenarioError, match=r"map\.terrain: .*limit of 2048"):
        scenario(draw(2049), PAIR)


def test_cells_a_side_of_a_generated_map():
    with pytest.raises(ScenarioError, match=r"map\.rows: .*limit of 2048"):
        load_scenario("skirmish", {"map.rows": 10**9})


def test_units():
    def army(size):
        units = [unit(f"u{n}", "red", (0, 2 + n // 100)) for n in range(size - 2)]
        return scenario("." * 210, PAIR + units, overrides={"rules.stack_limit": 100})

    assert len(army(20_000).spec.units) == 20_000
    with pytest.raises(ScenarioError, match="limit of 20,000 units"):
        army(20_001)


@pytest.mark.parametrize("entry", ['[[units]]\nid = "a"\n', '{ id = "a" },\n'])
def test_a_huge_army_is_refused_before_it_is_parsed(save, entry):
    with pytest.raises(ScenarioError, match="limit of 20,000 units"):
        load_scenario(save("this is not TOML\n" + entry * 100_000))


def test_sides():
    def war(count):
        sides = [f"s{n}" for n in range(count)]
        return scenario("." * count, [unit(side, side, (0, n)) for n, side in enumerate(sides)], sides=sides)

    assert len(war(10).sides) == 10
    with pytest.raises(ScenarioError, match="limit of 10 sides"):
        war(11)


def test_file_size(save):
    with pytest.raises(ScenarioError, match="limit of 32 MB"):
        load_scenario(save(b"#" * (32 * 2**20 + 1)))


@pytest.mark.parametrize(
    ("piece", "count", "limit"),
    [
        ("\n", 1_000_001, "1,000,000 lines"),
        ("\n[t]", 100_001, r"100,000 \[headers"),
        ("terrain = '''" + "." * 3000**2, 1, "2048 cells"),
        ("".join(f"\nk{n} = 1" for n in range(10_001)), 1, "10,000 different keys"),
        ("1,", 500_001, "500,000 keys and values"),
        ('"\\n"', 500_001, "500,000 keys and values"),
        ('. "a" ', 17, "16"),
        ("\u0301", 31, "30 accents"),
        ("9", 10_001, "10,000 characters"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_would_be_slow_to_parse_is_refused_first(save, piece, count, limit):
    with pytest.raises(ScenarioError, match=f"limit of {limit}"):
        load_scenario(save("this is not TOML " + piece * count))


@pytest.mark.parametrize(
    "wrap",
    ["# {}", 'description = "\\"{}"', "description = '{}'", 'description = """""\n{}"""""'],
)
def test_strings_and_comments_count_toward_no_limit_but_the_size(crossing, save, wrap):
    text = wrap.format("[[units]] id = a.b, " * 110_000 + ".a" * 20 + "9" * 10_001)
    assert load_scenario(save(f"{text}\n{crossing}")).name == "crossing"
