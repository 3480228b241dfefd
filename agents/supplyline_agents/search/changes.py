"""The changes to a plan that are worth trying. Like a plan, a change has an entry for each slot."""

import numpy as np

from supplyline import Choice, ChoiceFeature, View, split_rows
from supplyline.internal import TURNS_SCALE, Rollouts

from ..base import Array

KEEP = -1  # in a change: the slot keeps the plan's choice
GATHERING_TURNS = 2.5  # from how far a unit joins in a concerted attack
CONCERTED_SHARE = 0.25  # of the changes, at most
QUIET = 0.2  # how likely a unit far from the enemy is to be sampled, as THREAT adds up to 1 for the others

_ATTACKS = [*range(Choice.OBJECTIVE, Choice.HOME), *range(Choice.CONTACT, Choice.CUT)]


def changed(plan: Array, changes: Array) -> Array:
    return np.where(changes == KEEP, plan, changes)


def list_changes(view: View, rollouts: Rollouts, plan: Array, most: int, rng: np.random.Generator) -> Array:
    """The strategic slots are left alone: they pay off too late for a simulation to tell."""
    side, units = view.sides.index(view.side), len(view.observation["alive"])
    legal = (view.observation["legal"] > 0) & rollouts.observations.legal[:, side].all(axis=0)
    legal[units:] = False
    features = split_rows(view.observation["units"])[1]
    in_reach = features[..., ChoiceFeature.TURNS] * TURNS_SCALE <= GATHERING_TURNS
    attacks = _concerted_attacks(legal & in_reach, rollouts.candidates["target"][0, side])
    attacks = rng.permutation(attacks)[: int(CONCERTED_SHARE * most)]
    others = legal & (np.arange(legal.shape[1]) != plan[:, None])
    urgency = QUIET + features[..., ChoiceFeature.THREAT].max(axis=1).astype(float)
    return np.concatenate([attacks, _single_changes(others, urgency, most - len(attacks), rng)])


def _concerted_attacks(is_open: Array, targets: Array) -> Array:
    """All the units that can go for a city or an enemy do so together, which may pay where one would not."""
    slots, kinds = np.nonzero(is_open[:, _ATTACKS])
    choices = np.take(_ATTACKS, kinds)
    cells, attack = np.unique(targets[slots, choices], return_inverse=True)
    changes = np.full((len(cells), len(is_open)), KEEP)
    changes[attack, slots] = choices
    return changes[(changes != KEEP).sum(axis=1) > 1]


def _single_changes(is_open: Array, urgency: Array, most: int, rng: np.random.Generator) -> Array:
    """Each open choice of each unit, or if there are too many a sample that favours the urgent units."""
    slots, choices = np.nonzero(is_open)
    if len(slots) > most:
        sample = rng.choice(len(slots), most, replace=False, p=urgency[slots] / urgency[slots].sum())
        slots, choices = slots[sample], choices[sample]
    changes = np.full((len(slots), len(is_open)), KEEP)
    changes[np.arange(len(slots)), slots] = choices
    return changes
