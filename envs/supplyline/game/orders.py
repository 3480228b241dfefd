"""Orders and actions as users give them, checked and translated for the engine."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..encoding.features import CHOICES
from ..engine.codes import NONE, ROUTE_LENGTH, Mission, Reason
from ..engine.orders import Command, give_commands
from ..engine.records import Array, dtype_of
from ..scenario import Cell, Scenario
from ..scenario.errors import brief, suggestion
from .arena import Arena
from .events import REASONS, Event

MISSIONS = {mission.label: mission for mission in Mission}


@dataclass(frozen=True)
class Order:
    """A mission for a unit: toward a `target` by the fastest route, or along the exact cells of a `path`."""

    unit: str
    mission: str
    target: Cell | None = None
    path: Sequence[Cell] | None = None
    cells: Sequence[Cell] | None = None  # reaction cells, which no land mission takes


# What a side may answer with: orders, or a choice for each slot.
Answer = Sequence[Order] | Array


class _Parsed(NamedTuple):
    order: Order
    unit: int
    mission: int
    target: int
    path: list[int]


def sort_answers(scenario: Scenario, answers: Mapping[str, Answer], actions: Array) -> dict[str, list[Order]]:
    """Write the action arrays into `actions[side]` and return the orders. Raises ValueError if malformed."""
    if not isinstance(answers, Mapping):
        raise ValueError(f"expected a dict from each side's name to its orders, not {brief(answers)}")
    orders = {}
    for side, answer in answers.items():
        index = scenario.side_index(side)
        if _is_orders(answer):
            orders[side] = list(answer)
        else:
            actions[index] = checked_actions(answer, actions.shape[1:], f"the action of {side!r}")
    return orders


def check_answer(scenario: Scenario, side: str, answer: Answer) -> None:
    """Raise the ValueError that playing a malformed answer would, without playing it."""
    sort_answers(scenario, {side: answer}, np.zeros((len(scenario.sides), scenario.slots), np.int64))


def checked_actions(actions: Any, shape: tuple[int, ...], what: str) -> Array:
    try:
        array = np.asarray(actions)
    except (TypeError, ValueError):
        array = np.asarray(None)
    if array.dtype.kind not in "iuf":
        raise ValueError(f"{what} must be an array of integers or a list of Orders, not {brief(actions)}")
    if array.shape != shape:
        raise ValueError(f"{what} must have shape {shape}, not {array.shape}")
    in_range = array.min() >= 0 and array.max() < CHOICES
    if not in_range or (array.dtype.kind == "f" and (array != array.round()).any()):
        wrong = array[~np.isin(array, np.arange(CHOICES))][0]
        raise ValueError(f"{what} must hold whole numbers from 0 to {CHOICES - 1}, not {wrong}")
    return array


def give_orders(arena: Arena, game: int, orders: Mapping[str, list[Order]]) -> list[Event]:
    """Queue the orders that the rules allow, and return an event for each of the others."""
    scenario, worlds = arena.scenario, arena.worlds
    parsed: list[_Parsed] = []
    rejected: list[tuple[str, Order, str]] = []
    for side, given in orders.items():
        for order in given:
            try:
                parsed.append(_parse(scenario, worlds.units[game], side, order))
            except ValueError as error:
                rejected.append((side, order, str(error)))
    if parsed:
        parsed.sort(key=lambda entry: entry.unit)
        commands, paths = _as_commands(parsed)
        give_commands(worlds, game, commands, paths)
        for entry, verdict in zip(parsed, commands["verdict"].tolist(), strict=True):
            if verdict != Reason.NO_REASON:
                rejected.append((scenario.spec.units[entry.unit].side, entry.order, REASONS[verdict]))
    time = float(worlds.status["turn"][game])
    return [
        Event(time, "order_rejected", order.unit, None, reason, side, order.mission, scenario.date_at(time))
        for side, order, reason in sorted(rejected, key=lambda entry: (entry[0], str(entry[1].unit)))
    ]


def _is_orders(answer: Any) -> bool:
    return isinstance(answer, list | tuple) and all(isinstance(order, Order) for order in answer)


def _parse(scenario: Scenario, units: Array, side: str, order: Order) -> _Parsed:
    """Raises ValueError with the reason for rejecting the order."""
    name = unicodedata.normalize("NFC", order.unit) if isinstance(order.unit, str) else ""
    index = scenario.unit_indices.get(name)
    # One reason for both, or a side could probe for the ids of units that it has not seen.
    if index is None or scenario.spec.units[index].side != side:
        raise ValueError("this side has no such unit")
    if not units["alive"][index]:
        raise ValueError("the unit has disbanded")
    mission = MISSIONS.get(order.mission.lower()) if isinstance(order.mission, str) else None
    if mission is None:
        raise ValueError(f"unknown mission {brief(order.mission)}{suggestion(order.mission, MISSIONS)}")
    if order.cells is not None:
        raise ValueError("this mission takes no reaction cells")
    target = NONE if order.target is None else scenario.board.index(order.target)
    path = _parse_path(scenario, order.path)
    if path and target not in (NONE, path[-1]):
        raise ValueError("the path does not end at the target")
    return _Parsed(order, index, mission, path[-1] if path else target, path)


def _parse_path(scenario: Scenario, path: Any) -> list[int]:
    if path is None:
        return []
    if not isinstance(path, Sequence | np.ndarray) or getattr(path, "ndim", 1) == 0:
        raise ValueError(f"a path is a list of cells, not {brief(path)}")
    if len(path) > ROUTE_LENGTH:
        raise ValueError(f"a path can have {ROUTE_LENGTH} cells at most; give a target to go farther")
    return [scenario.board.index(cell) for cell in path]


def _as_commands(parsed: list[_Parsed]) -> tuple[Array, Array]:
    rows, paths = [], list[int]()
    for entry in parsed:
        rows.append((entry.unit, entry.mission, entry.target, len(paths), len(paths) + len(entry.path), 0))
        paths += entry.path
    return np.array(rows, dtype_of(Command)), np.array(paths, np.int64)
