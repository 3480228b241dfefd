"""Games on round numbers of their own, so that tuning the defaults changes no rule's test."""

from supplyline import Game
from tests.boards import scenario, unit

RULES = {
    "fog": True, "supply": False, "ticks": 8, "stack_limit": 5, "transport_cost": 0.5, "river_cost": 1.0,
    "unsupplied_speed": 0.5, "loss_rate": 8.0, "max_odds": 5.0, "luck": 0.0, "drive_intensity": 2.0,
    "flank_bonus": 0.25, "trapped_losses": 2.0, "river_defence": 1.5, "city_defence": 1.25,
    "entrenchment_bonus": 1.0, "experience_bonus": 0.5, "morale_weight": 0.5, "unsupplied_power": 0.25,
    "morale_per_loss": 1.0, "entrenchment_per_loss": 1.0, "experience_gain": 4.0, "entrench_rate": 40.0,
    "break_morale": 20.0, "push_morale": 25.0, "morale_recovery": 5.0, "rest_morale": 5.0,
    "rest_strength": 2.0, "hq_morale": 4.0, "supply_range": 10.0, "hq_range": 4.0, "draw_limit": 50.0,
    "low_supply": 50.0, "attrition_strength": 10.0, "attrition_morale": 10.0, "city_sight": 1,
    "contact_memory": 3, "cell_points": 1, "home_front": False, "special_choices": True, "army_scale": 2.0,
    "reserve_bonus": 0.5, "sea_intensity": 2.0, "strike_loss": 2.0, "strike_morale": 10.0,
    "strike_entrenchment": 20.0, "flak_loss": 1.0, "ferry_factor": 2.0, "strategic_speed": 8.0,
    "strategic_supply": 0.25, "lift": 1, "lift_range": 3.0, "landing_range": 6.0, "prepare_rate": 50.0,
    "unprepared_power": 0.5, "assault_resistance": 0.0, "assault_loss": 10.0, "coastal_rate": 50.0,
    "coastal_bonus": 1.0, "leader_range": 2.0, "leader_supply": 50.0, "rally_morale": 20.0,
    "offensive_bonus": 0.5, "offensive_turns": 2, "recruit_experience": 10.0, "recruit_morale": 70.0,
    "replacement_limit": 20.0, "research_cost": 10.0, "research_turns": 2, "research_levels": 2,
    "research_bonus": 0.5, "sway_cost": 10.0, "sway_gain": 20.0, "war_cost": 15.0, "peace_cost": 5.0,
    "offer_turns": 2, "detour": 3.0, "fit_strength": 25.0, "zone_range": 1, "zone_cost": 2.0, "swathe": 1,
    "pocket_cells": 60, "pinning_odds": 0.25, "success_weight": 0.5, "rout_risk": 0.2, "centre_supply": 60.0,
    "repair_rate": 25.0, "isolation_morale": 8.0, "hold_turns": 2, "reserve_turns": 2,
}  # fmt: skip
TERRAIN = {
    "clear": {"move_cost": 1.0, "defence": 1.0},
    "forest": {"move_cost": 1.5, "defence": 1.25},
    "hills": {"move_cost": 2.0, "defence": 1.5},
    "mountains": {"move_cost": 3.0, "defence": 2.0},
    "swamp": {"move_cost": 2.5, "defence": 1.25},
    "desert": {"move_cost": 1.25, "defence": 0.8},
}


LEVELS = ("land", "sea", "air", "submerged")


def _type(speed, attack, capacity=100.0, **more):
    """Every type defends at 10 against every level."""
    costs = {"food": 5.0, "move_supply": 2.0, "combat_supply": 8.0, "cost": 50.0, "build_turns": 2}
    values = {"attack": dict.fromkeys(LEVELS, 0.0) | attack, "defence": dict.fromkeys(LEVELS, 10.0)}
    return {"speed": speed, "sight": 2, "capacity": capacity, **costs, **values, **more}


UNIT_TYPES = {
    "infantry": _type(1.0, {"land": 10.0}),
    "mechanized": _type(2.0, {"land": 10.0}),
    "armor": _type(4.0, {"land": 20.0}),
    "hq": _type(2.0, {"land": 1.0}, capacity=500.0),
    "airborne": _type(1.0, {"land": 10.0}, range=4.0),
    "air_fleet": _type(1.0, dict.fromkeys(LEVELS, 10.0), range=4.0, sight=1),
    "task_force": _type(4.0, {"land": 10.0, "sea": 10.0, "submerged": 10.0}),
    "submarine": _type(4.0, {"sea": 10.0}),
    "convoy": _type(4.0, {}, cargo=100.0, food=0.0, move_supply=0.0),
}
NUMBERS = {"rules": RULES, "terrain": TERRAIN, "unit_types": UNIT_TYPES}
THREE_SIDES = ("red", "blue", "green")


def _recruiter(side):
    def recruit(id, at, type="infantry", **condition):
        return unit(id, side, at, type, **{"morale": 100, "experience": 0} | condition)

    return recruit


red, blue, green = map(_recruiter, THREE_SIDES)


def board(
    terrain,
    *units,
    cities=(),
    sides=("red", "blue"),
    nations=(),
    turns=40,
    rules=None,
    overrides=None,
    **layers,
):
    """Supply is off and land is nobody's unless the test says otherwise.

    With no blue unit given, one waits on an island added to the east, so that the game goes on.
    """
    rows = terrain.split()
    layers.setdefault("owner", " ".join("." * len(row) for row in rows))
    if all(entry.get("side") != "blue" for entry in units):
        units = (*units, blue("bystander", (0, len(rows[0]) + 1)))
        terrain = " ".join(row + "#." for row in rows)
        layers = {key: " ".join(row + ".." for row in grid.split()) for key, grid in layers.items()}
    numbers = NUMBERS | {"rules": RULES | (rules or {})} | (overrides or {})
    return scenario(
        terrain, units, cities=cities, sides=sides, nations=nations, turns=turns, overrides=numbers, **layers
    )


def start(*args, seed=0, **kwargs):
    return Game(board(*args, **kwargs), seed)


def play(game, *orders, turns=1):
    """Give each order for its unit's side, let the turns run, and return all their events."""
    by_side = {}
    for order in orders:
        side = order.unit if order.unit in game.scenario.sides else game.unit(order.unit).side
        by_side.setdefault(side, []).append(order)
    events = game.resolve(by_side)
    for _ in range(turns - 1):
        events = events + game.resolve()
    return events


def lost(game, unit):
    return 100 - game.unit(unit).strength


def seen(game, side="red"):
    """The ids of the enemies in sight now."""
    return {contact.id for contact in game.view(side).contacts if contact.age == 0}


def reasons(events, kind, unit=None):
    return [event.reason for event in only(events, kind, unit)]


def only(events, kind, unit=None):
    return [event for event in events if event.kind == kind and unit in (None, event.unit)]


def trail(events, unit):
    return [event.cell for event in only(events, "moved", unit)]


def missions(game, unit):
    return [order.mission for order in game.unit(unit).missions]
