import copy
import pickle

import numpy as np
import pytest

from supplyline import Game, Order, load_scenario
from tests.envs.always.wars import facts, random_turns
from tests.envs.engine.drill import blue, play, red, start

COPIERS = {
    "clone": Game.clone,
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda game: pickle.loads(pickle.dumps(game)),
}


@pytest.fixture
def game():
    game = Game("skirmish", seed=3)
    for answers in random_turns(game, seed=0, turns=4):
        game.resolve(answers)
    return game


@pytest.mark.parametrize("copier", COPIERS.values(), ids=COPIERS)
def test_a_copy_tells_the_same_and_plays_on_the_same(game, copier):
    twin = copier(game)
    assert facts(twin.view("blue")) == facts(game.view("blue"))
    for answers in random_turns(game, seed=1):
        assert twin.resolve(answers) == game.resolve(answers)
    assert twin.state_hash() == game.state_hash()


@pytest.mark.parametrize("copier", COPIERS.values(), ids=COPIERS)
def test_playing_a_copy_leaves_the_original_alone(game, copier):
    before, twin = (game.state_hash(), game.events), copier(game)
    for answers in random_turns(twin, seed=1):
        twin.resolve(answers)
    assert (game.state_hash(), game.events) == before


def test_a_view_is_a_snapshot(game):
    view = game.view("red")
    before = facts(view)
    for answers in random_turns(game, seed=1):
        game.resolve(answers)
    assert facts(view) == before != facts(game.view("red"))


def test_scribbling_on_a_view_changes_nothing_in_the_game(game):
    before, view = (game.state_hash(), facts(game.view("red"))), game.view("red")
    for array in (*view.observation.values(), view.map.terrain, view.map.rivers, view.map.transport):
        array[...] = 1
    assert (game.state_hash(), facts(game.view("red"))) == before


def test_a_view_survives_pickling(game):
    view = game.view("red")
    assert facts(pickle.loads(pickle.dumps(view))) == facts(view)


def hash_after(*orders, terrain="m.m ...", condition=None, **setting):
    game = start(terrain, red("a", (0, 1), **condition or {}), **setting)
    play(game, *orders)
    return game.state_hash()


def test_the_hash_tells_apart_states_that_differ_in_any_one_thing():
    east = Order("a", "advance", (0, 2))
    hashes = [
        hash_after(),
        hash_after(seed=1),
        hash_after(turns=41),
        hash_after(terrain="m.m ..f"),
        hash_after(owner="... ..0"),
        hash_after(rules={"luck": 0.1}),
        hash_after(overrides={"sides.red.power": 2}),
        *(hash_after(condition={key: 50}) for key in ("strength", "supply", "morale", "experience")),
        hash_after(Order("a", "entrench")),
        hash_after(east),
        hash_after(east, Order("a", "entrench")),
        hash_after(Order("a", "move_to_contact", (0, 2))),
    ]
    assert len(set(hashes)) == len(hashes)


def test_the_hash_counts_progress_toward_the_next_cell():
    early, late = (start(".m", red("a", (0, 0))) for _ in range(2))
    play(early, Order("a", "advance", (0, 1)), turns=2)
    play(late)
    play(late, Order("a", "advance", (0, 1)))
    assert early.units == late.units
    assert early.state_hash() != late.state_hash()


def test_the_hash_ignores_how_a_state_came_about():
    assert hash_after() == hash_after(Order("a", "hold")) == hash_after(Order("a", "fly"))


@pytest.mark.parametrize(
    "bad", [{"green": []}, {"blue": np.zeros(2, int)}, {"blue": [-1]}, {"blue": [np.nan]}, {"blue": "hold"}]
)
def test_malformed_input_raises_before_anything_changes(bad):
    game = start("....", red("a", (0, 0)), blue("b", (0, 3)))
    before = game.state_hash()
    with pytest.raises(ValueError, match=next(iter(bad))):
        game.resolve({"red": [Order("a", "entrench")]} | bad)
    assert game.state_hash() == before


def test_a_finished_game_refuses_another_turn():
    game = start(".", red("a", (0, 0)), turns=1)
    play(game)
    with pytest.raises(RuntimeError, match="over"):
        game.resolve()


def test_a_misspelt_name_gets_a_suggestion(game):
    with pytest.raises(KeyError, match="red-hq"):
        game.unit("red-hg")
    with pytest.raises(ValueError, match="blue"):
        game.view("bleu")


def test_spelling_out_a_default_does_not_change_the_hash():
    spelt_out = load_scenario("pocket", {"sides.red.alliance": "red"})
    assert Game(spelt_out).state_hash() == Game("pocket").state_hash()
