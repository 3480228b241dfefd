import json

import pytest

from supplyline import Replay
from tests.envs.playback.games import carried_by, save_changed, siege
from tests.setups import duel
from tests.training.cli.commands import refusal, run, run_json


@pytest.fixture
def file(tmp_path):
    Replay.record(duel(turns=2), 3, [{}, {}], {"red": "[bold]\x1b[2Jme"}).save(tmp_path / "game.replay")
    return tmp_path / "game.replay"


def test_it_describes_and_verifies_a_game(file):
    result = run_json("replay", file, "--verify")
    assert (result["turns"], result["seed"], result["winner"], result["verified"]) == (2, 3, "red", True)
    assert result["state_hash"] == Replay.record(duel(turns=2), 3, [{}, {}]).state_hash
    text = run("replay", file, "--verify").stdout
    assert "2 turns, red won" in text and "Verified" in text and "[bold]?[2Jme" in text


def test_a_difference_names_its_turn_and_fails(tmp_path):
    file = save_changed(
        siege(), tmp_path / "game.replay", lambda script: script["hashes"].__setitem__(4, "0" * 12)
    )
    result = run("replay", file, "--verify", "--json")
    assert (result.exit_code, json.loads(result.stdout)["first_difference"]) == (1, 4)
    assert "turn 4 is the first that differs" in result.stderr


def test_a_game_of_other_rules_is_exported_but_not_verified(tmp_path):
    file = save_changed(siege(), tmp_path / "game.replay", lambda script: script.update(rules_version=0))
    assert "needs rules version 0" in refusal("replay", file, "--verify")
    assert run_json("replay", file, "--html", tmp_path / "game.html")["turns"] == siege().turns


def test_it_writes_a_side_s_page_and_gif(file, tmp_path):
    page, gif = tmp_path / "game.html", tmp_path / "game.gif"
    run_json("replay", file, "--html", page, "--gif", gif, "--side", "red")
    assert gif.read_bytes().startswith(b"GIF89a")
    assert b'"r"' in carried_by(page.read_bytes()) and b'"b"' not in carried_by(page.read_bytes())


def test_nothing_is_overwritten_unasked(file, tmp_path):
    page, gif, before = tmp_path / "game.html", tmp_path / "game.gif", file.read_bytes()
    gif.write_text("mine")
    assert "--force" in refusal("replay", file, "--html", page, "--gif", gif)
    assert (gif.read_text(), page.exists()) == ("mine", False)
    assert "different file" in refusal("replay", file, "--html", file, "--force")
    run_json("replay", file, "--html", gif, "--force")
    assert (gif.read_bytes()[:15], file.read_bytes()) == (b"<!doctype html>", before)


def test_bad_input_gets_one_message(file, tmp_path):
    assert "did you mean 'blue'" in refusal(
        "replay", file, "--side", "blu", "--gif", file.with_suffix(".gif")
    )
    assert "no folder" in refusal("replay", file, "--html", tmp_path / "none" / "game.html")
    assert "is a folder" in refusal("replay", file, "--gif", tmp_path)
    assert "cannot be read" in refusal("replay", tmp_path / "none.replay")
    file.write_bytes(file.read_bytes()[:-20])
    assert "cut short" in refusal("replay", file)
