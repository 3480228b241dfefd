"""What a position is worth, where a look-ahead stops short of the end of the game.

Values are in shares of all the points on the map.
"""

import numpy as np

from supplyline.internal import CELL, FULL, NONE, POINT, Level, Worlds

from ..base import Array

VICTORY = 1.0
OBJECTIVES = 1.0  # all of a side's together
CAPITAL = 0.5
ARMY = 0.6  # a fit army of the average size
DEPOTS = 0.3  # all the supply that cities produce
LASTING = 12  # with fewer turns left than this, armies and depots have less time to pay off

PROSPECTS = 0.5  # the share of a city's worth that goes by who can take it, and not by who has it
SETTLING = 4  # with fewer turns left than this, that share dwindles
PULL = 0.6  # what is left of a unit's hold on a city, for each turn that it is away
POSSESSION = 0.3  # the hold of a city's owner, as a share of an average unit's
SUPPLY_TURNS = 4  # how far ahead a unit's stock is reckoned
SUPPLY_FLOOR = 0.35  # the share of its worth that a unit keeps with nothing to eat
WELL_SUPPLIED = 0.7
MORALE_SHARE = 0.3
DUG_IN = 0.5  # added to the hold of a unit that is fully entrenched


class Evaluator:
    """Values the games that follow from the first of `start`, for one side's alliance."""

    def __init__(self, start: Worlds, side: int) -> None:
        units, sides = start.units[0], start.sides[0]
        alliances = np.arange(start.known_owners.shape[1])
        self._alliance = int(sides["alliance"][side])
        self._alliances = alliances[:, None]
        # An alliance counts against the mean of the others, as in the environments' rewards.
        self._stakes = np.where(alliances == self._alliance, 1.0, -1 / (len(alliances) - 1))
        self._point_stakes = self._stakes[sides["alliance"]] / start.status["all_points"][0]
        self._members = (units["alliance"] == self._alliances).astype(np.float32)
        self._might = _might(units)
        self._unit_stakes = self._stakes @ self._members * ARMY * len(alliances) / units["alive"].sum()
        self._takes_cities = (units["level"] == Level.LAND) | (units["facing"] != NONE)
        self._fading = (np.log(PULL) / CELL / np.maximum(units["speed"], 0.01)).astype(np.float32)
        cities = start.cities[0]
        self._points = cities["points"] / start.status["all_points"][0]
        self._depots = DEPOTS * cities["output"] / max(1, cities["output"].sum()) * start.rules["supply"][0]
        self._prizes = _prizes(cities, sides, len(alliances))

    def __call__(self, worlds: Worlds, count: int) -> Array:
        status, units = worlds.status[:count], worlds.units[:count]
        turns_left = np.where(status["done"], 0, status["last_turn"] - status["turn"])
        lasting = np.minimum(turns_left / LASTING, 1)
        force = self._might * _fitness(units, bool(worlds.rules["supply"][0]))
        points = worlds.sides["points"][:count] @ self._point_stakes
        armies = lasting * (force @ self._unit_stakes)
        return points + armies + self._cities(worlds, force, turns_left, lasting) + self._outcome(status)

    def _cities(self, worlds: Worlds, force: Array, turns_left: Array, lasting: Array) -> Array:
        """What cities are worth beyond the points that they give today."""
        controllers = worlds.cells["controller"][: len(force), worlds.cities["cell"][0]]
        held = controllers[:, None, :] == self._alliances
        holds = self._holds(worlds, force)
        chances = (holds + POSSESSION * held) / (holds.sum(axis=1, keepdims=True) + POSSESSION)
        shift = PROSPECTS * np.minimum(turns_left / SETTLING, 1)[:, None, None] * (chances - held)
        extra = self._prizes + lasting[:, None, None] * self._depots
        return (held * extra + shift * (extra + self._points)).sum(axis=2) @ self._stakes

    def _holds(self, worlds: Worlds, force: Array) -> Array:
        """The force that each alliance can bring to each city, the sooner the better."""
        units = worlds.units[: len(force)]
        weight = force * self._takes_cities * (1 + DUG_IN * units["entrenchment"] / FULL)
        nearness = np.exp(_costs_to_cities(worlds, units["cell"]) * self._fading[:, None])
        return (self._members * weight[:, None, :].astype(np.float32)) @ nearness

    def _outcome(self, status: Array) -> Array:
        leads = status["leaders"] >> self._alliance & 1
        return VICTORY * status["done"] * np.where(leads, status["winner"] != NONE, -1)


def _might(units: Array) -> Array:
    """As a multiple of the average. An HQ or a convoy is worth more than its weapons."""
    might = (units["attack"].max(axis=-1) + units["defence"].max(axis=-1)) * units["power"]
    return np.maximum(might / (might[units["alive"]].mean() or 1), 0.5)


def _fitness(units: Array, needs_supply: bool) -> Array:
    fitness = units["alive"] * units["strength"] / FULL * (1 - MORALE_SHARE * (1 - units["morale"] / FULL))
    if not needs_supply:
        return fitness
    stock = units["stock"] + SUPPLY_TURNS * (units["ration"] - units["food"] * POINT)
    fed = np.clip(stock / np.maximum(WELL_SUPPLIED * units["capacity"], 1), 0, 1)
    return fitness * (SUPPLY_FLOOR + (1 - SUPPLY_FLOOR) * fed)


def _prizes(cities: Array, sides: Array, alliances: int) -> Array:
    """What each city is worth to each alliance, as an objective or a capital."""
    prizes = np.zeros((alliances, len(cities)))
    for index, side in enumerate(sides):
        wanted = cities["objective_of"] >> index & 1
        prizes[side["alliance"]] += OBJECTIVES * wanted / max(1, wanted.sum())
        if side["capital"] != NONE and not side["out"]:
            prizes[side["alliance"], side["capital"]] += CAPITAL
    return prizes


def _costs_to_cities(worlds: Worlds, cells: Array) -> Array:
    """From each of `cells` to each city: by distance fields, or on a map without them in a straight line."""
    if worlds.city_costs.size:
        return worlds.city_costs[0, cells, : worlds.cities.shape[1]].astype(np.float32)
    here, there = worlds.places[cells], worlds.places[worlds.cities["cell"][0]]
    return np.sqrt(sum((here[axis][..., None] - there[axis]).astype(np.float32) ** 2 for axis in "xyz"))
