"""Replays of every release still open, and the rules do not change unless their version does."""

import pytest

from supplyline import ReplayError, load_replay
from tests.envs.playback.games import carried_by, save_changed, siege
from tests.envs.playback.store import CURRENT, STORED

ADVICE = "if that is meant, raise RULES_VERSION, then run `python -m tests.envs.playback.store`"


def test_the_present_versions_have_stored_games():
    assert list(CURRENT.glob("*.replay")), "run `python -m tests.envs.playback.store`"


@pytest.mark.parametrize("path", sorted(CURRENT.glob("*.replay")), ids=lambda path: path.stem)
def test_the_rules_are_those_of_their_version(path):
    assert load_replay(path).first_difference() is None, f"the game has changed; {ADVICE}"


@pytest.mark.parametrize(
    "path", sorted(STORED.glob("*/*.replay")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_every_stored_game_opens(path, tmp_path):
    replay = load_replay(path)
    replay.write_html(tmp_path / "page.html")
    assert replay.name == path.stem
    assert b'"moved"' in carried_by((tmp_path / "page.html").read_bytes())


@pytest.mark.parametrize(("key", "what"), [("rules_version", "rules"), ("encoding_version", "encoding")])
def test_a_game_of_other_versions_is_shown_in_full_but_not_verified(key, what, tmp_path):
    older = {key: 0, "release": "0.0.1", "scenario": {"a key": "that is gone"}}
    replay = load_replay(save_changed(siege(), tmp_path / "old.replay", lambda log: log.update(older)))
    with pytest.raises(ReplayError, match=f"needs {what} version 0.* still be viewed.* Supplyline 0.0.1"):
        replay.verify()
    replay.write_html(tmp_path / "old.html")
    siege().write_html(tmp_path / "new.html")
    assert (tmp_path / "old.html").read_bytes() == (tmp_path / "new.html").read_bytes()


def test_keys_that_a_later_release_adds_are_passed_over(tmp_path):
    path = save_changed(siege(), tmp_path / "later.replay", lambda log: log.update(weather="fine"))
    assert load_replay(path).first_difference() is None
