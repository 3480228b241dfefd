"""The seed of a command that was given none."""

import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from supplyline_agents.internal import runs_users_code

from ..evaluation.runner.ledger.folder import earlier_record
from .common import tell

LARGEST_SEED = 2**62
# Too many to search. With the games that count up from it, a seed stays exact as a number in JSON.
SECRET_BITS = 52

Seed = Annotated[
    int | None,
    typer.Option(
        min=0,
        max=LARGEST_SEED,
        help="The first game's seed; later games count up.",
        show_default="0, or random if a user's agent plays",
    ),
]


def chosen_seed(asked: int | None, agents: Iterable[str], resumed: Path | None = None) -> int:
    """Code that can guess the seed can play the game beside the real one, and so see through the fog.

    `resumed` is the folder of a ledger to go on with.
    """
    if asked is not None:
        return asked
    earlier = resumed and earlier_record(resumed, resume=True)
    if earlier and "--seed" in earlier.options:
        return earlier.options["--seed"]
    if not any(map(runs_users_code, agents)):
        return 0
    seed = secrets.randbits(SECRET_BITS)
    tell(f"a user's agent plays, so the seed is random; to repeat this, add --seed {seed}")
    return seed
