"""Narrowing a list down to the spots near a cell, so that a unit's choices cost no more in a larger army.

A shortlist may hold more than was asked for, and on any but a vast map it is the whole list.
"""

from ..engine.board import distance
from ..engine.codes import FAR, NONE, VAST_MAP
from ..engine.jit import compiled, inlined
from ..engine.state import World
from .intel import Intel, Spot

ROUNDING = 4  # more than the error in two distances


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


@inlined
def shortlist_within(world: World, intel: Intel, listing: int, cell: int, reach: int) -> int:
    """Put the spots within `reach` on `intel.shortlist`, and count them."""
    return _gather(world, intel, listing, cell, NONE, reach) if is_vast(world) else intel.counts[listing]


@inlined
def shortlist_nearest(world: World, intel: Intel, listing: int, cell: int, region: int) -> int:
    """The same for the three nearest in a region, or in any if that is NONE."""
    if not is_vast(world):
        return intel.counts[listing]
    return _gather(
        world, intel, listing, cell, region, _third_nearest_group(world, intel, listing, cell, region)
    )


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


@compiled
def _gather(world: World, intel: Intel, listing: int, cell: int, region: int, reach: int) -> int:
    count, group = 0, intel.last_groups[listing]
    while group != NONE:
        first = intel.lists[listing, group]
        is_near = (
            _is_in(first, region)
            and distance(world.places, cell, first.cell) - first.radius <= reach + ROUNDING
        )
        index = group if is_near else NONE
        while index != NONE:
            intel.shortlist[count] = index
            count += 1
            index = intel.lists[listing, index].next_in_group
        group = first.next_group
    return count
