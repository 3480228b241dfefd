import contextlib
import csv
import shutil
import sqlite3
import subprocess
from dataclasses import replace

import numpy as np
import psutil
import pytest

from supplyline import Game, ScenarioError, load_scenario
from supplyline_agents.learned.checkpoints import Checkpoint, save_checkpoint
from supplyline_training.errors import UsageError
from supplyline_training.evaluation.runner import Fixture, Ledger, Runner, RunnerSettings, replay_of
from supplyline_training.evaluation.runner.ledger.export import export_csv
from supplyline_training.evaluation.runner.workers import pools
from supplyline_training.evaluation.runner.workers.backlog import Backlog
from supplyline_training.evaluation.runner.workers.limits import checked_workers, worker_bytes
from supplyline_training.evaluation.runner.workers.tasks import Done, WorkerTask
from supplyline_training.portable import scenario_from_text, text_of
from tests.boards import scenario, unit
from tests.networks import random_network
from tests.setups import SCENARIO_NAMES, SCENARIOS

SHORT = load_scenario("skirmish", {"turns": 4})
SETTINGS = RunnerSettings("test", SHORT, ["random", "greedy"], {"--games": 4})
FIXTURES = [Fixture(("random", "greedy"), seed) for seed in range(4)]


def run(folder, fixtures=FIXTURES, settings=SETTINGS, **options):
    with Runner(folder, settings, workers=1, **options) as runner:
        return runner.play(fixtures)


def edit(folder, statement):
    with contextlib.closing(sqlite3.connect(folder / "ledger.sqlite")) as sql, sql:
        sql.execute(statement)


@pytest.mark.parametrize("board", SCENARIOS, ids=SCENARIO_NAMES)
def test_a_stored_scenario_is_the_same_game(board):
    assert Game(scenario_from_text(text_of(board)), 3).state_hash() == Game(board, 3).state_hash()


def test_games_come_back_in_order_and_none_is_played_twice(tmp_path, monkeypatch):
    first = run(tmp_path)
    monkeypatch.setattr(pools, "run_task", None)
    assert run(tmp_path, [FIXTURES[2], FIXTURES[0], FIXTURES[2]], resume=True) == [
        first[2],
        first[0],
        first[2],
    ]
    assert [(game.number, game.seed) for game in first] == [(1, 0), (2, 1), (3, 2), (4, 3)]


def test_variants_are_played_and_replayed_with_their_overrides(tmp_path):
    fixtures = [FIXTURES[0]._replace(overrides={"turns": turns}) for turns in (2, np.int64(2), 4)]
    with Runner(tmp_path, SETTINGS, workers=1) as runner:
        games = runner.play([*fixtures, FIXTURES[0]])
        assert [(game.number, game.turns) for game in games] == [(1, 2), (1, 2), (2, 4), (3, 4)]
        replay = replay_of(runner.ledger, games[0])
        with pytest.raises(ScenarioError, match="turns"):
            runner.play([FIXTURES[0]._replace(overrides={"turns": -1})])
    replay.verify()
    assert (replay.turns, replay.done, replay.agents) == (2, True, {"red": "random", "blue": "greedy"})


def test_a_series_counts_its_seeds_up_and_is_one_sample(tmp_path):
    games = run(tmp_path, [FIXTURES[0], FIXTURES[3]], replace(SETTINGS, series=3))
    assert [(game.number, game.seed, game.sample) for game in games] == [
        (seed + 1, seed, seed // 3 * 3) for seed in range(6)
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"options": {"--games": 8}}, "--games was 4 and is now 8"),
        ({"turn_seconds": 2}, "--turn-seconds was 10.0 and is now 2.0"),
        ({"agents": ["greedy", "random"]}, "agents was random, greedy and is now greedy, random"),
        ({"scenario": load_scenario(SHORT, {"sides.red.power": 2})}, r"scenario.sides.red.power was .* 2.0"),
        ({"command": "other"}, "made by supplyline test"),
    ],
)
def test_a_changed_setting_is_refused_by_name(tmp_path, change, message):
    run(tmp_path, [])
    with pytest.raises(UsageError, match=message):
        run(tmp_path, [], replace(SETTINGS, **change), resume=True)


