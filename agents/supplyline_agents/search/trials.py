"""Trying out plans against a mixture of opponents."""

import numpy as np

from supplyline import Choice, ChoiceFeature, View, split_rows
from supplyline.internal import Rollouts

from ..base import Array
from ..scripted.defender import Defender
from ..scripted.encircler import Encircler
from ..scripted.greedy import Greedy
from .evaluation import Evaluator

OPPONENT_MODELS = (Greedy, Encircler, Defender)  # the samples take them in turn


class Trials:
    """Plays one side's plans, each a choice for every slot, and counts the simulations that are `left`."""

    def __init__(self, view: View, rollouts: Rollouts, depth: int, simulations: int) -> None:
        self.samples = rollouts.count
        self.simulations = self.left = simulations
        self._rollouts, self._depth = rollouts, depth
        self._side = view.sides.index(view.side)
        self._evaluate = Evaluator(rollouts.worlds, self._side)
        self._actions = _modelled_actions(rollouts)

    def in_every_sample(self, plans: Array) -> Array:
        return self.play(plans, np.tile(np.arange(self.samples), (len(plans), 1)))

    def play(self, plans: Array, samples: Array) -> Array:
        """The value of each plan in each sample in its row of `samples`."""
        actions = self._actions[samples.ravel()]
        actions[:, self._side] = plans.repeat(samples.shape[1], axis=0)
        self.left -= samples.size
        values = self._rollouts.play(samples.ravel(), actions, self._depth, self._evaluate)
        return values.reshape(samples.shape)


def _modelled_actions(rollouts: Rollouts) -> Array:
    """What every side does in each sample, judging by what it would see there."""
    observations = rollouts.observations._asdict()
    actions = np.zeros(observations["legal"].shape[:-1], np.int64)
    for first, model in enumerate(OPPONENT_MODELS[: rollouts.count]):
        own = slice(first, None, len(OPPONENT_MODELS))
        seats = {key: np.concatenate(array[own]) for key, array in observations.items()}
        actions[own] = model().act_batch(seats).reshape(actions[own].shape)
    _drop_long_journeys(actions[..., : observations["alive"].shape[-1]], observations["units"])
    return actions


def _drop_long_journeys(choices: Array, rows: Array) -> None:
    """Finding routes across continents would take most of every simulation, and change little in it."""
    turns = split_rows(rows)[1][..., : choices.shape[-1], :, ChoiceFeature.TURNS]
    is_off_the_scale = np.take_along_axis(turns, choices[..., None], axis=-1)[..., 0] == 1
    choices[is_off_the_scale] = Choice.CARRY_ON
