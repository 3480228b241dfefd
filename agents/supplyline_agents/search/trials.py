"""Trying out plans against a mixture of opponents."""

import numpy as np

from supplyline import Choice, ChoiceFeature, View, split_rows
from supplyline.internal import Futures

from ..base import Array
from ..scripted.defender import Defender
from ..scripted.encircler import Encircler
from ..scripted.greedy import Greedy
from .evaluation import Appraiser

OPPONENT_MODELS = (Greedy, Encircler, Defender)  # the futures take them in turn


class Trials:
    """Plays one side's plans, each a choice for every slot, and counts the simulations that are `left`."""

    def __init__(self, view: View, futures: Futures, depth: int, simulations: int) -> None:
        self.futures = futures.count
        self.simulations = self.left = simulations
        self._futures, self._depth = futures, depth
        self._side = view.sides.index(view.side)
        self._appraise = Appraiser(futures.worlds, self._side)
        self._actions = _modelled_actions(futures)

    def in_every_future(self, plans: Array) -> Array:
        return self.play(plans, np.tile(np.arange(self.futures), (len(plans), 1)))

    def play(self, plans: Array, futures: Array) -> Array:
        """The value of each plan in each future in its row of `futures`."""
        actions = self._actions[futures.ravel()]
        actions[:, self._side] = plans.repeat(futures.shape[1], axis=0)
        self.left -= futures.size
        values = self._futures.play(futures.ravel(), actions, self._depth, self._appraise)
        return values.reshape(futures.shape)


def _modelled_actions(futures: Futures) -> Array:
    """What every side does in each future, judging by what it would see there."""
    observations = futures.observations._asdict()
    actions = np.zeros(observations["legal"].shape[:-1], np.int64)
    for first, model in enumerate(OPPONENT_MODELS[: futures.count]):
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
