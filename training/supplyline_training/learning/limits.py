"""How large a run may be. Nothing here imports PyTorch, so a refusal comes at once."""

from collections.abc import Iterable

from supplyline import Scenario
from supplyline.internal import GB, MOST_BYTES, ROW_WIDTH, bytes_per_game

from ..errors import UsageError
from .settings import Settings

MOST_ROWS = 60_000  # that a rollout keeps to learn from, which bounds its memory
MOST_TURNS = 400  # a longer game is broken off, and the critic values what is left of it

FLOAT_BYTES = 4
ITERATIONS_IN_PLAY = 2
# In multiples of the network's width: its layers are close to these sizes.
ACTIVATIONS = 12  # for each row, with their gradients
WEIGHTS = 8  # times the width again
OPTIMIZER_STATE = 54  # likewise
COPIES_IN_SAVING = 3


def games_in_rollout(scenario: Scenario, units: int) -> int:
    return max(1, units // scenario.slots)


def check_size(settings: Settings, scenarios: Iterable[Scenario], threads: int, origin: str) -> None:
    """`threads` play rollouts on this machine."""
    if settings.bout_units > MOST_ROWS:
        raise UsageError(
            f"{origin}: bout_units is {settings.bout_units:,}; the limit is {MOST_ROWS:,}, "
            "the most unit-turns that a rollout learns from"
        )
    needs = {
        "bouts or bout_units": _bytes_for_rollouts(settings, list(scenarios), threads),
        "width or snapshots": _bytes_for_networks(settings),
    }
    if (total := sum(needs.values())) > MOST_BYTES:
        raise UsageError(
            f"{origin}: training would take about {total / GB:,.1f} GB of memory, and the limit is "
            f"{MOST_BYTES // GB} GB; lower {max(needs, key=needs.__getitem__)}"
        )


def _bytes_for_rollouts(settings: Settings, scenarios: list[Scenario], threads: int) -> int:
    """Each thread keeps a batch of every scenario. Any rollout may be of the largest."""
    rollouts = ITERATIONS_IN_PLAY * settings.bouts
    batches = rows_in_turn = rows_kept = 0
    for scenario in scenarios:
        games = games_in_rollout(scenario, settings.bout_units)
        rows = games * scenario.slots * len(scenario.sides)
        batches += games * bytes_per_game(scenario)
        rows_in_turn = max(rows_in_turn, rows)
        rows_kept = max(rows_kept, rows, min(MOST_ROWS, rows * min(scenario.turns, MOST_TURNS)))
    activations = rows_in_turn * settings.width * ACTIVATIONS
    return min(threads, rollouts) * batches + FLOAT_BYTES * (rollouts * rows_kept * ROW_WIDTH + activations)


def _bytes_for_networks(settings: Settings) -> int:
    in_checkpoint = ((1 + settings.snapshots) * WEIGHTS + OPTIMIZER_STATE) * settings.width**2
    return COPIES_IN_SAVING * FLOAT_BYTES * in_checkpoint