TRAINED = replace(SETTINGS, agents=["trained"])
TRAINED_FIXTURES = [Fixture(("trained", "trained"), seed) for seed in range(2)]


@pytest.fixture
def trained(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "trained").mkdir()
    return save_checkpoint(tmp_path / "trained", 1, Checkpoint(random_network(), {}, {}))


def test_a_run_outlives_its_checkpoint(tmp_path, trained):
    unbroken = run(tmp_path / "unbroken", TRAINED_FIXTURES, TRAINED)
    with Runner(tmp_path / "out", TRAINED, workers=1) as runner:
        trained.unlink()
        runner.play(TRAINED_FIXTURES[:1])
    save_checkpoint(tmp_path / "trained", 2, Checkpoint(random_network(), {}, {}))
    (tmp_path / "out").rename("moved")
    assert run(tmp_path / "moved", TRAINED_FIXTURES, TRAINED, resume=True) == unbroken


def test_a_run_with_no_copy_takes_the_checkpoint_that_it_began_with_and_no_other(tmp_path, trained):
    run(tmp_path / "out", [], TRAINED)
    save_checkpoint(tmp_path / "trained", 2, Checkpoint(random_network(), {}, {}))
    shutil.rmtree("out/agents")
    assert len(run(tmp_path / "out", TRAINED_FIXTURES, TRAINED, resume=True)) == 2
    shutil.rmtree("out/agents")
    trained.unlink()
    with pytest.raises(UsageError, match="the content of the agent trained has changed"):
        run(tmp_path / "out", [], TRAINED, resume=True)


def test_a_run_resumes_with_the_built_in_agent_that_it_meant(tmp_path, trained):
    unbroken = run(tmp_path / "unbroken")
    run(tmp_path / "out", [])
    (tmp_path / "trained").rename("greedy")
    assert run(tmp_path / "out", resume=True) == unbroken
    with pytest.raises(ValueError, match="'greedy' is ambiguous"):
        run(tmp_path / "new")
    assert run(tmp_path / "new", settings=replace(SETTINGS, built_in=["greedy"])) == unbroken


def test_a_ledger_with_a_forfeit_for_printing_opens(tmp_path):
    run(tmp_path)
    edit(tmp_path, "UPDATE seats SET fault = 'print', fault_turn = 0, fault_detail = 'hi' WHERE seat = 1")
    assert [game.faults for game in run(tmp_path, resume=True)] == [((1, 0, "print", "hi"),)] * 4


def games_in_the_file_alone(folder):
    copy = shutil.copy(folder / "ledger.sqlite", folder.parent / "copy.sqlite")
    with contextlib.closing(Ledger(copy)) as ledger:
        return len(ledger.games())


@pytest.mark.parametrize("lets_go", [True, False])
def test_a_run_outlives_a_reader_with_an_open_cursor(tmp_path, lets_go):
    folder = tmp_path / "cup? #1"
    with Runner(folder, SETTINGS, workers=1) as runner:
        runner.play(FIXTURES[:1])
        reader = sqlite3.connect(folder / "ledger.sqlite")
        cursor = reader.execute("SELECT * FROM seats")
        runner.play(FIXTURES[:2])
        shutil.copytree(folder, tmp_path / "killed", ignore=shutil.ignore_patterns("ledger.sqlite"))
        subprocess.run(["cp", folder / "ledger.sqlite", tmp_path / "killed"], check=True)  # keeps our locks
        if lets_go:
            cursor.close()
        games = runner.play(FIXTURES)
        assert reader.execute("SELECT count(*) FROM games").fetchall() == [(4 if lets_go else 1,)]
    reader.close()
    with contextlib.closing(Ledger(tmp_path / "killed")) as ledger:
        assert ledger.games() == games[:2]
    assert run(tmp_path / "killed", resume=True) == games
    for each in (folder, tmp_path / "killed"):
        assert [path.name for path in each.glob("*ledger*")] == ["ledger.sqlite"]
        assert games_in_the_file_alone(each) == 4


