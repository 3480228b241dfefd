"""Everything that the engine knows, as a handful of structured arrays."""

from typing import Annotated, NamedTuple

import numpy as np

from .codes import ROUTE_LENGTH, Tier
from .jit import spliced
from .records import Array, CellId, Int8, Int16, Int32, Table, UInt8, UInt16
from .rules import Rules, TerrainRules

SEATS = 4  # the ways to mirror a board
HALF_TURN = 3  # the seat that mirrors it both ways


class Link:
    """The way from a cell to its neighbour in one direction."""

    cell: CellId  # off the edge of the board, the cell itself: so a loop over neighbours needs no test
    length: Int16
    left: UInt8  # the directions of a diagonal's two side cells; for a straight step, both are its own
    right: UInt8


class Place:
    """Where a cell's centre lies, from the middle of the board."""

    south: Int32
    east: Int32
    mirrored: Annotated[Array, np.dtype((np.uint32, SEATS))]  # the cell that lies here as each seat sees it


class Cell:
    """Packed tightly, because every turn sweeps over all of them."""

    terrain: Int8
    river: bool
    transport: bool
    owner: Int8  # a side
    city: Int16

    # Worked out from the map when a game opens.
    move_cost: Int16  # in percent of clear ground; 0 where land units cannot go
    region: Int32  # cells joined by land share a number
    cover: Int16  # a defender's worth, in percent
    exits: UInt8  # a bit for each direction in which the terrain allows a step

    controller: Int8  # the owner's alliance
    changed_hands: bool  # since supply was last traced
    holder: Int8  # the alliance whose units stand here
    stack: Int8
    first_unit: Int16  # the stack is a list linked through Unit.next_in_stack, in no meaningful order

    reach: Annotated[Array, np.dtype((np.int16, len(Tier)))]  # the share of supply that gets here, of FULL
    depot: Annotated[Array, np.dtype((np.uint16, len(Tier)))]  # a depot in the network that it comes from

    watchers: Int16  # a bit for each alliance that sees this cell
    earlier_watchers: Int16  # the same, a turn ago


class City:
    cell: int
    output: int
    points: int
    objective_of: int  # a bit for each side that wins by holding all its objectives
    first_owner: int
    rank: int  # by output and name; with the other ranks, it keeps file order out of a generated map


class Side:
    alliance: UInt8
    power: float
    bonus_points: int
    rank: int  # by name
    # The seat: signs that mirror the board so that the side starts in its north-west quarter.
    south_sign: int
    east_sign: int
    seat: UInt8  # the same, as a row of `World.compass`

    cells: int
    points: int
    out: bool  # its alliance has no units left


class Unit:
    # Who it is.
    index: UInt16
    side: UInt8
    alliance: UInt8
    slot: UInt16
    rank: Int16  # within its side, by type and id

    # Where it is and what it is doing. These come first, as every tick reads them.
    alive: bool
    fought: bool  # in the latest turn
    queued: Int8
    cell: CellId
    heading: Int32  # the neighbouring cell that it is moving into
    progress: Int32
    came_from: Int32  # the cell that it last left
    retreated: bool  # and whether it left in search of a way out of contact

    # Working values that mean nothing between turns.
    direction: UInt8
    traffic: Int8
    on_course: bool  # its direction was steered this turn, and is the next step of its route
    moved: bool
    was_blocked: bool
    engaged: bool
    defending: bool
    fare: Int32
    stride: Int32
    left: CellId  # the side cells of its step
    right: CellId
    attacking: Int32
    next_in_stack: Int32
    follower: Int32
    reported_attack: Int32
    reported_defence: Int32
    claim: int
    losses: int
    intensity: float
    yields_below: float

    # Its condition.
    strength: int
    stock: int  # of supply, up to its capacity
    morale: int
    experience: int
    entrenchment: int
    ration: int  # the supply that it drew in the latest turn

    # What never changes.
    key: int  # a hash of its id: what its random draws hang on, in place of its index
    attack: float
    defence: float
    speed: float
    capacity: int
    food: float
    move_supply: float
    combat_supply: float
    sight: Int32
    drives: bool
    supplies: bool


