"""The guarantees whose checks depend on the board, under the four other movement rules."""

import copy
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from supplyline import Game, load_scenario
from tests.envs.always.crowds import BUNDLED, crowds, loaded, neighbours, random_orders
from tests.envs.always.test_no_seat_is_favoured import by_name, shuffled
from tests.envs.always.wars import facts, other_rules, random_turns, seeded, seeds
from tests.envs.movement.tables import document, grid, piece, pod, sea, ship, territories
from tools.soak.invariants import broken_invariants


def assert_sound(game):
    assert list(broken_invariants(game._arena.worlds)) == []
    ships = [unit for unit in game.units if unit.alive and unit.stern]
    assert all(ship.stern in neighbours(game.scenario, ship.cell) for ship in ships)


def armies(game):
    return {frozenset(u.id for u in game.units if u.alive and u.cell == unit.cell) for unit in game.units} - {
        frozenset()
    }


@seeded(60)
@given(other_rules, seeds)
def test_units_step_between_neighbours_and_never_meet_an_enemy_or_leave_their_army(scenario, seed):
    game = Game(scenario, seed)
    for answers in random_turns(game, seed):
        where, before = {unit.id: unit for unit in game.units if unit.alive}, armies(game)
        for event in game.resolve(answers):
            if event.kind == "disbanded":
                del where[event.unit]
            elif event.kind == "moved":
                assert event.cell in neighbours(game.scenario, where[event.unit].cell)
                assert {unit.side for unit in where.values() if unit.cell == event.cell} <= {event.side}
                where[event.unit] = where[event.unit]._replace(cell=event.cell)
        assert {id: unit.cell for id, unit in where.items()} == {u.id: u.cell for u in game.units if u.alive}
        assert_sound(game)
        if game.scenario.spec.rules.movement == "first_come":
            assert armies(game) == {army.intersection(where) for army in before} - {frozenset()}


@seeded(40)
@given(crowds, seeds)
def test_rearranging_a_scenario_changes_nothing(crowd, seed):
    rng, other = np.random.default_rng(seed), copy.deepcopy(crowd)
    other |= {
        "sides": crowd["sides"][::-1],
        "units": shuffled(rng, crowd["units"]),
        "cities": crowd["cities"][::-1],
    }
    other["map"].get("territories", []).reverse()
    game, twin = Game(loaded(crowd), seed), Game(loaded(other), seed)
    for answers in random_turns(game, seed, turns=5):
        twins = dict(reversed(answers.items()))
        for side, action in answers.items():
            if isinstance(action, np.ndarray):
                twins[side] = action.copy()
                for unit in game.view(side).units:
                    twins[side][twin.unit(unit.id).slot] = action[unit.slot]
        assert Counter(game.resolve(answers)) == Counter(twin.resolve(twins))
        assert by_name(game) == by_name(twin)
        assert game.state_hash() == twin.state_hash()


def with_secret(rule, rng):
    """Red and a blue foe share one end of the board. Out of sight at the other is a unit that varies.

    It stays in one quarter of the board, since the middle of an army sets how it picks between equal routes.
    """
    far, speed = int(rng.integers(12, 15)), int(rng.integers(1, 40))
    land = grid("....#######.... " * 3)
    board, units = {
        "first_come": (
            land,
            [piece("A", (1, 0)), piece("b", (1, 3)), piece("c", (0, far), movement_points=speed)],
        ),
        "initiative": (
            land,
            [
                pod(id, at, [(90, size)])
                for id, at, size in (("A", (1, 0), 150), ("b", (1, 3), 120), ("c", (0, far), speed))
            ],
        ),
        "strength": (
            sea(3, 15) | {"terrain": "~~~~######~~~~~\n" * 3, "owner": "00110000001111.\n" * 3},
            [ship("A", (1, 1), "E"), ship("b", (2, 3), "E"), ship("c", (2, far), "E", weight=speed)],
        ),
        "range_limit": (
            territories("AB BC CA KL LM MK"),
            [piece("A", "A"), piece("b", "C"), piece("c", "KLM"[far - 12])],
        ),
    }[rule]
    owned = {"owner": "0011.......1111\n" * 3} if board is land else {}
    return loaded(document(rule, board | owned, units))


@pytest.mark.parametrize("rule", ["first_come", "initiative", "strength", "range_limit"])
@seeded(8)
@given(seed=seeds)
def test_a_hidden_unit_and_its_doings_change_nothing_for_the_side_that_cannot_see_it(rule, seed):
    rng = np.random.default_rng(seed)
    games = [Game(with_secret(rule, rng), seed) for _ in range(2)]
    for _ in range(6):
        near = {
            side: random_orders(rng, games[0].scenario, [games[0].unit(id)])
            for side, id in (("red", "A"), ("blue", "b"))
        }
        for game in (game for game in games if not game.done):
            game.resolve(
                near | {"blue": near["blue"] + random_orders(rng, game.scenario, [game.unit("c")] * 2)}
            )
        first, second = (game.view("red") for game in games)
        assert facts(first) == facts(second)
        assert Game.from_view(first, 5).state_hash() == Game.from_view(second, 5).state_hash()


@seeded(24)
@given(other_rules, seeds)
def test_a_guessed_game_is_sound_and_agrees_with_the_view(scenario, seed):
    game = Game(scenario, seed)
    for answers in random_turns(game, seed, turns=4):
        game.resolve(answers)
    view = game.view("red")
    guess = Game.from_view(view, seed)
    assert_sound(guess)
    assert guess.view("red").units == view.units
    assert [each for each in guess.view("red").contacts if each.age == 0] == [
        c for c in view.contacts if c.age == 0
    ]
    for answers in random_turns(guess, seed, turns=2):
        guess.resolve(answers)
        assert_sound(guess)


@seeded(16)
@given(st.sampled_from(BUNDLED), seeds)
def test_without_fog_a_guessed_game_moves_our_units_as_the_true_one_does(name, seed):
    game = Game(load_scenario(name, {"rules.fog": False}), seed)
    game.resolve({"red": random_orders(np.random.default_rng(seed), game.scenario, game.view("red").units)})
    guess = Game.from_view(game.view("red"), seed)
    assert facts(guess.view("red"))["observation"] == facts(game.view("red"))["observation"]
    for each in (game, guess):
        each.resolve()
    assert [unit.cell for unit in guess.view("red").units] == [unit.cell for unit in game.view("red").units]
