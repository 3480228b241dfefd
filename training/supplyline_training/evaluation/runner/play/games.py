"""Playing games to their ends. Every match, with a ledger or without, is played here.

A game depends on its scenario, seed, agents and seats, and never on the games played beside it.
"""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence

from supplyline import Scenario
from supplyline_agents import AgentError, Result
from supplyline_agents.internal import agent_seed, secret_of

from .boards import Boards, Turn
from .moves import as_text, packed
from .records import DRAW, LOSS, WIN, Fault, Outcome
from .seats import Seats


def check_lineup(scenario: Scenario, agents: Sequence[object]) -> None:
    if len(agents) != len(scenario.sides):
        needed = f"{len(scenario.sides)} agents, one for each of {', '.join(scenario.sides)}"
        raise AgentError(f"{scenario.name} needs {needed}; {len(agents)} given")


def play_games(
    scenario: Scenario,
    lineup: Sequence[Seats],
    seeds: Sequence[int],
    on_end: Callable[[], None] = lambda: None,
) -> list[Outcome]:
    """A game for each seed. `lineup` has an entry for each side."""
    boards, secret = Boards(scenario, seeds), secret_of(scenario)
    for side, seats in zip(scenario.sides, lineup, strict=True):
        seats.reset([agent_seed(seed, side, key=secret) for seed in seeds])
    playing = [_Game(boards, index, lineup) for index in range(len(seeds))]
    outcomes = {}
    while playing:
        turns = _ask_for_moves(boards, lineup, [game for game in playing if game.goes_on()])
        turns = {game.index: turns[game.index] for game in playing if game.goes_on()}
        boards.resolve(turns)
        for game in playing:
            if game.index in turns:
                game.note(turns[game.index])
            if not game.goes_on():
                outcomes[game.index] = game.end()
                on_end()
        playing = [game for game in playing if game.index not in outcomes]
    return [outcomes[index] for index in range(len(seeds))]


def _ask_for_moves(boards: Boards, lineup: Sequence[Seats], games: list["_Game"]) -> dict[int, Turn]:
    turns: dict[int, Turn] = {game.index: {} for game in games}
    for side, (name, seats) in enumerate(zip(boards.scenario.sides, lineup, strict=True)):
        asked = [game.index for game in games if side in game.acting]
        for index, answer in seats.moves(boards, asked).items():
            turns[index][name] = answer
    return turns


class _Game:
    """The course of one game. A side that forfeits scores nothing, and its units are left to carry on."""

    def __init__(self, boards: Boards, index: int, lineup: Sequence[Seats]) -> None:
        self.index = index
        self.acting = set(range(len(lineup)))
        self._boards, self._lineup = boards, lineup
        self._alliances = [boards.scenario.alliance_of[side] for side in boards.scenario.sides]
        self._opening = boards.layout(index)
        self._turns: list[Turn] = []
        self._faults: dict[int, Fault] = {}
        self._out: set[int] = set()

    def goes_on(self) -> bool:
        """Forfeits end a game early once they leave no two alliances to play each other."""
        self._note_faults()
        return len({self._alliances[side] for side in self.acting}) > 1 if self._faults else bool(self.acting)

    def note(self, turn: Turn) -> None:
        self._turns.append(turn)
        finished = {side for side, is_done in enumerate(self._boards.finished(self.index)) if is_done}
        self.acting -= finished
        if not self._boards.is_over(self.index):
            self._out = finished

    def end(self) -> Outcome:
        sides = self._boards.scenario.sides
        for side, seats, score in zip(sides, self._lineup, self._scores(), strict=True):
            seats.finish(self.index, Result(side, score, sum(side in turn for turn in self._turns)))
        self._note_faults()
        scores, points, text = self._scores(), self._boards.points(self.index), as_text(self._turns)
        fingerprint = hashlib.sha256(self._opening + repr((text, scores, points)).encode()).hexdigest()[:24]
        faults = tuple(sorted(self._faults.values()))
        return Outcome(scores, points, len(self._turns), faults, fingerprint, packed(text))

    def _note_faults(self) -> None:
        for side, seats in enumerate(self._lineup):
            if (forfeit := seats.forfeits.get(self.index)) and side not in self._faults:
                self._faults[side] = Fault(side, len(self._turns), forfeit.kind, forfeit.detail)
                self.acting.discard(side)

    def _scores(self) -> tuple[float, ...]:
        scores = self._boards.scores(self.index)
        if not self._faults:
            return tuple(scores)
        left = set(range(len(scores))) - self._faults.keys() - self._out
        played_out = {side for side in left if scores[side] > LOSS and self._boards.is_over(self.index)}
        leaders = {self._alliances[side] for side in played_out} or self._ahead_on_points(left)
        share = WIN if len(leaders) == 1 else DRAW
        return tuple(
            share if side in left and alliance in leaders else LOSS
            for side, alliance in enumerate(self._alliances)
        )

    def _ahead_on_points(self, sides: set[int]) -> set[str]:
        """Of these sides' alliances."""
        totals = Counter[str]()
        for alliance, points in zip(self._alliances, self._boards.points(self.index), strict=True):
            totals[alliance] += points
        rivals = {self._alliances[side] for side in sides}
        return {alliance for alliance in rivals if totals[alliance] == max(map(totals.__getitem__, rivals))}
