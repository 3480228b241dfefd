"""The verdict again, with an agent that was trained for each side."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..runner import GameRecord, Runner
from ..scores import Score
from ..statistics.verdicts import shared_confidence
from .judging import Judgement, judge, tallies
from .plan import Lineup, Overrides, Plan
from .tally import Tally, changes_between

EXPLOIT_GAMES = 400  # for each side, without --games


class Specialist(NamedTuple):
    """An agent that was trained on one side. `start` says what it began as."""

    side: str
    run: Path
    checkpoint: Path
    start: str
    steps: int
    seconds: float


class Exploit(NamedTuple):
    """The same fixtures twice: `before` as the scripts play them, and `after` with a specialist's side."""

    specialist: Specialist
    agent: str
    alliance: int
    before: Tally
    after: Tally

    @property
    def scripted(self) -> Score:
        return self.before.scores()[self.alliance]

    @property
    def learned(self) -> Score:
        return self.after.scores()[self.alliance]

    @property
    def gain(self) -> Score:
        """Its interval is widened for the number of sides, since each is a chance of a false finding."""
        confidence = shared_confidence(len(self.before.scenario.sides))
        return changes_between(self.before, self.after, confidence)[self.alliance]

    def turned_games(self) -> list[GameRecord]:
        """Those that the specialist won, and the script in its place did not."""
        side = self.before.scenario.side_index(self.specialist.side)
        return [
            new
            for old, new in zip(self.before.records, self.after.records, strict=True)
            if not (old.faults or new.faults) and old.scores[side] < new.scores[side] == 1
        ]


class Recheck(NamedTuple):
    """`judgement` is of the specialists against each other. There is an exploit's test for each side."""

    judgement: Judgement
    exploits: list[Exploit]


def recheck(runner: Runner, plan: Plan, overrides: Overrides, specialists: Sequence[Specialist]) -> Recheck:
    """`specialists` are in the order of the sides."""

    def play(lineups: Sequence[Lineup]) -> Tally:
        games = plan.games or min(EXPLOIT_GAMES, plan.most_games)
        return next(tallies(runner, plan, lineups, overrides, plan.seed, [games]))

    agents = tuple(runner.admit(f"learned/{each.run.name}", each.checkpoint) for each in specialists)
    before, exploits = play(plan.lineups), []
    for seat, (specialist, agent) in enumerate(zip(specialists, agents, strict=True)):
        after = play([(*lineup[:seat], agent, *lineup[seat + 1 :]) for lineup in plan.lineups])
        alliance = plan.scenario.alliance_index(specialist.side)
        exploits.append(Exploit(specialist, agent, alliance, before, after))
    return Recheck(judge(runner, plan, overrides, [agents]), exploits)
