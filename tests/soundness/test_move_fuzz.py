"""Whatever a side answers, the turn is played, or a `ValueError` leaves the game as it was."""

import contextlib
import dataclasses
import functools

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from supplyline import BatchEnv, Game, Order, find_path, parallel_env
from supplyline.encoding.features import CHOICES
from tests.soundness.fuzzing import (
    SMALL_SCENARIOS,
    assert_clear,
    fuzzed,
    invariants_kept,
    python_values,
    seeds,
)
from tools.soak.orders import Staff

names = st.sampled_from(SMALL_SCENARIOS)
cells = st.tuples(st.integers(-1, 12), st.integers(-1, 12))
order_fields = st.sampled_from([field.name for field in dataclasses.fields(Order)])
opening = functools.cache(Game)


def played(game, *arguments):
    """The turn's events, or None if the arguments were refused."""
    state = game.state_hash()
    try:
        with invariants_kept(game):
            return game.resolve(*arguments)
    except ValueError as error:
        assert_clear(error)
        assert game.state_hash() == state
        return None


@fuzzed(60)
@given(names, seeds, order_fields, python_values | cells | st.lists(cells | python_values, max_size=3))
def test_an_order_with_anything_in_it_is_carried_out_or_rejected(name, seed, field, value):
    game = opening(name).clone()
    side = game.scenario.sides[0]
    orders = Staff(game.scenario, game._arena.worlds, 0, 0, np.random.default_rng(seed)).orders()
    events = played(game, {side: [dataclasses.replace(order, **{field: value}) for order in orders]})
    assert events is not None
    for event in game.view(side).events:
        assert all(isinstance(text, str | None) for text in (event.unit, event.mission, event.subject))
        assert_clear(event.reason)


@fuzzed(40)
@given(st.data(), arrays.scalar_dtypes() | st.sampled_from(["U2", "i1", ">i4", "u8", "f2"]).map(np.dtype))
def test_an_array_of_any_type_is_played_only_if_it_holds_choices(data, dtype):
    game = opening("pocket").clone()
    array = data.draw(arrays.arrays(dtype, game.scenario.slots))
    holds_choices = dtype.kind in "iuf" and all(value in range(CHOICES) for value in array.tolist())
    assert (played(game, {"red": array}) is not None) == holds_choices


@fuzzed(40)
@given(python_values, st.integers(0, 3))
def test_anything_in_place_of_the_answers(value, place):
    game = opening("provinces").clone()
    slots = game.scenario.slots
    played(game, *[(value,), ({"red": value},), ({"red": [value] * slots},), ({}, value)][place])


@functools.cache
def calls():
    """Each takes one value from the user, in a different place."""
    batch, env, pocket = BatchEnv("pocket", 2), parallel_env("pocket"), opening("pocket").scenario
    idle = np.zeros_like(batch.reset(0)["legal"][..., 0])
    return [
        batch.step,
        batch.reset,
        lambda value: batch.step(idle, value),
        lambda value: batch.step(idle, {0: value}),
        lambda value: batch.view(0, value),
        lambda value: batch.view(value, "red"),
        lambda value: batch.restart([value]),
        env.reset,
        lambda value: parallel_env(pocket, max_cycles=value),
        lambda value: parallel_env(pocket, supply_weight=value),
        lambda value: Game(pocket, value),
        opening("pocket").owner,
        opening("territories").owner,
        lambda value: opening("pocket").supply_at(value, (0, 0)),
        lambda value: find_path(pocket, value, (1, 1)),
        lambda value: find_path(pocket, (1, 1), (2, 2), value),
    ]


@fuzzed(100)
@given(python_values, seeds)
def test_any_other_argument_is_taken_or_refused(value, seed):
    with contextlib.suppress(ValueError):
        calls()[seed % len(calls())](value)
