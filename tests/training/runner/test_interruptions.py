"""Real processes, really killed. Each test ends only those that it started."""

import contextlib
import multiprocessing
import os
import signal
import subprocess
from concurrent.futures import Future
from unittest.mock import Mock

import psutil
import pytest

from supplyline import load_scenario
from supplyline_training import parallel
from supplyline_training.errors import UsageError
from supplyline_training.evaluation.runner import Fixture, Ledger, Runner, RunnerSettings
from supplyline_training.evaluation.runner.workers.cluster import ClusterPool
from supplyline_training.evaluation.tournament import report
from tests.setups import duel
from tests.training.cli.commands import refusal, run_json
from tests.training.clusters import small_cluster, started
from tests.unruly import PATIENCE, is_gone, wait_until, write_agent

SETTINGS = RunnerSettings("test", load_scenario("skirmish", {"turns": 6}), ["random", "greedy"])
FIXTURES = [Fixture(("random", "greedy"), seed) for seed in range(150)]
# A shell starts a background job with Ctrl-C ignored, and the tests' children would inherit that.
COMMAND = """
import signal
from supplyline_training.cli import main

signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""
STALL_AFTER_THE_FIRST_GAMES = """
import threading
from supplyline_training.evaluation.runner import Ledger

add = Ledger.add
Ledger.add = lambda *arguments: add(*arguments) or threading.Event().wait()
"""


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    with Runner(tmp_path_factory.mktemp("unbroken"), SETTINGS, workers=1) as runner:
        return runner.play(FIXTURES)


def once_under_way(action):
    """For `on_progress`: do this once, when some games are finished and others are being played."""
    pending = [action]
    return lambda finished, asked: pending and 2 <= finished < asked and pending.pop()()


def games_in(folder):
    with contextlib.suppress(UsageError), contextlib.closing(Ledger(folder)) as ledger:
        return len(ledger.games())
    return 0


def test_a_pool_that_loses_a_worker_gives_the_same_games(tmp_path, unbroken):
    before, killed = set(multiprocessing.active_children()), []

    def kill_a_worker():
        killed.append((set(multiprocessing.active_children()) - before).pop())
        killed[0].kill()

    with Runner(tmp_path, SETTINGS, workers=2, on_progress=once_under_way(kill_a_worker)) as runner:
        assert runner.play(FIXTURES) == unbroken
    assert killed[0].exitcode == -signal.SIGKILL
    assert set(multiprocessing.active_children()) == before


def test_a_run_killed_and_resumed_equals_an_unbroken_one(tmp_path, monkeypatch):
    monkeypatch.setattr(report, "MOST_GAMES", 0)
    command = ["tournament", "skirmish", "random", "greedy", "--games", 60, "--set", "turns=4", "--out"]
    program = STALL_AFTER_THE_FIRST_GAMES + COMMAND
    with started("-c", program, *command, tmp_path / "cut", "--workers", 2) as process:
        wait_until(lambda: games_in(tmp_path / "cut") > 0 or process.poll() is not None)
        workers = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    wait_until(lambda: all(map(is_gone, workers)))
    assert len(workers) >= 2
    assert 0 < games_in(tmp_path / "cut") < 60
    resumed = run_json(*command, tmp_path / "cut", "--workers", 1, "--resume")
    whole = run_json(*command, tmp_path / "whole", "--workers", 1)
    assert (resumed["ratings"], resumed["pairs"]) == (whole["ratings"], whole["pairs"])
    for name in ("games.csv", "report.html"):
        assert (tmp_path / "cut" / name).read_bytes() == (tmp_path / "whole" / name).read_bytes()


@pytest.mark.parametrize(("stop", "workers"), [(signal.SIGINT, 2), (signal.SIGKILL, 1)])
def test_a_stuck_agent_does_not_outlive_its_run(tmp_path, stop, workers):
    command = ["tournament", "pocket", write_agent(tmp_path), "idle", "--set", "turns=11", "--games", 1]
    command += ["--out", "my cup", "--turn-seconds", PATIENCE, "--workers", workers]
    with started("-c", COMMAND, *command, cwd=tmp_path, stderr=subprocess.PIPE) as process:
        wait_until(lambda: (tmp_path / "stuck").exists() or process.poll() is not None)
        assert process.poll() is None, process.stderr.read()
        descendants = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, stop)  # as a terminal does
        said = process.communicate(timeout=PATIENCE)[1]
    wait_until(lambda: all(map(is_gone, descendants)))
    assert len(descendants) >= 2
    if stop == signal.SIGINT:
        assert process.returncode == 130
        assert said.endswith("--out 'my cup' --resume\n")
        assert "Traceback" not in said


@pytest.fixture
def cluster(tmp_path):
    with small_cluster(tmp_path / "cluster", workers=2) as running:
        yield running


def test_a_cluster_that_loses_a_worker_gives_the_same_games(tmp_path, monkeypatch, unbroken, cluster):
    address, workers = cluster
    progress = once_under_way(workers[0].kill)
    with Runner(tmp_path / "lost", SETTINGS, cluster=address, on_progress=progress) as runner:
        assert runner.play(FIXTURES) == unbroken
    assert workers[0].wait(PATIENCE) == -signal.SIGKILL

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(f"{ClusterPool.__module__}.IDLE_SECONDS", 0.1)
    agent = write_agent(tmp_path)
    with Runner(
        tmp_path / "own", RunnerSettings("test", duel(1), [agent, "idle"]), cluster=address
    ) as runner:
        [game] = runner.play([Fixture((agent, "idle"), 0)])
    assert (game.scores, game.faults) == ((1, 0), ())
    wait_until(lambda: not psutil.Process(workers[1].pid).children())


@pytest.fixture(scope="module")
def empty_cluster(tmp_path_factory):
    with small_cluster(tmp_path_factory.mktemp("empty") / "cluster", workers=0) as (address, _):
        yield address


@pytest.mark.parametrize("command", ["tournament pocket idle idle", "train pocket"])
def test_a_run_with_no_worker_says_so_and_can_be_stopped(tmp_path, empty_cluster, command):
    log, line = tmp_path / "log", [*command.split(), "--cluster", empty_cluster, "--out", tmp_path / "out"]
    with log.open("w") as errors, started("-c", COMMAND, *line, stderr=errors, stdout=errors) as process:
        wait_until(lambda: "waiting for a worker" in log.read_text() or process.poll() is not None)
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 130
    assert "Traceback" not in log.read_text()


def test_work_that_no_worker_is_left_for_is_waited_on_aloud(empty_cluster, monkeypatch, capsys):
    monkeypatch.setattr(parallel, "LOOKING_SECONDS", 0.01)
    monkeypatch.setattr(parallel, "time", Mock(sleep=Mock(side_effect=KeyboardInterrupt)))
    with (
        contextlib.closing(parallel.Connection(empty_cluster)) as connection,
        pytest.raises(KeyboardInterrupt),
    ):
        connection.first_done([Future()])
    assert "waiting for a worker" in capsys.readouterr().err


def test_a_cluster_needs_an_address(tmp_path):
    assert "--cluster takes" in refusal(
        "tournament", "pocket", "idle", "idle", "--out", tmp_path, "--cluster", ""
    )
