"""Narrowing a list down to the spots near a cell, so that a unit's choices cost no more in a larger army.

A shortlist may hold more than was asked for, and on any but a vast map it is the whole list.
"""

from ...engine.codes import CELL, FAR, NONE, VAST_MAP
from ...engine.jit import compiled, inlined, outlined
from ...engine.map.board import distance
from ...engine.records import Array
from ...engine.state import World
from .notes import Intel, Query, Spot

ROUNDING = 8  # more than the error in a few distances
QUERY_KINDS = 2
SLACK = 4 * CELL


@inlined
def is_vast(world: World) -> bool:
    return len(world.cells) > VAST_MAP


@compiled
def group_spots(world: World, intel: Intel) -> None:
    for listing in range(len(intel.lists)):
        spots, last_group = intel.lists[listing], NONE
        world.cursors.search += 1
        for index in range(intel.counts[listing]):
            spot, mark = spots[index], world.marks[world.places[spots[index].cell].district]
            spot.next_in_group, spot.next_group, spot.radius = NONE, last_group, 0
            if mark.search == world.cursors.search and spots[mark.cost].region == spot.region:
                first = spots[mark.cost]
                spot.next_in_group, first.next_in_group = first.next_in_group, index
                first.radius = max(first.radius, distance(world.places, first.cell, spot.cell))
            else:
                mark.search, mark.cost, last_group = world.cursors.search, index, index
        intel.last_groups[listing] = last_group
        for query in intel.queries[listing]:
            query.cell = NONE


@inlined
def shortlist_within(world: World, intel: Intel, listing: int, cell: int, reach: int) -> int:
    """Put the spots within `reach` on `intel.shortlist`, and count them."""
    return _shortlist(world, intel, listing, cell, NONE, reach) if is_vast(world) else intel.counts[listing]


@inlined
def shortlist_nearest(world: World, intel: Intel, listing: int, cell: int, region: int) -> int:
    """The same for the three nearest in a region, or in any if that is NONE."""
    return _shortlist(world, intel, listing, cell, region, NONE) if is_vast(world) else intel.counts[listing]


@outlined
def _shortlist(world: World, intel: Intel, listing: int, cell: int, region: int, reach: int) -> int:
    """Units come in clusters, so a query goes far enough to serve any other within SLACK as well."""
    kind = 1 if reach == NONE else 0
    query, found = intel.queries[listing, kind], intel.found[listing, kind]
    is_alike = query.cell != NONE and query.region == region and query.reach == reach
    if not (is_alike and distance(world.places, cell, query.cell) <= SLACK):
        query.cell, query.region, query.reach = cell, region, reach
        radius = _third_nearest_group(world, intel, listing, cell, region) + SLACK if reach == NONE else reach
        query.count = _gather(world, intel, listing, query, radius + SLACK + ROUNDING, found)
    for place in range(query.count):
        intel.shortlist[place] = found[place]
    return query.count


@inlined
def _is_in(spot: Spot, region: int) -> bool:
    return region == NONE or spot.region == region


@compiled
def _third_nearest_group(world: World, intel: Intel, listing: int, cell: int, region: int) -> int:
    nearest = second = third = FAR
    group = intel.last_groups[listing]
    while group != NONE:
        first = intel.lists[listing, group]
        away = distance(world.places, cell, first.cell) if _is_in(first, region) else FAR
        nearest, second, third = (
            min(nearest, away),
            min(second, max(nearest, away)),
            min(third, max(second, away)),
        )
        group = first.next_group
    return third


@inlined
def _gather(world: World, intel: Intel, listing: int, query: Query, radius: int, found: Array) -> int:
    count, group = 0, intel.last_groups[listing]
    while group != NONE:
        first = intel.lists[listing, group]
        is_near = (
            _is_in(first, query.region)
            and distance(world.places, query.cell, first.cell) - first.radius <= radius
        )
        index = group if is_near else NONE
        while index != NONE:
            spot = intel.lists[listing, index]
            found[count] = index
            count += distance(world.places, query.cell, spot.cell) <= radius
            index = spot.next_in_group
        group = first.next_group
    return count
