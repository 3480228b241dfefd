"""Which seat the learner takes in each game of a batch, and whom it meets there."""

import math

import numpy as np

from .base import Array


class Rota:
    """Deals out seats and opponents in turn, so that even a few games are shared evenly among them.

    Opponents are dealt from the batch's last place to its first, and then again for each place's next game.
    That is the order in which stable-baselines3 picks the games of an evaluation.
    """

    def __init__(self, places: int, seats: int, opponents: int) -> None:
        self._places, self._seats, self._opponents = places, seats, opponents
        self._counts = np.zeros(places, np.int64)
        self._deals = 0

    def begin(self, afresh: bool) -> None:
        """Unless `afresh`, move on, so that a caller who resets before every game meets everyone too."""
        self._counts[:] = 0
        self._deals = 0 if afresh else self._deals + 1

    def take(self, places: Array) -> tuple[Array, Array]:
        """The seat and the opponent of the next game in each of these places."""
        counts = self._counts[places]
        self._counts[places] += 1
        # Two cycles that keep step would pair each opponent with one seat for ever, so one of them slips.
        period = math.lcm(self._seats, self._opponents)
        seats = places + places // period % math.gcd(self._seats, self._opponents) + counts + self._deals
        rounds = math.lcm(self._seats, self._opponents // math.gcd(self._places, self._opponents))
        dealt = counts * self._places + self._places - 1 - places
        opponents = dealt + counts // rounds + self._deals + self._deals // period
        return seats % self._seats, opponents % self._opponents