class Task:
    """One mission in a unit's queue."""

    mission: Int32
    target: Int32
    exact: bool  # the route was dictated, not planned
    start: Int32  # the cell that the route was planned from
    length: Int32
    step: Int32  # how much of the route lies behind
    route: Annotated[Array, np.dtype((np.int32, ROUTE_LENGTH))]


class Contact:
    """An enemy unit as an alliance last saw it."""

    cell: Int32
    turn: Int32
    strength: Int32
    supply: Int32
    entrenchment: Int32


class Depot:
    """A source of supply: each city, then each unit. Joined depots form a tree whose root keeps the books."""

    parent: int
    pool: int
    demand: int
    seam: int  # a hint: a cell where it was once joined to another


class Event:
    kind: Int8
    reason: Int8
    mission: Int8
    side: Int8
    felt_by: Int8  # an alliance
    tick: Int16
    unit: Int32
    cell: Int32


class Status:
    seed: int
    turn: int
    last_turn: int
    tick: int  # 0 while orders are given, then from 1
    done: bool
    winner: int  # an alliance, or NONE in a draw
    leaders: int  # a bit for each alliance that won or shared the draw
    all_points: int  # every point that there is to be had; at least 1
    events: int
    mirrored: bool  # the map is known to look the same when turned half round
    cheapest_step: int  # the lowest move cost on the map, which bounds a route from below


class Mark:
    """A search's notes on one cell."""

    search: int  # the notes are stale unless this is the current search
    cost: int
    parent: CellId
    closed: bool
    queued: bool


class HeapEntry:
    priority: int
    value: int


class Cursors:
    search: int
    heap_size: int
    head: int
    tail: int


class World(NamedTuple):
    """One game."""

    rules: Rules
    terrains: Table[TerrainRules]
    links: Table[Link]  # [cell, direction]
    compass: (
        Array  # [seat, n]: the order in which a seat tries directions, so that mirrored armies play alike
    )
    places: Table[Place]
    step_costs: Array  # [cell, direction]: a step's length, stretched by the ground that it enters
    city_costs: Array  # [city, cell]: the cost of the best route to the city; empty on large maps

    status: Status
    cells: Table[Cell]
    cities: Table[City]
    sides: Table[Side]
    units: Table[Unit]
    tasks: Table[Task]  # [unit, place in its queue]
    depots: Table[Depot]
    known_owners: Array  # [alliance, cell]
    contacts: Table[Contact]  # [alliance, unit]
    events: Table[Event]

    cursors: Cursors
    marks: Table[Mark]
    heap: Table[HeapEntry]
    picks: Array  # a short-lived list of cells or units, unsigned


class Worlds(NamedTuple):
    """Many games of one scenario: the arrays of `World`, with a leading axis where games differ."""

    rules: Array
    terrains: Array
    links: Array
    compass: Array
    places: Array
    step_costs: Array  # this and the next: one for all games, if they share a map
    city_costs: Array

    status: Array
    cells: Array
    cities: Array
    sides: Array
    units: Array
    tasks: Array
    depots: Array
    known_owners: Array
    contacts: Array
    events: Array

    # Scratch space: each thread brings its own.
    cursors: Array
    marks: Array
    heap: Array
    picks: Array


@spliced
def world_at(worlds: Worlds, game: int) -> World:
    return World(
        worlds.rules[0],
        worlds.terrains,
        worlds.links,
        worlds.compass,
        worlds.places,
        worlds.step_costs[min(game, len(worlds.step_costs) - 1)],
        worlds.city_costs[min(game, len(worlds.city_costs) - 1)],
        worlds.status[game],
        worlds.cells[game],
        worlds.cities[game],
        worlds.sides[game],
        worlds.units[game],
        worlds.tasks[game],
        worlds.depots[game],
        worlds.known_owners[game],
        worlds.contacts[game],
        worlds.events[game],
        worlds.cursors[0],
        worlds.marks,
        worlds.heap,
        worlds.picks,
    )
