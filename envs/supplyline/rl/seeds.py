"""The seeds of a batch's games."""

import hashlib
import secrets
from collections.abc import Sequence

import numpy as np

from ..engine.records import Array
from ..game.arena import SEEDS, checked_seed

Seeding = int | Sequence[int | None] | Array | None


def fresh_seed() -> int:
    """For a first reset that is given none."""
    return secrets.randbits(62)


def hashed_seed(seed: int, game: int, count: int) -> int:
    """For the game that follows `count` others in one place of a batch.

    It is in the upper half of the seeds, and so apart from those that people choose.
    """
    digest = hashlib.blake2b(f"{seed} {game} {count}".encode(), digest_size=8).digest()
    return SEEDS // 2 + int.from_bytes(digest) % (SEEDS // 2)


def hashed_seeds(seed: int, num_games: int) -> list[int]:
    """A seed for each game, so that batches with neighbouring seeds have no game in common."""
    seed = checked_seed(seed)
    return [hashed_seed(seed, game, 0) for game in range(num_games)]


class SeedStreams:
    """For each place in a batch, an endless run of seeds: the one that it was given, then hashed ones."""

    def __init__(self, num_games: int) -> None:
        self._roots: list[int | None] = [None] * num_games
        self._firsts = [0] * num_games
        self._counts = [0] * num_games

    def reseed(self, seed: Seeding, games: Array) -> None:
        """Begin the runs of these games again. A run whose seed is None goes on."""
        size = len(self._roots)
        if seed is None:
            return
        if isinstance(seed, list | tuple | range) or getattr(seed, "ndim", 0) > 0:
            assert not isinstance(seed, int)
            if len(seed) != size:
                raise ValueError(f"a list of seeds needs one for each of the {size} games, not {len(seed)}")
            starts = [(None if own is None else checked_seed(own), 0) for own in seed]
        else:
            starts = [(checked_seed(seed), game) for game in range(size)]
        for game in games.tolist():
            root, offset = starts[game]
            if root is not None:
                self._roots[game], self._firsts[game], self._counts[game] = root, (root + offset) % SEEDS, 0

    def take(self, games: Array) -> Array:
        """The next seed of each of these games, in an array that has a place for every game."""
        seeds = np.zeros(len(self._roots), np.int64)
        for game in games.tolist():
            root, count = self._roots[game], self._counts[game]
            if root is None:
                root = self._roots[game] = self._firsts[game] = fresh_seed()
            seeds[game] = hashed_seed(root, game, count) if count else self._firsts[game]
            self._counts[game] += 1
        return seeds
