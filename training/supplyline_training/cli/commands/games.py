"""`supplyline games`."""

import contextlib
from pathlib import Path
from typing import Annotated, Any

import typer

from ...errors import UsageError
from ...evaluation.reports.tables import counted
from ...evaluation.runner import GameRecord, Ledger, replay_of
from ...evaluation.runner.ledger.export import export_csv
from ..common import AsJson, check_new_file, show, table


def games(
    run: Annotated[Path, typer.Argument(help="The folder of a tournament or a balance test, or its ledger.")],
    game: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=2**62, help="Show the game with this number.")
    ] = None,
    replay: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save its replay in this new file.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Export every game to this new file.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Look up or export the games in a ledger, even while they are being played."""
    if replay and game is None:
        raise UsageError("--replay needs --game, a number from games.csv or the report")
    if replay and csv and replay.resolve() == csv.resolve():
        raise UsageError(f"--replay and --csv both name {csv}")
    check_new_file(replay, "--replay")
    check_new_file(csv, "--csv")
    with contextlib.closing(Ledger(run)) as ledger:
        found = None if game is None else ledger.game(game)
        if found and replay:
            replay_of(ledger, found).save(replay)
        if csv:
            export_csv(ledger, csv)
        if found:
            return _show_game(ledger, found, as_json)
        record, played = ledger.record, ledger.games()
    forfeits = sum(bool(each.faults) for each in played)
    result = {
        "command": record.command,
        "scenario": record.scenario["name"],
        "agents": record.agents,
        "games": len(played),
        "forfeits": forfeits,
        "rules_version": record.rules_version,
    }
    summary = f"{counted(len(played), 'game')} of {result['scenario']}, among {', '.join(record.agents)}"
    show(as_json, result, f"{summary}: {forfeits:,} forfeited, under rules version {record.rules_version}")


def _show_game(ledger: Ledger, game: GameRecord, as_json: bool) -> None:
    faults = {fault.side: f"{fault.kind}: {fault.detail}" for fault in game.faults}
    columns = zip(ledger.sides, game.agents, game.scores, game.points, strict=True)
    seats = [(*seat, faults.get(index, "")) for index, seat in enumerate(columns)]
    headings = "side", "agent", "score", "points", "fault"
    result: dict[str, Any] = {
        "game": game.number,
        "seed": game.seed,
        "overrides": game.overrides,
        "turns": game.turns,
        "rules_version": ledger.record.rules_version,
    }
    result["sides"] = [dict(zip(headings, seat, strict=True)) for seat in seats]
    variant = "".join(f", {key}={value}" for key, value in game.overrides.items())
    summary = f"game {game.number}: seed {game.seed}{variant}, {counted(game.turns, 'turn')}\n"
    show(as_json, result, summary, table(headings, seats))
