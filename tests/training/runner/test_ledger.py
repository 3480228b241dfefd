import contextlib
import csv
import sqlite3
from dataclasses import replace

import numpy as np
import pytest

from supplyline import Game, ScenarioError, load_scenario
from supplyline_agents.learned.checkpoints import Checkpoint, save_checkpoint
from supplyline_agents.learned.network import UnitNetwork
from supplyline_training.errors import UsageError
from supplyline_training.evaluation.runner import Fixture, Ledger, Runner, Settings, pools, replay_of
from supplyline_training.evaluation.runner.backlog import Backlog
from supplyline_training.evaluation.runner.export import export_csv
from supplyline_training.evaluation.runner.settings import scenario_from_text, text_of
from supplyline_training.evaluation.runner.tasks import Done, Task
from tests.boards import scenario, unit
from tests.setups import SCENARIO_NAMES, SCENARIOS

SHORT = load_scenario("skirmish", {"turns": 4})
SETTINGS = Settings("test", SHORT, ["random", "greedy"], {"--games": 4})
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


def test_a_run_with_a_newer_checkpoint_is_a_changed_agent(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "trained").mkdir()
    save_checkpoint(tmp_path / "trained", 1, Checkpoint(UnitNetwork(), {}, {}))
    settings, fixtures = replace(SETTINGS, agents=["trained"]), [Fixture(("trained", "trained"), 0)]
    run(tmp_path / "out", [], settings)
    monkeypatch.chdir(tmp_path / "out")
    assert run(tmp_path / "out", fixtures, settings, resume=True)[0].turns == 4
    save_checkpoint(tmp_path / "trained", 2, Checkpoint(UnitNetwork(), {}, {}))
    with pytest.raises(UsageError, match="the content of the agent trained has changed"):
        run(tmp_path / "out", fixtures, settings, resume=True)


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
        ("PRAGMA user_version = 2", "has format 2"),
        ("PRAGMA application_id = 1", "not a Supplyline ledger"),
        ("DELETE FROM run", "settings cannot be read"),
        ("UPDATE games SET answers = x'00'", "game 1 of .* is damaged"),
        ("UPDATE games SET seed = seed + 50", "does not end as"),
        ("UPDATE seats SET score = 1 - score", "does not end as"),
        ("UPDATE run SET record = json_set(record, '$.versions.rules', '0')", "version 0 of the rules"),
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
    with Runner(tmp_path, Settings("test", board, ["idle"]), workers=1) as runner:
        runner.play([Fixture(("idle", "idle"), 5)])
        export_csv(runner.ledger, tmp_path / "games.csv")
    [row] = csv.DictReader((tmp_path / "games.csv").read_text().splitlines())
    assert (row["seed"], row["side_1"], row["side_2"], row["score_2"]) == ("5", "'=1+1", '\'@"a",b', "0.5")


@pytest.mark.parametrize(
    ("seconds_each", "sizes"), [(0.001, [1, 8, 53, 43]), (1.2, [1, 3, 3, 3]), (9, [1] * 4)]
)
def test_tasks_grow_only_while_they_are_quick_and_leave_work_for_all(seconds_each, sizes):
    backlog, taken = Backlog(), []
    backlog.fill([Task("", (), 1, 1, {}, [(n, n) for n in range(105)])])
    for _ in sizes:
        task = backlog.take(workers=2)
        backlog.learn(task, Done({}, seconds_each * len(task.fixtures)))
        taken.append(len(task.fixtures))
    assert taken == sizes
