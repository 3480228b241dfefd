"""A short soak finds no fault, and would find one of each kind."""

import mmap

import numba
import pytest

from supplyline import bundled_scenarios, load_scenario
from supplyline.engine.codes import FULL, EventKind, Terrain
from tools.soak import runs
from tools.soak.invariants import OF_A_STATE, OF_A_TURN, Before, broken_invariants
from tools.soak.play import FaultError, Soak

FAR_CORNER = 0


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_short_soak(name):
    outcome = runs.run(name, share=0.005, seed=0)
    assert outcome.fault is None
    assert outcome.soak.kinds_seen[EventKind.MOVED]


@pytest.mark.skipif(not numba.config.BOUNDSCHECK, reason="needs NUMBA_BOUNDSCHECK=1")
def test_an_index_out_of_bounds_raises():
    assert runs.bounds_are_checked()


def spoil(array, field, change):
    """In the second game, so that the test also sees the right game named."""
    array[field][1] = change(array[field][1])


def lose_a_move(worlds, before):
    before.cell[1] = FAR_CORNER


def raise_the_dead(worlds, before):
    before.alive[1] = False


DAMAGE = {
    "attributes_are_in_range": lambda w, _: spoil(w.units, "morale", lambda morale: FULL + 1),
    "only_the_living_have_strength": lambda w, _: spoil(w.units, "strength", lambda strength: 0),
    "nobody_is_in_debt": lambda w, _: spoil(w.sides, "treasury", lambda treasury: -1),
    "stacks_are_counted_and_within_the_limit": lambda w, _: spoil(w.cells, "stack", lambda stack: 2 * stack),
    "enemies_never_share_a_cell": lambda w, _: spoil(w.units, "cell", lambda cells: cells[0]),
    "ships_are_afloat_and_troops_on_their_own_land": lambda w, _: spoil(
        w.cells, "terrain", lambda terrain: Terrain.SEA
    ),
    "territory_is_counted": lambda w, _: spoil(w.sides, "cells", lambda cells: cells + 1),
    "the_log_fits_and_is_in_order": lambda w, _: spoil(w.events, "tick", lambda ticks: 8 - ticks),
    "the_disbanded_stay_so": raise_the_dead,
    "only_replacements_dilute_experience": lambda w, _: spoil(w.units, "experience", lambda experience: 0),
    "supply_comes_only_from_cities": lambda w, _: spoil(w.cities, "stockpile", lambda stockpile: 10**9),
    "units_step_between_neighbours_as_logged": lose_a_move,
}


@pytest.mark.parametrize("name", [invariant.__name__ for invariant in OF_A_STATE + OF_A_TURN])
def test_each_invariant_can_fail(name):
    soak = Soak(load_scenario("pocket"), games=2, seed=0)
    worlds = soak.batch._arena.worlds
    before = Before.of(worlds)
    soak.step()
    DAMAGE[name](worlds, before)
    assert (name, 1) in broken_invariants(worlds, before)


def test_a_fault_names_its_invariant_and_its_game():
    soak = Soak(load_scenario("pocket"), games=2, seed=7)
    DAMAGE["territory_is_counted"](soak.batch._arena.worlds, None)
    with pytest.raises(FaultError, match="territory_is_counted fails in the game of seed 8, at turn 1"):
        soak.step()


def test_a_leak_is_reported(monkeypatch):
    hoard, step = [], Soak.step

    def leak(soak):
        step(soak)
        hoard.append(mmap.mmap(-1, 2**20))  # fresh pages: the heap may have room left by other tests
        hoard[-1].write(b"x" * 2**20)

    monkeypatch.setattr(Soak, "step", leak)
    assert "memory grew" in runs.run("pocket", share=0.002, seed=0).fault