def test_workers_are_limited_by_memory():
    memory = psutil.virtual_memory().total
    assert (checked_workers(3, memory // 3), checked_workers(None, memory)) == (3, 1)
    with pytest.raises(UsageError, match="at most 3, not 4: each needs"):
        checked_workers(4, memory // 3)
    assert worker_bytes(load_scenario("world_1939")) > 1.5 * worker_bytes(SHORT)


def test_a_long_run_is_scheduled_in_parts_and_numbered_as_if_whole(tmp_path, monkeypatch):
    whole, progress = run(tmp_path / "whole"), []
    monkeypatch.setattr("supplyline_training.evaluation.runner.runner.FIXTURES_AT_ONCE", 3)
    assert run(tmp_path / "parts", on_progress=lambda *counts: progress.append(counts)) == whole
    assert ({asked for _, asked in progress}, progress[-1]) == ({4}, (4, 4))


def test_a_folder_is_never_taken_unasked(tmp_path):
    with pytest.raises(UsageError, match="no run to resume"):
        run(tmp_path / "out", resume=True)
    with Runner(tmp_path / "out", SETTINGS, workers=1), pytest.raises(UsageError, match="in use by another"):
        run(tmp_path / "out", resume=True)
    with pytest.raises(UsageError, match="already exists; add --resume"):
        run(tmp_path / "out")
    with pytest.raises(UsageError, match="already exists; choose"):
        run(tmp_path)


def test_a_run_killed_before_its_ledger_was_made_can_be_resumed(tmp_path):
    (tmp_path / "ledger.sqlite").touch()
    assert len(run(tmp_path, resume=True)) == 4


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 2", "needs format version 2"),
        ("PRAGMA application_id = 1", "not a Supplyline ledger"),
        ("DELETE FROM run", "settings cannot be read"),
        ("UPDATE games SET answers = x'00'", "game 1 of .* is damaged"),
        ("UPDATE games SET seed = seed + 50", "does not end as"),
        ("UPDATE seats SET score = 1 - score", "does not end as"),
        ("UPDATE run SET record = json_set(record, '$.versions.rules', '0')", "needs rules version 0"),
    ],
)
def test_a_ledger_that_cannot_be_trusted_gives_no_replay(tmp_path, statement, message):
    run(tmp_path)
    edit(tmp_path, statement)
    with pytest.raises(UsageError, match=message), contextlib.closing(Ledger(tmp_path)) as ledger:
        replay_of(ledger, ledger.game(1))


def test_a_full_disk_loses_no_finished_game(tmp_path):
    fixtures = [Fixture(("random", "greedy"), seed) for seed in range(200)]
    with Runner(tmp_path / "full", SETTINGS, workers=1) as runner:
        runner.ledger.schedule(SHORT, fixtures)
        finished = runner.play(fixtures[:5])
        with runner.ledger._database.transaction() as sql:
            sql.execute("PRAGMA max_page_count = 1")  # SQLite takes this to mean its present size
        with pytest.raises(UsageError, match="is the disk full"):
            runner.play(fixtures)
        assert runner.ledger.games()[:5] == finished
    assert run(tmp_path / "full", fixtures, resume=True) == run(tmp_path / "unbroken", fixtures)


def test_names_in_csv_stay_text(tmp_path):
    sides = ("=1+1", '@"a",b')
    board = scenario("....", [unit("a", sides[0], (0, 0)), unit("b", sides[1], (0, 3))], sides=sides, turns=1)
    with Runner(tmp_path, RunnerSettings("test", board, ["idle"]), workers=1) as runner:
        runner.play([Fixture(("idle", "idle"), 5)])
        export_csv(runner.ledger, tmp_path / "games.csv")
    [row] = csv.DictReader((tmp_path / "games.csv").read_text().splitlines())
    assert (row["seed"], row["side_1"], row["side_2"], row["score_2"]) == ("5", "'=1+1", '\'@"a",b', "0.5")


@pytest.mark.parametrize(
    ("seconds_each", "sizes"), [(0.001, [1, 8, 53, 43]), (1.2, [1, 3, 3, 3]), (9, [1] * 4)]
)
def test_tasks_grow_only_while_they_are_quick_and_leave_work_for_all(seconds_each, sizes):
    backlog, taken = Backlog(), []
    backlog.fill([WorkerTask("", (), (), 1, 1, {}, [(n, n) for n in range(105)])])
    for _ in sizes:
        task = backlog.take(workers=2)
        backlog.learn(task, Done({}, seconds_each * len(task.fixtures)))
        taken.append(len(task.fixtures))
    assert taken == sizes
