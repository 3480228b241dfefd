"""The four rules again, as plainly as they can be written. Only the lots are shared with the engine.

Each plays one turn with no fighting, changes the `where` that it is given, and returns the steps taken.
`paths` holds what is left of each unit's orders, and so carries over from turn to turn.
"""

import math
from types import SimpleNamespace

from supplyline.engine.state.rng import Draw, draw_bits
from supplyline.scenario.arrays.rows import key_of

FACINGS = ["E", "NE", "NW", "W", "SW", "SE"]


def lots(seed, turn):
    return lambda id, tick: draw_bits(SimpleNamespace(seed=seed, turn=turn), key_of(id), Draw.CLAIM, tick)


def first_come(where, paths, points, terrain):
    """`paths` is in the order submitted. An id stands for a whole army."""
    saved, steps = dict.fromkeys(paths, 0), []
    for tick in range(max(points.values())):
        for id, path in paths.items():
            if not path or tick >= points[id]:
                continue
            saved[id] += 1
            if saved[id] < (1 if terrain[path[0]] == "." else 2):
                continue
            if path[0] in where.values():
                saved[id] -= 1
            else:
                where[id], saved[id] = path.pop(0), 0
                steps.append((id, where[id]))
    return steps


def initiative(where, paths, shapes, lot):
    speed = {id: sum(shape["speed"] for shape in own) / len(own) for id, own in shapes.items()}
    weight = {id: sum(shape["size"] for shape in own) for id, own in shapes.items()}
    tiles = {id: max(1, int(math.sqrt(2000 / weight[id]) * speed[id] / 50 + 0.5)) for id in shapes}
    order, steps = sorted(paths, key=lambda id: (-speed[id], lot(id, 0))), []
    while order:
        for id in order:
            tiles[id] -= 1
            if paths[id] and paths[id][0] not in where.values():
                where[id] = paths[id].pop(0)
                steps.append((id, where[id]))
        order = [id for id in order if tiles[id] > 0]
    return steps


def range_limit(where, paths, sides, costs, limit, lot):
    """Also returns the counts."""
    counts, steps, round, before = dict.fromkeys(costs, 0), [], 0, None
    while len(steps) != before:
        round, before = round + 1, len(steps)
        for id in sorted((id for id in paths if paths[id]), key=lambda id: lot(id, round)):
            origin, ahead = where[id], paths[id][0]
            count = counts[origin] + costs[origin]
            if count <= limit and all(sides[other] == sides[id] for other in where if where[other] == ahead):
                where[id], counts[ahead] = paths[id].pop(0), max(counts[ahead], count)
                counts[origin] *= origin in where.values()
                steps.append((id, ahead))
    return steps, counts


def hex_beside(cell, facing, turns=0):
    (row, column), shift = cell, cell[0] % 2
    around = [(0, 1), (-1, shift), (-1, shift - 1), (0, -1), (1, shift - 1), (1, shift)]
    south, east = around[(FACINGS.index(facing) + turns) % 6]
    return row + south, column + east


def hexes_of(bow, facing):
    return {bow, hex_beside(bow, facing, 3)}


def strength(where, paths, ships, water, lot):
    """`where` holds each ship's bow and facing."""
    for step in range(1, 5):
        letters = {id: (paths.get(id) or ["."])[0] for id in where}
        ranked = sorted(
            (id for id in where if letters[id] != "."),
            key=lambda id: (letters[id] == "F", ships[id]["weight"], ships[id]["crew"], lot(id, step)),
            reverse=True,
        )
        after = {id: _after(*where[id], letters[id]) for id in ranked}
        moved = _who_moves(where, after, water)
        where |= {id: after[id] for id in moved}
        for id in paths:
            paths[id] = paths[id][1:] if letters[id] == "." or id in moved else paths[id]


def _after(bow, facing, letter):
    turned = FACINGS[(FACINGS.index(facing) + {"F": 0, "L": 1, "R": -1}[letter]) % 6]
    return hex_beside(bow, facing) if letter == "F" else bow, turned


def _who_moves(where, after, water):
    """The source's passes over the list, strongest first, with its four faults mended."""
    marks = dict.fromkeys(water, "free") | {cell: "occupied" for id in where for cell in hexes_of(*where[id])}
    sterns = {id: hex_beside(*where[id], 3) for id in after}
    wants = {id: (hexes_of(*after[id]) - hexes_of(*where[id])).pop() for id in after}
    marks |= dict.fromkeys(sterns.values(), "maybe free")
    active, moved = list(after), []
    for _ in range(len(active) + 1):
        waiting = []
        for id in active:
            mark = marks.get(wants[id], "occupied")
            if mark == "occupied" or any(wants[stronger] == wants[id] for stronger in waiting):
                marks[sterns[id]] = "occupied"
            elif mark == "free":
                marks[wants[id]], marks[sterns[id]] = "occupied", "free"
                moved.append(id)
            else:
                waiting.append(id)
        active = waiting
    return moved + active  # those still waiting are in loops
