"""The HTML report of a balance test."""

from collections.abc import Iterator
from pathlib import Path

from ..reports.page import TellingGame, write_report
from ..runner import GameRecord, Runner, replay_of
from ..statistics.verdicts import Verdict
from . import maps, plots, sheets
from .findings import findings, reason, setting
from .study import Study

TEMPLATE = Path(__file__).parent / "balance.html"
TONES = {Verdict.BALANCED: "good", Verdict.UNBALANCED: "bad", Verdict.INCONCLUSIVE: "warning"}
MOST_UNIT_TURNS = 250_000  # in all the replays
MOST_CITIES = 6


def write_balance_report(runner: Runner, study: Study) -> Path:
    plan, anatomy = study.plan, study.anatomy
    room = max(1, MOST_UNIT_TURNS // (len(plan.scenario.unit_ids) * plan.scenario.turns))
    chosen: dict[str, tuple[str, GameRecord]] = {}
    for title, game in _telling_games(study):
        chosen.setdefault(game.fingerprint, (title, game))
    games = [
        TellingGame(title, _note(study, game), replay_of(runner.ledger, game))
        for title, game in list(chosen.values())[:room]
    ]
    return write_report(
        runner.folder,
        TEMPLATE,
        games,
        study=study,
        sheets=sheets,
        plots=plots,
        places=maps.places_plot(anatomy),
        cities=[(name, n / anatomy.games) for name, n in anatomy.deciding_cities.most_common(MOST_CITIES)],
        tone=TONES[study.judgement.verdict],
        reason=reason(study),
        findings=findings(study),
        setting=setting(study.overrides),
    )


def _telling_games(study: Study) -> Iterator[tuple[str, GameRecord]]:
    tally, alliances = study.judgement.tally, study.plan.scenario.alliances
    results = list(zip(tally.games, tally.shares, strict=True))
    for alliance, name in enumerate(alliances):
        if wins := [game for game, shares in results if shares[alliance] == 1]:
            yield (
                f"The most decisive win for {name}",
                min(wins, key=lambda game: (game.turns, -_margin(study, game))),
            )
    decided = [game for game, shares in results if shares.max() == 1]
    if len(decided) > len(alliances):
        yield "The closest finish", min(decided, key=lambda game: (-game.turns, _margin(study, game)))
    if len(decided) < len(results):
        yield "A draw", next(game for game, shares in results if shares.max() < 1)
    for matchup in study.matchups.idle_wins()[:1]:
        idling = study.matchups.tallies[matchup]
        game = idling.games[idling.shares[:, matchup.alliance].argmax()]
        yield f"{alliances[matchup.alliance]} wins by doing nothing", game


def _points(study: Study, game: GameRecord) -> dict[str, int]:
    totals = dict.fromkeys(study.plan.scenario.alliances, 0)
    for alliance, points in zip(study.plan.scenario.alliance_of.values(), game.points, strict=True):
        totals[alliance] += points
    return totals


def _margin(study: Study, game: GameRecord) -> int:
    *_, second, first = sorted(_points(study, game).values())
    return first - second


def _note(study: Study, game: GameRecord) -> str:
    points = ", ".join(f"{name} {total:,}" for name, total in _points(study, game).items())
    players = " against ".join(dict.fromkeys(game.agents))
    return f"{players}, seed {game.seed}, {game.turns} turns. Points: {points}."
