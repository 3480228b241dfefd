"""However an editor saves a scenario, it is the same game."""

import textwrap
import unicodedata

import pytest

from supplyline import Game, Order, ScenarioError, load_scenario

HABITS = {
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "trailing spaces": lambda text: text.replace("\n", " \t \n"),
    "indented": lambda text: textwrap.indent(text, "    "),
    "tabs": lambda text: textwrap.indent(text, "\t"),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "no last newline": str.rstrip,
    "capitals": lambda text: text.replace("infantry", "Infantry").replace("timed", "TIMED"),
    "capitals on the map": lambda text: text.replace(".sh.", ".SH."),
    "padded names": lambda text: text.replace('side = "red"', 'side = " red "'),
    "whole numbers": lambda text: text.replace("power = 1.0", "power = 1"),
    "decimals": lambda text: text.replace("supply = 100", "supply = 100.0"),
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_changes_nothing(crossing, save, habit):
    saved = HABITS[habit](crossing)
    assert saved != crossing
    assert Game(save(saved)).state_hash() == Game(save(crossing)).state_hash()


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named_as_the_cause(crossing, save, encoding):
    with pytest.raises(ScenarioError, match="not UTF-8 text; save it as UTF-8"):
        load_scenario(save(crossing.replace("Aburg", "Köln").encode(encoding)))


def test_a_real_change_does_change_the_hash(crossing, save):
    assert Game(save(crossing.replace(".sh.", ".hs."))).state_hash() != Game(save(crossing)).state_hash()


@pytest.mark.parametrize("name", ["Łódź", "Київ", "東京", "القاهرة", "서울"])
def test_names_in_any_script_and_either_normal_form(crossing, save, name):
    text = crossing.replace('"red"', f'"{name}"').replace('"a"', f'"{name}"').replace("Aburg", name)
    decomposed = unicodedata.normalize("NFD", name)
    game = Game(save(text))
    assert Game(save(unicodedata.normalize("NFD", text))).state_hash() == game.state_hash()
    assert load_scenario(game.scenario, {f"cities.{decomposed}.supply": 3}).spec.cities[0].supply == 3
    game.resolve({name: [Order(decomposed, "entrench")]})
    assert game.unit(name).entrenchment > 0


def test_an_accent_written_as_an_escape_is_the_same_name(crossing, save):
    escaped, typed = (crossing.replace('"red"', name) for name in ('"e\\u0301"', '"\u00e9"'))
    assert Game(save(escaped)).state_hash() == Game(save(typed)).state_hash()
