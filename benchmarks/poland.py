"""`poland_1939` beside history: `python benchmarks/poland.py [GAMES]`."""

import argparse
import datetime
import math
import statistics

from rich.console import Console
from rich.table import Table
from strength import FIRST_SEED

from supplyline import Game
from supplyline_training import Match, play

NEVER = datetime.datetime.max
HISTORY = {"Krakow": 6, "Warsaw reached": 8, "Brest-Litovsk": 17, "Warsaw": 28}  # days of September


def milestones(match: Match, number: int) -> dict[str, datetime.datetime]:
    """When each city first fell, and when German troops first stood beside Warsaw."""
    game, dates = Game(match.scenario, match.seeds[number]), {}
    names = {city.cell: city.name for city in game.cities}
    warsaw = next(cell for cell, name in names.items() if name == "Warsaw")
    for turn in match.moves(number):
        for event in game.resolve(turn):
            if event.side == "germany" and event.kind == "city_captured":
                dates.setdefault(names[event.cell], event.date)
            elif event.side == "germany" and event.kind == "moved" and math.dist(event.cell, warsaw) < 2:
                dates.setdefault("Warsaw reached", event.date)
    return dates


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=200)
    games, scenario = parser.parse_args().games, "poland_1939"
    match = play(scenario, ["encircler", "defender"], games, FIRST_SEED, fixed_seats=True, record=True)
    campaigns = [milestones(match, number) for number in range(games)]
    table = Table("encircler against defender", "history", "median", "days late", "games in which", box=None)
    for name, day in HISTORY.items():
        median = statistics.median_high(dates.get(name, NEVER) for dates in campaigns).date()
        late = (median - datetime.date(1939, 9, day)).days
        outcome = ("never", "") if median == NEVER.date() else (f"{median:%d %B}", f"{late:+}")
        table.add_row(name, f"{day} September", *outcome, str(sum(name in dates for dates in campaigns)))
    console = Console(width=120)
    console.print(table)
    for supply in (True, False):
        overrides = {"rules.supply": supply}
        match = play(scenario, ["encircler"] * 2, games, FIRST_SEED, overrides=overrides, fixed_seats=True)
        console.print(f"With encircler on both sides and {overrides}, Germany scores {match.of_side(0)}.")


if __name__ == "__main__":
    main()
