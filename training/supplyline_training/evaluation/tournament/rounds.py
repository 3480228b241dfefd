"""Playing a tournament's games."""

from typing import NamedTuple

import numpy as np

from ..runner import GameRecord, Runner
from ..runner.play.records import DRAW, LOSS, WIN
from ..statistics.sequential import Decision, Trial, is_better, sample_means
from .plan import Pair, TournamentPlan

LEAST_ROUND = 16  # samples
ROUND_GROWTH = 4  # a round adds at least one part in this many, so at most that much is played in vain


class Meeting(NamedTuple):
    """A game, as a result between the two agents of a pair."""

    pair: Pair
    seating: tuple[int, ...]
    game: GameRecord

    def has_forfeited(self, agent: int) -> bool:
        return any(self.seating[fault.side] == agent for fault in self.game.faults)

    def score_of(self, agent: int) -> float:
        """An agent does as well as its best side, unless any of them forfeits. Two forfeits are a draw."""
        own, other = self._best_score(agent), self._best_score(sum(self.pair) - agent)
        return DRAW if own == other else WIN if own > other else LOSS

    def _best_score(self, agent: int) -> float:
        scores = [
            score for seated, score in zip(self.seating, self.game.scores, strict=True) if seated == agent
        ]
        return LOSS - 1 if self.has_forfeited(agent) else max(scores)


def play_all(runner: Runner, plan: TournamentPlan) -> list[Meeting]:
    return _play(runner, plan, plan.pairs, range(plan.samples))


def play_until_decided(runner: Runner, plan: TournamentPlan) -> tuple[list[Meeting], dict[Pair, Trial]]:
    """Is the first agent better than each of the others? The rounds' sizes are fixed, so reruns agree."""
    meetings: list[Meeting] = []
    trials: dict[Pair, Trial] = {}
    open_pairs, played = plan.pairs, 0
    while open_pairs and played < plan.samples:
        samples = range(played, min(played + max(LEAST_ROUND, played // ROUND_GROWTH), plan.samples))
        meetings += _play(runner, plan, open_pairs, samples)
        for pair in open_pairs:
            trials[pair] = _trial(plan, [each for each in meetings if each.pair == pair])
        open_pairs = [pair for pair in open_pairs if trials[pair].decision == Decision.UNDECIDED]
        played = samples.stop
    return meetings, trials


def _play(runner: Runner, plan: TournamentPlan, pairs: list[Pair], samples: range) -> list[Meeting]:
    bookings = [booking for pair in pairs for booking in plan.bookings(pair, samples)]
    games = runner.play(booking.fixture for booking in bookings)
    repeated = (booking for booking in bookings for _ in range(runner.settings.series))
    return [
        Meeting(booking.pair, booking.seating, game) for booking, game in zip(repeated, games, strict=True)
    ]


def _trial(plan: TournamentPlan, meetings: list[Meeting]) -> Trial:
    """A sample that was cut short is left out, since it would favour whoever had the better seat."""
    assert plan.sequential is not None
    whole = meetings[: len(meetings) - len(meetings) % plan.games_in_a_sample]
    scores, samples = [each.score_of(each.pair[0]) for each in whole], [each.game.sample for each in whole]
    means = sample_means(np.array(scores), np.array(samples)) if whole else np.zeros(0)
    return is_better(means, plan.sequential.margin_elo, plan.sequential.error_rate)
