import json
from pathlib import Path

import pytest

from tests.training.cli.commands import run, run_json

SHORT = "pocket --set turns=1"
LINES = {
    "play": f"play {SHORT} AGENT idle",
    "tournament": f"tournament {SHORT} AGENT idle --games 2 --workers 1 --out run",
    "balance": f"balance {SHORT} --agents AGENT --games 2 --matchup-games 0 --workers 1 --out run",
    "train": f"train {SHORT} --opponent AGENT --steps 1 --test-games 0 --out run",
}


@pytest.fixture(autouse=True)
def _bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bot.py").write_text("class Bot:\n    def act(self, view):\n        return []")


def words(command, agent="bot.py:Bot"):
    return LINES[command].replace("AGENT", agent).split()


@pytest.mark.parametrize("command", LINES)
def test_a_users_agent_meets_a_seed_that_it_cannot_guess_which_is_printed_and_kept(command):
    result = run(*words(command), "--json")
    seed = json.loads(result.stdout)["seed"]
    assert 2**20 < seed < 2**53 - 10**9
    assert f"--seed {seed}" in result.stderr
    if command == "play":
        assert run_json(*words(command))["seed"] != seed
    else:
        assert run_json(*words(command), "--resume")["seed"] == seed
    if command in ("tournament", "balance"):
        assert run_json("games", "run", "--game", 1)["seed"] == seed


def test_a_seed_of_0_is_the_default_among_built_in_agents_and_can_be_asked_for():
    assert run_json(*words("play", "greedy"))["seed"] == 0
    assert run_json(*words("play"), "--seed", 0)["seed"] == 0
    assert run_json(*words("train"), "--seed", 0)["seed"] == 0
