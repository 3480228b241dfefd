"""A wrong scenario is refused with its file, its key and the cause."""

import pytest

from supplyline import ScenarioError, load_scenario
from supplyline.messages import suggestion

# The text to replace, what to put there, and how the message must go on after the file's name.
FAULTS = [
    ("format = 1", "format = 2", "format: .*needs format version 2; this Supplyline has version 1"),
    ("format = 1", 'format = "1"', "format: .*integer, not '1'"),
    ("format = 1", "", "format: this key is required"),
    ("turns = 20", "turn = 20", "turn: unknown key; did you mean 'turns'"),
    ("turns = 20", "turns = 0", "turns: .*greater than or equal to 1, not 0"),
    ("turns = 20", 'turns = "20"', "turns: .*integer, not '20'"),
    ("turns = 20", "turns = = 20", "not valid TOML: .*line 3"),
    ("turns = 20", 'turns = 20\nstart_date = "1/9/39"', "start_date: .*1/9/39"),
    ("turns = 20", "turns = 20\nstart_date = 9999-12-30", "start_date: .*after the year 9999"),
    ("turns = 20", "turns = 20\nterrain = {Hills = {}, hills = {}}", "terrain: .*differ only in case"),
    ('"crossing"', "\u201ccrossing\u201d", "not valid TOML: .*left double quotation mark"),
    ("format = 1", "```toml\nformat = 1", "not valid TOML: .*Markdown code fence"),
    ("turns = 20", "turns\u3000= 20", "not valid TOML: .*ideographic space"),
    ("power = 1.0", "power = 1,5", "not valid TOML: .*that line is 'power = 1,5'"),
    ("cell_km = 40", "start_date = 1939-09-01", "map.start_date: .*must come before the first"),
    ("[[cities]]", "[cities]", r"cities: .*each headed \[\[cities\]\]"),
    ("turns = 20", 'turns = 20\nunit_types."" = {}', "unit_types: a type's name has 1 to 200 characters"),
    ("turns = 20", 'turns = 20\n"\\u001b" = 1', r"\\x1b: unknown key"),
    ("stack_limit", "stacklimit", "rules.stacklimit: unknown key; did you mean 'stack_limit'"),
    ('"timed"', '"timmed"', "rules.movement: .*did you mean 'timed'"),
    ("power = 1.0", "power = inf", "sides.red.power: .*finite"),
    ("power = 1.0", 'alliance = "blue"', "sides: .*two sides that are not allies"),
    ("power = 1.0", 'objectives = ["Aberg"]', "sides.red.objectives: .*did you mean 'Aburg'"),
    ("..f..~", "..x..~", "map.terrain: unknown symbol 'x' in row 0, column 2"),
    (".sh.#~", ".sh.#", "map.terrain: row 1 has 5 cells, but row 0 has 6"),
    ("0001..\n", "", "map.owner: is 1 rows by 6 columns, but the terrain is 2 rows"),
    ("00011.", "00012.", "map.owner: unknown symbol '2'"),
    ("cell_km = 40", "rows = 20", "map.rows: .*this one is drawn"),
    ("supply = 100", "supply = -1", "cities.Aburg.supply: .*greater than or equal to 0"),
    ("supply = 100", "port = true", "cities.Aburg.port: .*must border the sea"),
    ('id = "b"', 'id = "a"', "units.a: .*used 2 times"),
    ('id = "b"', "", r"units\[1\].id: this key is required"),
    ('side = "blue"', 'side = "bleu"', "units.b.side: .*did you mean 'blue'"),
    ('side = "blue"', 'side = "red"', "sides.blue: has no units"),
    ('"armor"', '"armour"', "units.b.type: .*did you mean 'armor'"),
    ("at = [0, 4]", "", "units.b.at: this key is required"),
    ("at = [0, 4]", "at = [4, 0]", "units.b.at: .*off the map"),
    ("at = [0, 4]", "at = [-1, 0]", "units.b.at: .*off the map"),
    ("at = [0, 4]", "at = [0, 5]", "units.b.at: .*is sea"),
    ("at = [0, 4]", "at = [0, 1]", "units.b.at: its enemy 'a' is already"),
    ("at = [0, 4]", "at = [0, 4]\nmorale = 101", "units.b.morale: .*100, not 101"),
    ("at = [0, 4]", "at = [0, 4]\nmoral = 1", "units.b.moral: unknown key; did you mean 'morale'"),
]


@pytest.mark.parametrize(("old", "new", "message"), FAULTS)
def test_a_fault_names_file_key_and_cause(crossing, save, old, new, message):
    with pytest.raises(ScenarioError, match=f"mine.toml: {message}"):
        load_scenario(save(crossing.replace(old, new)))


def test_a_stack_over_the_limit(crossing, save):
    another = '[[units]]\nid = "c"\nside = "blue"\ntype = "hq"\nat = [0, 4]'
    with pytest.raises(ScenarioError, match=r"units.c.at: .*stack_limit \(1\)"):
        load_scenario(save(crossing + another), {"rules.stack_limit": 1})


def test_a_misspelt_bundled_name():
    with pytest.raises(ScenarioError, match="did you mean 'skirmish'"):
        load_scenario("skirmsh")


def test_neither_a_name_nor_a_path():
    with pytest.raises(ScenarioError, match="name or path, not as None"):
        load_scenario(None)


def test_endless_nesting(crossing, save):
    with pytest.raises(ScenarioError, match="nested too deeply"):
        load_scenario(save("a." * 1500 + "a = 1\n" + crossing), {"turns": 1})
    endless = []
    endless.append(endless)
    with pytest.raises(ScenarioError, match="nested too deeply"):
        load_scenario("pocket", {"turns": endless})


def test_a_near_miss_is_found_among_thousands_of_names():
    names = [f"unit-{number:05}" for number in range(20_000)]
    assert suggestion("unit-12345x", names) == "; did you mean 'unit-12345'?"


def test_a_folder(tmp_path):
    with pytest.raises(ScenarioError, match="cannot be read"):
        load_scenario(tmp_path)


def test_an_empty_file(save):
    with pytest.raises(ScenarioError, match="format: this key is required"):
        load_scenario(save(""))


def test_a_legacy_encoding_is_not_guessed(crossing, save):
    with pytest.raises(ScenarioError, match="is not UTF-8 text"):
        load_scenario(save(crossing.replace("crossing", "Köln").encode("cp1252")))
