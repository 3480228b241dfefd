"""How far a unit goes in a turn under each movement rule, and what else a rule wants to know of it."""

import math
from typing import Any

from ...engine.codes import MOST_ROUNDS, NONE, POINT, Facing
from ...engine.movement.range_limit import rounds_among
from ..format.schema import ScenarioSpec, UnitSpec


def gait_of(spec: ScenarioSpec, unit: UnitSpec) -> dict[str, Any]:
    """The fields of the unit's record that movement rules go by."""
    rules, kind = spec.rules, spec.unit_types[unit.type]
    initiative = _mean_speed(unit) if unit.shapes else kind.speed * rules.initiative_per_speed
    return {
        "speed": _speed_of(spec, unit),
        "initiative": min(round(initiative * POINT), 2**30),
        "weight": _weight_of(unit),
        "crew": unit.crew,
        "is_light": rules.movement == "initiative" and bulk_of(spec, unit) < 1,
    }


def facing_of(spec: ScenarioSpec, unit: UnitSpec) -> int:
    return Facing[unit.facing] if spec.rules.movement == "strength" else NONE


def bulk_of(spec: ScenarioSpec, unit: UnitSpec) -> float:
    """The factor that a pod's weight puts on its combat values."""
    return _weight_of(unit) / spec.rules.pod_weight if unit.shapes else 1.0


def most_rounds(spec: ScenarioSpec) -> int:
    rules = spec.rules
    if rules.movement == "range_limit":
        return rounds_among(len(spec.map.territories), rules.ticks)
    if rules.movement in ("first_come", "initiative"):
        return max(rules.ticks, *(math.ceil(_speed_of(spec, unit)) for unit in spec.units))
    return int(rules.ticks)


def _speed_of(spec: ScenarioSpec, unit: UnitSpec) -> float:
    rules = spec.rules
    speed = _tiles_of(rules, unit) if unit.shapes else spec.unit_types[unit.type].speed
    if rules.movement == "first_come" and unit.movement_points is not None:
        return unit.movement_points
    if rules.movement == "timed" or speed == 0:
        return speed
    if rules.movement == "first_come":
        return max(rules.movement_points, math.ceil(speed) if rules.points_from_speed else 0)
    if rules.movement == "range_limit":
        return rules.ticks if rules.range_limit is None else min(max(rules.range_limit, 1), MOST_ROUNDS)
    return _whole_tiles(speed) if rules.movement == "initiative" else rules.sail_steps


def _tiles_of(rules: Any, pod: UnitSpec) -> int:
    lightness = math.sqrt(rules.pod_weight_constant / _weight_of(pod))
    return _whole_tiles(lightness * _mean_speed(pod) / rules.pod_speed_constant)


def _whole_tiles(tiles: float) -> int:
    return max(1, math.floor(min(tiles, MOST_ROUNDS) + 0.5))


def _weight_of(unit: UnitSpec) -> float:
    return math.fsum(shape.size for shape in unit.shapes) if unit.shapes else unit.weight


def _mean_speed(pod: UnitSpec) -> float:
    return math.fsum(shape.speed for shape in pod.shapes) / len(pod.shapes)
