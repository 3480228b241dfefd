"""Guessing at the enemies that a view does not show."""

import itertools
from collections import Counter

import numpy as np

from ..scenario import Cell
from ..scenario.grids import Layers
from ..scenario.schema import UnitSpec
from .view import View


def guess_enemies(view: View, layers: Layers, rng: np.random.Generator) -> list[UnitSpec]:
    """Contacts stay where they were seen, if they can. Each enemy is taken to be as numerous as we are."""
    hiding = _Hiding(view, layers, rng)
    guesses = []
    for contact in sorted(view.contacts, key=lambda contact: contact.age):
        afloat = view.unit_types[contact.type].afloat
        stays = contact.age == 0 or hiding.has_room(contact.cell, contact.side)
        cell = hiding.take(contact.cell, contact.side) if stays else hiding.find(contact.side, afloat)
        if cell and contact.side in view.standing:
            known = {key: value for key, value in contact._asdict().items() if key in UnitSpec.model_fields}
            guesses.append(UnitSpec.model_construct(at=list(cell), **known))
    found = Counter(unit.side for unit in guesses)
    types = [unit.type for unit in view.units if unit.alive] or [view.units[0].type]
    taken = set(view._knowledge.friends) | {contact.id for contact in view.contacts}
    ids = (name for number in itertools.count(1) if (name := f"unseen-{number}") not in taken)
    for side in view.standing:
        for kind in types[found[side] :] if view.alliance_of[side] != view.alliance_of[view.side] else ():
            if cell := hiding.find(side, view.unit_types[kind].afloat):
                guesses.append(UnitSpec(id=next(ids), side=side, type=kind, at=list(cell)))
    return guesses


class _Hiding:
    """The cells where an enemy could be without the side knowing."""

    def __init__(self, view: View, layers: Layers, rng: np.random.Generator) -> None:
        self._view, self._rng = view, rng
        ours = [
            n for n, side in enumerate(view.sides) if view.alliance_of[side] == view.alliance_of[view.side]
        ]
        neutrals = [index for index, nation in enumerate(view.nations) if nation.side is None]
        self._land = (layers.land & ~np.isin(layers.nation, neutrals)).ravel()
        self._sea = (layers.water & ~layers.land).ravel()
        self._free = (
            (self._land | self._sea) & ~view._knowledge.in_sight & ~np.isin(view._knowledge.owners, ours)
        )
        self._stacks: dict[Cell, list[str]] = {}

    def has_room(self, cell: Cell, side: str) -> bool:
        if self._view.sees(cell) or cell not in self._stacks:
            return bool(self._free[self._view._board.index(cell)])
        stack = self._stacks[cell]
        return stack[0] == self._view.alliance_of[side] and len(stack) < self._view.rules.stack_limit

    def take(self, cell: Cell, side: str) -> Cell:
        self._free[self._view._board.index(cell)] = False
        self._stacks.setdefault(cell, []).append(self._view.alliance_of[side])
        return cell

    def find(self, side: str, afloat: bool) -> Cell | None:
        """A free cell, in that side's own land if it has any; failing that, a hidden stack with room."""
        board, surface = self._view._board, self._sea if afloat else self._land
        free = self._free & surface
        at_home = free & (self._view._knowledge.owners == self._view.sides.index(side))
        options = np.flatnonzero(at_home if at_home.any() else free)
        if len(options):
            return self.take(board.cell(self._rng.choice(options)), side)
        stacks = (cell for cell in self._stacks if surface[board.index(cell)] and self.has_room(cell, side))
        return next((self.take(cell, side) for cell in stacks), None)
