"""The learning curve: how the training games went."""

import io
import itertools
import math
import warnings
from collections import defaultdict, deque
from typing import Annotated

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter
from pydantic import BaseModel, Field

from ..rollouts.league import Pairing
from ..settings import Share, Steps

GAMES_AVERAGED = 300
PAST_SELVES = "its past selves"
MOST_COLUMNS = 3
MOST_POINTS = 800

Scores = dict[str, dict[str, Share]]  # by stage, and then by opponent


class Point(BaseModel):
    steps: Steps
    seconds: Annotated[float, Field(ge=0, le=1e10)]
    imitating: bool
    scores: Scores


class RecentScores:
    """The score against each opponent over its latest games. Snapshots count as one opponent."""

    def __init__(self) -> None:
        self._results: dict[tuple[str, str], deque[float]] = defaultdict(lambda: deque(maxlen=GAMES_AVERAGED))

    def add(self, pairing: Pairing, scores: list[float]) -> None:
        if pairing.opponent is not None and scores:
            name = pairing.opponent if isinstance(pairing.opponent, str) else PAST_SELVES
            self._results[pairing.stage.label, name].extend(scores)

    def means(self) -> Scores:
        means: Scores = {}
        for (stage, opponent), results in sorted(self._results.items()):
            means.setdefault(stage, {})[opponent] = sum(results) / len(results)
        return means


def thinned(points: list[Point]) -> list[Point]:
    """A full curve keeps one point for each equal stretch of steps, so its start stays as fine as its end."""
    if len(points) < MOST_POINTS:
        return points
    stretch = 2 * points[-1].steps / MOST_POINTS or 1
    return [next(group) for _, group in itertools.groupby(points, lambda point: point.steps // stretch)]


def draw_curve(stages: list[str], points: list[Point]) -> bytes:
    """As a PNG, with a panel for each stage."""
    columns = min(MOST_COLUMNS, len(stages))
    rows = math.ceil(len(stages) / columns)
    figure = Figure(figsize=(4 + 3.5 * columns, 2 + 2.5 * rows), layout="constrained")
    opponents = sorted({name for point in points for scores in point.scores.values() for name in scores})
    legend: dict[str, Artist] = {}
    for index, stage in enumerate(stages):
        axes = figure.add_subplot(rows, columns, index + 1)
        _draw_stage(axes, stage, opponents, points)
        legend |= {label: line for line, label in zip(*axes.get_legend_handles_labels(), strict=True)}
    figure.supxlabel("steps (turns played)", fontsize="medium")
    figure.supylabel(f"score over the last {GAMES_AVERAGED} training games", fontsize="medium")
    if legend:
        figure.legend(
            [*legend.values()], [*legend], loc="outside upper center", ncols=columns + 2, frameon=False
        )
    picture = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a name in a script that the font lacks is drawn as boxes
        figure.savefig(picture, format="png", dpi=110)
    return picture.getvalue()


def _draw_stage(axes: Axes, stage: str, opponents: list[str], points: list[Point]) -> None:
    for index, opponent in enumerate(opponents):
        met = [point for point in points if opponent in point.scores.get(stage, {})]
        if met:
            steps, scores = [point.steps for point in met], [point.scores[stage][opponent] for point in met]
            label = _literal(f"against {opponent}")
            axes.plot(steps, scores, color=f"C{index}", marker="." if len(met) < 20 else "", label=label)
    if taught := [point.steps for point in points if point.imitating]:
        axes.axvspan(0, max(taught), color="0.9", label="imitating")
    axes.axhline(0.5, color="0.6", linewidth=0.8)
    axes.set(title=_literal(stage), ylim=(0, 1.02), xlim=(0, points[-1].steps))
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.grid(alpha=0.25)


def _literal(text: str) -> str:
    """Matplotlib would read a name with dollar signs as a formula."""
    return text.replace("$", r"\$")
