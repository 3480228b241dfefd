"""A whole game made up from one side's view, with the hidden part guessed."""

import itertools
from collections import Counter

import numpy as np

from ..engine.codes import NONE, POINT
from ..engine.opening import open_games
from ..engine.records import Array
from ..scenario import Cell, Scenario
from ..scenario.grids import Layers
from ..scenario.schema import MapSpec, UnitSpec
from .arena import FIRST_GAME, Arena
from .orders import MISSIONS
from .reports import ContactReport, UnitReport
from .view import ENDING_FIELDS, PROGRESS_FIELDS, SEAT_FIELDS, View


def guess_game(view: View, seed: int) -> Arena:
    friends = (*view.units, *view.allies)
    units = [_known_unit(unit, unit.cell) for unit in friends] + _guess_enemies(
        view, np.random.default_rng(seed)
    )
    arena = Arena(_scenario_with(view, units))
    arena.start(FIRST_GAME, seed)
    arena.worlds.status["turn"] = view.turn
    for index, unit in enumerate(friends):
        _restore_friend(arena, view, index, unit)
    _restore_territory(arena, view, units[len(friends) :])
    open_games(arena.worlds, FIRST_GAME)
    _restore_knowledge(arena, view)
    return arena


def _scenario_with(view: View, units: list[UnitSpec]) -> Scenario:
    setting, ground = view._knowledge.setting, view.map
    cities = [
        spec.model_copy(update={"at": list(city.cell)})
        for spec, city in zip(setting.cities, view.cities, strict=True)
    ]
    spec = setting.model_copy(
        update={"units": units, "cities": cities, "map": MapSpec(cell_km=setting.map.cell_km)}
    )
    owners = view._knowledge.owners.reshape(ground.terrain.shape)
    scenario = Scenario(spec, Layers(ground.terrain, ground.rivers, ground.transport, owners))
    scenario.slots = max(scenario.slots, len(view.observation["alive"]))  # so the view's actions still fit
    return scenario


def _known_unit(unit: UnitReport | ContactReport, cell: Cell) -> UnitSpec:
    known = {key: value for key, value in unit._asdict().items() if key in UnitSpec.model_fields}
    return UnitSpec.model_construct(at=list(cell), **known)


def _guess_enemies(view: View, rng: np.random.Generator) -> list[UnitSpec]:
    """Contacts stay where they were seen, if they can. Each enemy is taken to be as numerous as we are."""
    hiding = _Hiding(view, rng)
    guesses = []
    for contact in sorted(view.contacts, key=lambda contact: contact.age):
        stays = contact.age == 0 or hiding.has_room(contact.cell, contact.side)
        if cell := hiding.take(contact.cell, contact.side) if stays else hiding.find(contact.side):
            guesses.append(_known_unit(contact, cell))
    found = Counter(unit.side for unit in guesses)
    types = [unit.type for unit in view.units if unit.alive] or [view.units[0].type]
    taken = {unit.id for unit in view.units + view.allies} | {contact.id for contact in view.contacts}
    ids = (name for number in itertools.count(1) if (name := f"unseen-{number}") not in taken)
    for side in view.standing:
        for kind in types[found[side] :] if view.alliance_of[side] != view.alliance_of[view.side] else ():
            if cell := hiding.find(side):
                guesses.append(UnitSpec(id=next(ids), side=side, type=kind, at=list(cell)))
    return guesses


class _Hiding:
    """The cells where an enemy could be without the side knowing."""

    def __init__(self, view: View, rng: np.random.Generator) -> None:
        self._view, self._rng = view, rng
        ours = [
            n for n, side in enumerate(view.sides) if view.alliance_of[side] == view.alliance_of[view.side]
        ]
        land = Layers(view.map.terrain, view.map.rivers, view.map.transport, None).land.ravel()
        self._free = land & ~view._knowledge.in_sight & ~np.isin(view._knowledge.owners, ours)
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

    def find(self, side: str) -> Cell | None:
        """A free cell, in that side's own land if it has any; failing that, a hidden stack with room."""
        at_home = self._free & (self._view._knowledge.owners == self._view.sides.index(side))
        options = np.flatnonzero(at_home if at_home.any() else self._free)
        if len(options):
            return self.take(self._view._board.cell(self._rng.choice(options)), side)
        return next((self.take(cell, side) for cell in self._stacks if self.has_room(cell, side)), None)


def _restore_friend(arena: Arena, view: View, index: int, report: UnitReport) -> None:
    unit, board = arena.worlds.units[0, index], arena.scenario.board
    unit["alive"], unit["queued"] = report.alive, len(report.missions)
    for field, value in zip(PROGRESS_FIELDS, view._knowledge.progress[report.id], strict=True):
        unit[field] = value
    start = unit["cell"]
    for place, (order, (exact, route)) in enumerate(
        zip(report.missions, view._knowledge.routes[report.id], strict=True)
    ):
        task = arena.worlds.tasks[0, index, place]
        task["mission"] = MISSIONS[order.mission]
        task["target"] = NONE if order.target is None else board.index(order.target)
        task["start"], task["step"], task["length"], task["exact"] = start, 0, len(route), exact
        task["route"][: len(route)] = route
        start = start if order.target is None else task["target"]


def _restore_territory(arena: Arena, view: View, enemies: list[UnitSpec]) -> None:
    """Undo the claims of disbanded units, and give each guessed enemy the cell that it stands in."""
    owners: Array = arena.worlds.cells["owner"][0]
    owners[:] = view._knowledge.owners
    for unit in enemies:
        cell = arena.scenario.board.index(unit.at)
        if not view._knowledge.in_sight[cell]:
            owners[cell] = view.sides.index(unit.side)
    arena.worlds.contacts["cell"] = NONE


def _restore_knowledge(arena: Arena, view: View) -> None:
    scenario, worlds = arena.scenario, arena.worlds
    side = worlds.sides[0, scenario.sides.index(view.side)]
    for field, value in zip(SEAT_FIELDS, view._knowledge.seat, strict=True):
        side[field] = value
    for field, value in zip(ENDING_FIELDS, view._knowledge.ending, strict=True):
        worlds.status[field] = value
    worlds.sides["out"][0] = [name not in view.standing for name in scenario.sides]
    worlds.known_owners[0, side["alliance"]] = view._knowledge.owners
    for report in view.contacts:
        if report.id in scenario.unit_indices:
            contact = worlds.contacts[0, side["alliance"], scenario.unit_indices[report.id]]
            contact["cell"], contact["turn"] = scenario.board.index(report.cell), view.turn - report.age
            for field in ("strength", "supply", "entrenchment"):
                contact[field] = round(getattr(report, field) * POINT)
