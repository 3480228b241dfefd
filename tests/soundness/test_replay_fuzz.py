"""However a replay is damaged, it is read, shown and played again, or is refused with a `ReplayError`."""

import contextlib
import functools
import io
import json
import tempfile
from pathlib import Path

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from supplyline import Game, Replay, ReplayError, load_replay
from supplyline.replay import container
from tests.envs.always.wars import random_turns
from tests.soundness.fuzzing import assert_clear, damaged, fuzzed, json_values, mutate, seeds

names = st.sampled_from(["pocket", "combined_arms", "squadron", "territories"])


@contextlib.contextmanager
def scratch_folder():
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@functools.cache
def recorded(name):
    """The bytes of a replay with both orders and actions in it."""
    game, turns = Game(name), []
    for answers in random_turns(game, seed=0, turns=2):
        game.resolve(answers)
        turns.append(answers)
    with scratch_folder() as folder:
        Replay.record(name, 0, turns, {"red": "someone"}).save(folder / "game")
        return (folder / "game").read_bytes()


def unpacked(name):
    """Damage to these parts, packed again, gets past the checksum."""
    text, tables = container.parted(io.BytesIO(recorded(name)))
    return json.loads(text), tables


def packed(head, tables):
    return container.joined(json.dumps(head).encode(), tables)


def works(content, seed=0):
    with scratch_folder() as folder:
        (folder / "game").write_bytes(content)
        try:
            replay = load_replay(folder / "game")
            side = [None, *replay.sides][seed % (len(replay.sides) + 1)]
            replay.write_html(folder / "page", side)
            replay.write_gif(folder / "film", side)
            replay.verify()
        except ReplayError as error:
            assert_clear(error)
            return False
    return True


def test_packing_again_does_no_damage_by_itself():
    assert works(packed(*unpacked("pocket")))


@fuzzed(30)
@given(names, seeds)
def test_damaged_bytes_are_refused(name, seed):
    content = damaged(recorded(name), np.random.default_rng(seed))
    assert works(content) == (content == recorded(name))


@fuzzed(10)
@given(names, seeds, json_values, st.sampled_from(["script", "answers", "contents", "contents"]))
def test_a_damaged_head(name, seed, value, part):
    head, tables = unpacked(name)
    mutate((head | head["script"])[part], np.random.default_rng(seed), value)
    works(packed(head, tables), seed)


@fuzzed(6)
@given(names, seeds, st.sampled_from([0, 1, 2, 9, 127, 128, 255]))
def test_a_damaged_table(name, seed, byte):
    head, tables = unpacked(name)
    place = np.random.default_rng(seed).integers(len(tables))
    works(packed(head, tables[:place] + bytes([byte]) + tables[place + 1 :]), seed)
