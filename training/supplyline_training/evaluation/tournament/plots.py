"""The pictures in a tournament's report."""

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure

from ..reports.plots import FAINT, INK, draw_intervals, label, new_axes, plot
from .standings import Standings

MOST_ANNOTATED = 16  # agents; beyond that the figures would not fit their squares
MOST_IN_FULL_SIZE = 8
NOT_PLAYED = "#dcdcdc"  # unlike an even score, which is nearly white
STRONG_COLOUR = 0.27  # a score this far from a half has a square too dark for dark text


@plot
def ratings_plot(standings: Standings) -> Figure:
    figure, axes = new_axes(height=0.9 + 0.35 * len(standings.ranking))
    axes.axvline(0, color=FAINT, linewidth=1)
    names = [standings.plan.labels[agent] for agent in standings.ranking]
    draw_intervals(axes, names, [standings.ratings[agent] for agent in standings.ranking])
    axes.set_xlabel("Elo")
    return figure


@plot
def cross_table_plot(standings: Standings) -> Figure:
    """In order of rating, so that a cycle shows as a square of the wrong colour for its half."""
    order = standings.ranking
    scores = np.full((len(order), len(order)), np.nan)
    figure, axes = new_axes(height=min(1.6 + 0.5 * len(order), 9))
    size = "medium" if len(order) <= MOST_IN_FULL_SIZE else "x-small"
    for (agent, opponent), (_, score) in standings.table.items():
        row, column = order.index(agent), order.index(opponent)
        scores[row, column] = score.score
        if len(order) <= MOST_ANNOTATED:
            ink = "white" if abs(score.score - 0.5) > STRONG_COLOUR else INK
            weight = "normal" if score.low <= 0.5 <= score.high else "bold"
            figures = f"{score.score:.2f}"
            axes.text(column, row, figures, ha="center", va="center", color=ink, weight=weight, size=size)
    places = np.arange(len(order))
    colours = colormaps["RdBu"].with_extremes(bad=NOT_PLAYED)
    squares = axes.pcolormesh(places, places, scores, cmap=colours, vmin=0, vmax=1, edgecolor="white")
    figure.colorbar(squares, label="the row's score")
    axes.set_yticks(
        places, [f"{label(standings.plan.labels[agent])}  #{n}" for n, agent in enumerate(order, 1)]
    )
    axes.set_xticks(places, [f"#{place + 1}" for place in places])
    axes.tick_params(length=0, labelsize=size, labeltop=True, labelbottom=False)
    axes.invert_yaxis()
    axes.grid(visible=False)
    axes.spines[:].set_visible(False)
    return figure
