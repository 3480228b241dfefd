"""The standings in words and rows, for the terminal and the report alike."""

from ..reports.tables import Rows, counted
from ..statistics.sequential import Decision
from .standings import Standings


def ratings_table(standings: Standings) -> Rows:
    rows = []
    for agent in standings.ranking:
        elo, low, high = map(round, standings.ratings[agent])
        interval = "anchor" if agent == standings.plan.anchor else f"{low:+} to {high:+}"
        counts = (f"{count:,}" for count in standings.tallies[agent])
        rows.append((standings.plan.labels[agent], f"{elo:+}" if elo else "0", interval, *counts))
    return Rows(("agent", "Elo", "95% interval", "won", "drawn", "lost", "faults"), rows)


def pairs_table(standings: Standings) -> Rows:
    labels, rows = standings.plan.labels, []
    for a, b in standings.plan.pairs:
        games, score = standings.table[a, b]
        rows.append((labels[a], labels[b], f"{games:,}", score, f"{standings.forfeited[a, b]:,}"))
    headings = "agent", "against", "games", "score (95% interval)", "forfeited"
    shown = len(headings) - (not standings.forfeits)
    return Rows(headings[:shown], [row[:shown] for row in rows], names=2)


def verdicts(standings: Standings) -> list[str]:
    """Of the sequential test."""
    plan, lines = standings.plan, []
    for (challenger, holder), trial in standings.trials.items():
        assert plan.sequential is not None
        one, other, margin = plan.labels[challenger], plan.labels[holder], plan.sequential.margin_elo
        claim = {
            Decision.BETTER: f"{one} is better than {other}",
            Decision.NOT_BETTER: f"{one} is not better than {other} by {margin:g} Elo or more",
            Decision.UNDECIDED: f"Whether {one} is better than {other} is undecided",
        }[trial.decision]
        lines.append(f"{claim}, on the evidence of {trial.samples * plan.games_in_a_sample:,} games.")
        if forfeited := standings.forfeited[challenger, holder]:
            lines[-1] += f" This pair had {counted(forfeited, 'forfeit')}."
    return lines


def warnings(standings: Standings) -> list[str]:
    """Whatever the ratings alone would hide."""
    plan, lines = standings.plan, []
    for cycle in standings.cycles:
        chain = " beats ".join(plan.labels[agent] for agent in (*cycle, cycle[0]))
        lines.append(f"No one order fits these agents: {chain}.")
    for agent, games, game, fault in standings.forfeits:
        lines.append(
            f"{plan.labels[agent]} forfeited {counted(games, 'game')} ({fault.kind}). "
            f"The first was game {game.number}: {fault.detail}"
        )
    if any(pairing.results % plan.games_in_a_sample for pairing in standings.table.values()):
        lines.append(f"The last seed missed some seats: make --games a multiple of {plan.games_in_a_sample}.")
    return lines
