"""Any bytes give a working replay or a ReplayError."""

import contextlib
import copy
import functools
import random

import numpy as np
import pytest

from supplyline import ReplayError, load_replay
from supplyline.replay import container
from tests.envs.playback.games import (
    played_at_random,
    played_by,
    put_together,
    save_changed,
    siege,
    taken_apart,
)
from tests.envs.playback.store import CURRENT
from tests.setups import duel

WILD = [
    None,
    True,
    -1,
    0,
    1,
    3,
    2**31,
    10**30,
    1e308,
    float("nan"),
    "",
    "\ud800",
    "hex",
    [],
    [[]],
    {},
    {"a": 1},
]


@functools.cache
def small():
    replay = played_at_random(duel(), turns=2).replay()
    return container.to_bytes(replay._input_log, replay._frames)


def opened(content, folder):
    (folder / "game.replay").write_bytes(content)
    return load_replay(folder / "game.replay")


def test_the_largest_skirmish_known_is_under_21_kb_and_loses_nothing(tmp_path):
    replay = played_by("skirmish", ["random", "random"], seed=0).replay()
    replay.save(tmp_path / "game.replay")
    assert (tmp_path / "game.replay").stat().st_size < 21_000
    loaded = load_replay(tmp_path / "game.replay")
    for viewpoint in range(3):
        frames = (each._frames.of(viewpoint) for each in (replay, loaded))
        for made, read in zip(*frames, strict=True):
            assert np.array_equal(made.layers, read.layers) and made[1:] == read[1:]


def test_a_file_cut_anywhere_says_so(tmp_path):
    for length in [*range(1, 60), *range(60, len(small()), 97), len(small()) - 1]:
        with pytest.raises(ReplayError, match=r"game\.replay: the file is cut short"):
            opened(small()[:length], tmp_path)


def test_any_changed_byte_is_noticed_unless_it_changes_nothing():
    """A stream has bits of padding, and can refer to either of two copies of some text."""
    for place in range(len(small())):
        changed = bytearray(small())
        changed[place] ^= 4
        with contextlib.suppress(ReplayError):
            assert taken_apart(changed) == taken_apart(small())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"format = 1\n", "not a Supplyline replay"),
        (b"supplyline replay 2\n", "needs format version 2"),
        (b"supplyline replay 1\nand then some other thing", "damaged"),
        (container.joined(b"{}", b"") + b"more", "more follows"),
        (container.joined(b"{}", b""), "damaged: script: this key is required"),
        (container.joined(b"\xff\xfe", b""), "damaged"),
        (container.joined(b"[" * 10**5, b""), "damaged"),
    ],
    ids=range(8),
)
def test_what_is_wrong_is_named(content, message, tmp_path):
    with pytest.raises(ReplayError, match=message):
        opened(content, tmp_path)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "none.replay", tmp_path):
        with pytest.raises(ReplayError, match="cannot be read"):
            load_replay(path)


@pytest.mark.parametrize("limit", ["MOST_JSON_BYTES", "MOST_TABLE_BYTES"])
def test_unpacking_stops_at_the_limit_and_nothing_past_it_is_saved(limit, tmp_path, monkeypatch):
    swollen = container.joined(b" " * 2**16, bytes(2**16))
    monkeypatch.setattr(container, limit, 2**12)
    with pytest.raises(ReplayError, match="over the limit"):
        opened(swollen, tmp_path)
    with pytest.raises(ReplayError, match="over the limit"):
        siege().save(tmp_path / "large.replay")
    assert not (tmp_path / "large.replay").exists()


@pytest.mark.parametrize(
    ("change", "turn"),
    [
        (lambda log: log.update(seed=1), 0),
        (lambda log: log["scenario"]["rules"].update(stack_limit=4), 0),
        (lambda log: log["answers"][1].update(red=[{"unit": "red-armor-1", "mission": "hold"}]), 2),
        (lambda log: log["hashes"].__setitem__(9, "0" * 12), 9),
    ],
)
def test_verifying_names_the_first_turn_that_differs(change, turn, tmp_path):
    replay = load_replay(save_changed(siege(), tmp_path / "game.replay", change))
    assert replay.first_difference() == turn
    with pytest.raises(ReplayError, match=rf"turn {turn}\b"):
        replay.verify()


def mutated(head, tables, rng):
    """With one value anywhere in its JSON replaced or dropped, or some bytes of its tables changed."""
    head, tables = copy.deepcopy(head), bytearray(tables)
    if rng.random() < 0.3:
        tables[rng.randrange(len(tables))] = rng.choice([0, 1, 2, 3, 255])
        return head, tables
    parent, key = head, rng.choice(list(head))
    while isinstance(parent[key], dict | list) and parent[key] and (parent is head or rng.random() < 0.85):
        parent = parent[key]
        key = rng.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
    if rng.random() < 0.15:
        del parent[key]
    else:
        parent[key] = rng.choice(WILD)
    return head, tables


def use_or_refuse(content, folder, draws):
    """Whether it opened. Anything but a ReplayError goes up."""
    try:
        replay = opened(content, folder)
    except ReplayError:
        return False
    with contextlib.suppress(ReplayError):
        replay.verify()
    replay.save(folder / "again.replay")
    replay.write_html(folder / "page.html", replay.sides[-1])
    if draws:
        replay.write_gif(folder / "film.gif")
    return True


@pytest.mark.parametrize(("name", "count", "drawn"), [("duel", 250, 40), ("territories", 60, 0)])
def test_a_sound_file_of_unsound_contents_works_or_is_refused(name, count, drawn, tmp_path):
    parts = taken_apart(small() if name == "duel" else (CURRENT / f"{name}.replay").read_bytes())
    rng = random.Random(0)
    results = [use_or_refuse(put_together(*mutated(*parts, rng)), tmp_path, n < drawn) for n in range(count)]
    assert set(results) == {True, False}
