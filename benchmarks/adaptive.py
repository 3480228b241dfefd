"""What adapting is worth: `python benchmarks/adaptive.py [--series N]`, on skirmish."""

import argparse
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import scipy.stats
from rich.console import Console
from rich.table import Table
from strength import FIRST_SEED

from supplyline import BatchEnv
from supplyline import ChoiceFeature as C
from supplyline_agents import load_agent
from supplyline_agents.adaptive import Adaptive
from supplyline_agents.adaptive.agent import best_response_to
from supplyline_agents.adaptive.styles import STYLES, Styled
from supplyline_agents.base import Array
from supplyline_agents.learned.bundled import LEAGUE, weights_file

GAMES, LAST, AFTER_A_CHANGE = 30, 10, 15


class Homebody(Styled):
    """Drifts toward its own end of the map: a cousin of `Timid`, by another taste."""

    def taste(self, choices: Array) -> Array:
        return -1.8 * np.sign(choices[C.EAST])


class Herd(Styled):
    """Goes where its friends are, as none of the trained styles does."""

    def taste(self, choices: Array) -> Array:
        return 6.0 * choices[C.SUPPORT]


NEVER_TRAINED_ON = {"homebody": Homebody, "herd": Herd}
OPPONENTS = STYLES | NEVER_TRAINED_ON
NEXT_STYLE = dict(zip(STYLES, np.roll(list(STYLES), -1).tolist(), strict=True))


class Job(NamedTuple):
    make: Callable[[], Any]
    opponents: list[str]  # for each game of a series
    first_game: int = 0  # so that jobs can share their maps


def play_series(job: Job, series: int) -> Array:
    """Scores shaped (series, games). The agent keeps its memory, and changes seat after each game."""
    agent, opponents = job.make(), {name: OPPONENTS[name]() for name in dict.fromkeys(job.opponents)}
    for seed, player in enumerate([agent, *opponents.values()]):
        player.reset(seed)
    batch, places, names = BatchEnv("skirmish", series), np.arange(series), np.array([*job.opponents, ""])
    observations = batch.reset(FIRST_SEED + job.first_game * series)
    scores, game = np.zeros((series, len(job.opponents))), np.zeros(series, int)
    while (playing := game < len(job.opponents)).any():
        seat = (places + job.first_game + game) % 2
        actions = np.zeros(observations["legal"].shape[:-1], int)
        actions[places, seat] = agent.act_batch(_at(observations, places, seat))
        for name, opponent in opponents.items():
            if len(its := places[names[game] == name]):
                actions[its, 1 - seat[its]] = opponent.act_batch(_at(observations, its, 1 - seat[its]))
        observations, _, _, _, infos = batch.step(actions)
        ended = places[infos["restarted"] & playing]
        scores[ended, game[ended]] = (infos["outcome"][ended, seat[ended]] + 1) / 2
        game[ended] += 1
    return scores


def _at(observations: dict[str, Array], places: Array, seats: Array) -> dict[str, Array]:
    return {key: array[places, seats] for key, array in observations.items()}


def jobs() -> dict[tuple[str, str], Job]:
    """By agent and opponent. An agent with no memory need play only the games that are compared."""
    forgetful = {"off": partial(Adaptive, adapt=False), LEAGUE: partial(load_agent, weights_file(LEAGUE))}
    responses = {style: partial(load_agent, weights_file(best_response_to(style))) for style in STYLES}
    planned = {}
    for name in OPPONENTS:
        change = [NEXT_STYLE[name]] * AFTER_A_CHANGE if name in STYLES else []
        planned["on", name] = Job(Adaptive, [name] * GAMES + change)
    for name in OPPONENTS:
        for agent, make in (forgetful | (responses if name in STYLES else {})).items():
            planned[agent, name] = Job(make, [name] * LAST, GAMES - LAST)
    return planned


def mean(scores: Array, sign: str = "") -> str:
    """With a 95% interval, which takes each series as one sample."""
    means = scores.mean(axis=1)
    low, high = scipy.stats.ttest_1samp(means, 0).confidence_interval()
    return f"{means.mean():{sign}.3f} ({low:{sign}.3f} to {high:{sign}.3f})"


def tables(scores: dict[tuple[str, str], Array]) -> list[Table]:
    responses = Table("style", LEAGUE, *map(best_response_to, STYLES))
    changes = Table("change", "off", "on, first game after", f"on, last {LAST}", "gain")
    for name, later in NEXT_STYLE.items():
        responses.add_row(name, *(mean(scores[agent, name]) for agent in (LEAGUE, *STYLES)))
        off, on = scores["off", later], scores["on", name][:, GAMES:]
        cells = mean(off), mean(on[:, :1]), mean(on[:, -LAST:]), mean(on[:, -LAST:] - off, "+")
        changes.add_row(f"{name} to {later}", *cells)
    series = Table("style", LEAGUE, "off", f"on, last {LAST}", "gain on off", "gain on league")
    groups = {"trained on": list(STYLES), "never trained on": list(NEVER_TRAINED_ON), "all": list(OPPONENTS)}
    for label, names in ({name: [name] for name in OPPONENTS} | groups).items():
        base, off = (np.hstack([scores[agent, name] for name in names]) for agent in (LEAGUE, "off"))
        on = np.hstack([scores["on", name][:, GAMES - LAST : GAMES] for name in names])
        series.add_row(label, *map(mean, (base, off, on)), mean(on - off, "+"), mean(on - base, "+"))
    return [responses, series, changes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=100, help="for each agent and opponent")
    planned, play = jobs(), partial(play_series, series=parser.parse_args().series)
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        scores = dict(zip(planned, pool.map(play, planned.values()), strict=True))
    Console(markup=False, width=170).print(*tables(scores))


if __name__ == "__main__":
    main()
