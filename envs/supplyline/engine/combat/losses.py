"""Losses are noted against units as each fight is reckoned, and then all fall together."""

from ..codes import FULL, Reason
from ..jit import compiled, inlined
from ..state import Unit, World
from ..state.rng import Draw, draw_for_turn
from ..units.condition import cargo_room, points, spend
from ..units.stacks import disband


@inlined
def odds_of(world: World, attack: float, defence: float) -> float:
    return min(attack / max(defence, 1), world.rules.max_odds)


@inlined
def against(world: World, odds: float) -> float:
    """The danger to those who attack at these odds."""
    return 1.0 / max(odds, 1.0 / world.rules.max_odds)


@inlined
def success_at(odds: float) -> float:
    """The attackers' share of the honours. The rest is the defenders'."""
    return odds / (1.0 + odds)


@inlined
def expose(world: World, unit: Unit, intensity: float, loss: float, success: float) -> None:
    """Note a loss of strength, give or take luck.

    `intensity` scales the supply that it spends, and `success`, from 0 to 1, what it learns.
    """
    luck = 1.0 + world.rules.luck * (2.0 * draw_for_turn(world.status, unit.key, Draw.LUCK) - 1.0)
    unit.losses += points(loss * luck)
    unit.intensity, unit.success = max(unit.intensity, intensity), max(unit.success, success)


@compiled
def take_losses(world: World, parts: int) -> None:
    """Apply all that is noted, for fighting that counts as one of so many `parts` of a turn."""
    for unit in world.units:
        if unit.intensity > 0:
            _suffer(world, unit, parts)


@inlined
def _suffer(world: World, unit: Unit, parts: int) -> None:
    rules, shock = world.rules, int(unit.shock)
    unit.fought = True
    unit.strength -= unit.losses
    morale = unit.losses * rules.morale_per_loss + shock * rules.strike_morale
    entrenchment = unit.losses * rules.entrenchment_per_loss + shock * rules.strike_entrenchment
    unit.morale = max(0, unit.morale - int(morale))
    unit.entrenchment = max(0, unit.entrenchment - int(entrenchment))
    merit = 1.0 + rules.success_weight * (2.0 * unit.success - 1.0)
    lessons = rules.experience_gain * merit * min(unit.intensity, 1.0) / parts
    unit.experience = min(FULL, unit.experience + points(lessons))
    spend(rules, unit, unit.combat_supply * unit.intensity / parts)
    if unit.cargo > 0:
        unit.cargo += min(0, cargo_room(unit))
    unit.losses, unit.shock, unit.intensity, unit.success = 0, 0, 0.0, 0.0
    if unit.strength <= 0:
        disband(world, unit, Reason.LOSSES)
