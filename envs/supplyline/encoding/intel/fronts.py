"""How our cities lie: which share a railway, which have shipping, and how far each is from the enemy."""

from ...engine.codes import CELL, FAR, NONE
from ...engine.jit import compiled, inlined
from ...engine.map.board import distance
from ...engine.operations.shipping import can_lift_from, flood_rails, lift_of, rail_distance
from ...engine.state import World
from ...engine.units.harbours import harbour_of
from .notes import Intel, Listing, Spot

OVERSEAS = 3000 * CELL  # added where no enemy can be reached on foot, and again if there is no port either


@compiled
def survey_homes(world: World, intel: Intel) -> None:
    homes = intel.lists[Listing.HOMES][: intel.counts[Listing.HOMES]]
    for spot in homes:
        spot.railway = NONE
        spot.lift = _lift_at(world, intel, spot.cell)
        _measure(world, intel, spot)
    for index in range(len(homes)):
        if homes[index].railway == NONE:
            flood_rails(world, int(homes[index].cell), NONE)
            for spot in homes:
                spot.railway = index if rail_distance(world, spot.cell) < FAR else spot.railway


@inlined
def _lift_at(world: World, intel: Intel, city: int) -> int:
    lift, harbour = 0, harbour_of(world, city)
    for spot in intel.lists[Listing.CONVOYS][: intel.counts[Listing.CONVOYS] if harbour != NONE else 0]:
        if can_lift_from(world, spot.cell, harbour):
            lift = max(lift, lift_of(world.rules, world.units[spot.unit]))
    return lift


@inlined
def _measure(world: World, intel: Intel, home: Spot) -> None:
    direct = overland = OVERSEAS
    for listing in (Listing.OBJECTIVES.value, Listing.CONTACTS.value):
        for spot in intel.lists[listing][: intel.counts[listing]]:
            away = distance(world.places, home.cell, spot.cell)
            direct = min(direct, away)
            overland = min(overland, away if spot.region == home.region else OVERSEAS)
    stranded = direct + (OVERSEAS if harbour_of(world, home.cell) != NONE else 2 * OVERSEAS)
    home.to_enemy, home.to_front = direct, overland if overland < OVERSEAS else stranded
