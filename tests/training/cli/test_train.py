import json
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import torch
from PIL import Image
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from supplyline_agents.learned.checkpoints import list_checkpoints, load_checkpoint
from supplyline_training.learning.run_folder import RunFolder
from supplyline_training.learning.settings import Settings
from tests.training.cli.commands import refusal, run_json

ROUND = Settings().games * Settings().rollout_turns


def train(out, *arguments):
    return run_json("train", "--out", out, "--test-games", 0, *arguments)


def weights(run):
    return torch.nn.utils.parameters_to_vector(load_checkpoint(run).network.parameters())


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """One round of imitation and one of PPO."""
    out = tmp_path_factory.mktemp("runs") / "first"
    return out, run_json(
        "train", "pocket", "--out", out, "--steps", 2 * ROUND, "--seed", 3, "--test-games", 4
    )


@pytest.fixture
def run(finished, tmp_path):
    return Path(shutil.copytree(finished[0], tmp_path / "run"))


def test_a_run_leaves_settings_versions_logs_a_curve_and_checkpoints(finished):
    out, result = finished
    record = json.loads((out / "run.json").read_text())
    assert (result["steps"], result["games"], result["opponent"]) == (2 * ROUND, 4, "greedy")
    assert (record["format"], record["settings"]["seed"], record["scenario"]["name"]) == (1, 3, "pocket")
    assert record["versions"]["torch"].startswith(torch.__version__.split("+")[0])
    assert Image.open(out / "curve.png").width > 400
    tags = EventAccumulator(str(out / "tensorboard")).Reload().Tags()["scalars"]
    assert {"score/greedy", "train/imitation_loss", "train/policy_loss"} <= set(tags)
    assert Path(result["checkpoint"]) == list_checkpoints(out)[-1]
    assert {path.suffix for path in (out / "checkpoints").iterdir()} == {".json", ".safetensors"}


def test_a_run_and_each_file_of_its_checkpoint_play_alike_on_another_scenario(finished):
    out, result = finished
    forms = out, result["checkpoint"], Path(result["checkpoint"]).with_suffix(".json")
    played = [run_json("play", "skirmish", form, "random", "--games", 6) for form in forms]
    assert len({(one["score"], one["mean_turns"]) for one in played}) == 1


def test_the_seed_fixes_a_run_of_so_many_steps(finished, tmp_path):
    for seed in (3, 4):
        train(tmp_path / str(seed), "pocket", "--steps", 2 * ROUND, "--seed", seed)
    assert torch.equal(weights(tmp_path / "3"), weights(finished[0]))
    assert not torch.equal(weights(tmp_path / "4"), weights(finished[0]))


def test_resuming_with_a_budget_trains_that_much_more_with_the_same_optimizer(run):
    before = load_checkpoint(run)
    assert train(run, "--resume", "--steps", 1)["steps"] == 3 * ROUND
    after = load_checkpoint(run)
    assert after.training["curve"][:2] == before.training["curve"]
    assert after.extras["optimizer.0.step"] == before.extras["optimizer.0.step"] * 3 / 2


def test_resuming_a_finished_run_changes_nothing(run):
    before = weights(run)
    assert train(run, "--resume")["steps"] == 2 * ROUND
    assert torch.equal(weights(run), before)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--steps 1", "already exists; add --resume"),
        ("--resume --seed 4", "started with seed 3"),
        ("--resume skirmish", "differs in name"),
        ("--resume --set rules.fog=false", "differs in rules"),
    ],
)
def test_a_run_is_never_overwritten_or_changed(run, arguments, message):
    before = {path: path.read_bytes() for path in run.rglob("*.*") if path.name != ".lock"}
    assert message in refusal("train", "--out", run, *arguments.split())
    assert {path: path.read_bytes() for path in before} == before


def test_only_one_process_trains_a_run(run):
    holder = RunFolder.reopen(run)
    assert "another process" in refusal("train", "--out", run, "--resume")
    holder.close()


def test_a_damaged_checkpoint_is_named_and_the_one_before_still_resumes(run):
    latest = list_checkpoints(run)[-1]
    latest.write_bytes(latest.read_bytes()[:1000])
    assert latest.name in refusal("train", "--out", run, "--resume")
    latest.unlink()
    assert train(run, "--resume")["steps"] == 2 * ROUND


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--resume", "no run to resume"),
        ("--minutes 0", "more than 0"),
        ("--minutes nan", "more than 0"),
        ("--opponent gredy", "did you mean 'greedy'"),
        ("--device abacus", "cannot be used"),
        ("nowhere.toml", "no such file"),
    ],
)
def test_a_mistake_leaves_no_folder_behind(tmp_path, arguments, message):
    assert message in refusal("train", "--out", tmp_path / "run", *arguments.split())
    assert list(tmp_path.iterdir()) == []


def test_without_out_a_fresh_folder_is_made(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "runs" / "run-1").mkdir(parents=True)
    result = run_json("train", "pocket", "--steps", 1, "--teacher", "none", "--test-games", 0)
    assert Path(result["run"]) == Path("runs/run-2")


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_a_stopped_run_goes_on_from_its_last_checkpoint(tmp_path, stop, status):
    command = [sys.executable, "-m", "supplyline_training", "train", "pocket", "--out", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not list_checkpoints(tmp_path):
            time.sleep(0.1)
        process.send_signal(stop)
    assert process.returncode == status
    saved = load_checkpoint(tmp_path).training["steps"]
    assert train(tmp_path, "--resume", "--steps", 1)["steps"] == saved + ROUND


TEACHERS = """
from supplyline_agents import BatchAgent

class BadShape(BatchAgent):
    def act_batch(self, observations):
        return observations["alive"][:, :1]

class BadReset(BadShape):
    def reset(self, seed):
        raise KeyError("seed")
"""


@pytest.mark.parametrize("role", ["--teacher", "--opponent"])
@pytest.mark.parametrize(
    ("name", "message"), [("BadShape", "must have shape"), ("BadReset", "line 10: KeyError")]
)
def test_a_users_failing_agent_is_named_with_the_cause(tmp_path, role, name, message):
    (tmp_path / "mine.py").write_text(TEACHERS)
    said = refusal(
        "train", "pocket", "--out", tmp_path / "run", "--steps", 1, role, f"{tmp_path}/mine.py:{name}"
    )
    assert f"{name} failed" in said
    assert message in said
