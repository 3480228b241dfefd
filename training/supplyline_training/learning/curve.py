"""The learning curve: how the training games went."""

import io
import warnings
from collections import defaultdict, deque
from collections.abc import Iterable
from typing import Annotated, Any

from matplotlib.figure import Figure
from pydantic import BaseModel, Field

from .settings import Share, Steps

GAMES_AVERAGED = 300


class Point(BaseModel):
    steps: Steps
    seconds: Annotated[float, Field(ge=0, le=1e10)]
    imitating: bool
    scores: dict[str, Share]  # by opponent


class RecentScores:
    """The score against each opponent over its latest games."""

    def __init__(self) -> None:
        self._results: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=GAMES_AVERAGED))

    def add(self, infos: Iterable[dict[str, Any]]) -> None:
        for info in infos:
            if "score" in info:
                self._results[info["opponent"]].append(info["score"])

    def means(self) -> dict[str, float]:
        return {name: sum(results) / len(results) for name, results in sorted(self._results.items())}


def draw_curve(title: str, points: list[Point]) -> bytes:
    """As a PNG."""
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    for opponent in dict.fromkeys(name for point in points for name in point.scores):
        pairs = [(point.steps, point.scores[opponent]) for point in points if opponent in point.scores]
        marker = "." if len(pairs) < 20 else ""
        axes.plot(*zip(*pairs, strict=True), marker=marker, label=_literal(f"against {opponent}"))
    if taught := [point.steps for point in points if point.imitating]:
        axes.axvspan(0, max(taught), color="0.9", label="imitating")
    axes.axhline(0.5, color="0.6", linewidth=0.8)
    axes.set(title=_literal(title), xlabel="steps (turns played)", ylim=(0, 1.02), xlim=(0, None))
    axes.set_ylabel(f"score over the last {GAMES_AVERAGED} training games")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.grid(alpha=0.25)
    if axes.get_legend_handles_labels()[0]:
        axes.legend(loc="lower right")
    picture = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a name in a script that the font lacks is drawn as boxes
        figure.savefig(picture, format="png", dpi=110)
    return picture.getvalue()


def _literal(text: str) -> str:
    """Matplotlib would read a name with dollar signs as a formula."""
    return text.replace("$", r"\$")
