"""Playing a number of games between the same agents, in this process and with no ledger."""

import functools
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from supplyline import Replay, Scenario, load_scenario
from supplyline.internal import Overrides, ScenarioSource, Turn, checked_seed, positive
from supplyline_agents import AgentError
from supplyline_agents.internal import (
    LOADING_SEED,
    AgentSpec,
    Array,
    Driver,
    OwnGlobals,
    agent_factory,
    agent_name,
    runs_users_code,
)

from .runner.play.games import check_lineup, games_at_once, play_games
from .runner.play.records import unpacked
from .scores import Score, score_of


@dataclass(frozen=True, repr=False, eq=False)
class Match:
    """The games that `play` played. Printing it gives each agent's score.

    `seeds`, `turns`, `agents` and `scores` have a row for each game, and the last two a column for each side.
    `agents` holds indices into `names`, and `scores` 1 for a win, 0.5 for a draw and 0 for a loss.
    """

    scenario: Scenario
    names: tuple[str, ...]
    seeds: Array
    agents: Array
    scores: Array
    turns: Array
    _recorded: Sequence[bytes]

    def __repr__(self) -> str:
        scores = ", ".join(f"{name} {self.of_agent(index)}" for index, name in enumerate(self.names))
        return (
            f"<Match of {self.scenario.name!r}: {len(self.seeds):,} played, {self.draws:,} drawn; {scores}>"
        )

    def of_agent(self, agent: int = 0) -> Score:
        """The score of the agent in this place of the list that was given: by default, the first."""
        return score_of(self.scores[self.agents == range(len(self.names))[agent]], self.seeds)

    def of_side(self, side: int | str) -> Score:
        """The score of a side, by its name or its place, whoever played it."""
        column = self.scenario.side_index(side) if isinstance(side, str) else side
        return score_of(self.scores[:, column], self.seeds)

    @property
    def draws(self) -> int:
        """The number of games that nobody won."""
        return int((self.scores.max(axis=1) < 1).sum())

    def moves(self, game: int = 0) -> list[Turn]:
        """What to give `Game.resolve` in each turn. In the first game the agents take the sides in order."""
        row = range(len(self.seeds))[game]
        if row >= len(self._recorded):
            raise ValueError("only the first game is kept; pass record=True to keep them all")
        return unpacked(self._recorded[row])

    def replay(self, game: int = 0) -> Replay:
        """The replay of the first game, or with `record=True` of any."""
        seated = zip(self.scenario.sides, self.agents[game].tolist(), strict=True)
        names = {side: self.names[agent] for side, agent in seated}
        return Replay.record(self.scenario, int(self.seeds[game]), self.moves(game), names)


def play(
    scenario: ScenarioSource,
    agents: Sequence[AgentSpec],
    games: int = 1,
    seed: int = 0,
    *,
    overrides: Overrides | None = None,
    fixed_seats: bool = False,
    record: bool = False,
    on_game: Callable[[], None] = lambda: None,
) -> Match:
    """Play agents against each other in this process, as `supplyline play` does.

        match = play("skirmish", ["encircler", "greedy"], games=100)
        score, low, high = match.of_agent(0)
        match.replay().write_html("first.html")

    `scenario` and `overrides` are as for `load_scenario`. `agents` has one for each side, in any form that
    `load_agent` takes. They rotate, so that each seed is played from every seat, unless `fixed_seats` keeps
    each to its side. Seeds count up from `seed`, and the same arguments give the same games.

    The first game's moves are kept for `Match.replay`, and with `record` every game's. `on_game` is called
    as each game ends. An agent that cannot be loaded, or that fails in play, raises `AgentError`.
    """
    if isinstance(agents, str) or not isinstance(agents, Sequence):
        raise AgentError(f"agents must be a list with one for each side, not {agents!r}")
    scenario, games, seed = load_scenario(scenario, overrides), positive("games", games), checked_seed(seed)
    check_lineup(scenario, agents)
    drivers, at_once = list(map(_drivers_of, agents)), games_at_once(scenario)
    rotations = 1 if fixed_seats else len(agents)
    batches, recorded = list[tuple[Array, ...]](), list[bytes]()
    for rotation in range(rotations):
        seating = np.roll(np.arange(len(agents)), rotation)
        its_seeds = range(seed, seed + len(range(rotation, games, rotations)))
        for first in range(0, len(its_seeds), at_once):
            batch = its_seeds[first : first + at_once]
            outcomes = play_games(scenario, [drivers[agent]() for agent in seating], batch, on_game)
            if record or not recorded:
                recorded += [each.moves for each in outcomes[: None if record else 1]]
            scores, turns = [each.scores for each in outcomes], [each.turns for each in outcomes]
            batches.append(tuple(map(np.array, (batch, [seating] * len(batch), scores, turns))))
    seeds, seatings, all_scores, all_turns = map(np.concatenate, zip(*batches, strict=True))
    return Match(scenario, tuple(map(agent_name, agents)), seeds, seatings, all_scores, all_turns, recorded)


def _drivers_of(agent: AgentSpec) -> Callable[[], Driver]:
    """A user's agent draws from the global generators as it does in a tournament."""
    with OwnGlobals().in_use(LOADING_SEED):
        make = agent_factory(agent)
    is_users = callable(agent) or runs_users_code(os.fspath(agent))
    return functools.partial(Driver, make, agent_name(agent), own_globals=is_users)
