import contextlib
import functools
import pickle
import struct
import time

import psutil
import pytest

from supplyline import Game, load_scenario
from supplyline.engine.codes import QUEUE_LENGTH, ROUTE_LENGTH
from supplyline_agents import AgentError
from supplyline_agents.base import agent_seed, secret_of
from supplyline_agents.isolation.agent import IsolatedAgent, Program
from supplyline_agents.isolation.protocol import ForfeitError, moves_from_json
from tests.setups import duel, unequal_armies
from tests.unruly import PATIENCE, is_gone, wait_until, write_agent


@functools.cache
def view(turns):
    return Game(duel(turns)).view("red")


@pytest.fixture(scope="module")
def isolated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("agent")
    program = Program(write_agent(folder), str(folder))
    with contextlib.closing(IsolatedAgent(program, PATIENCE, practice=view(1))) as agent:
        yield agent


@pytest.fixture
def agent(isolated):
    isolated.reset(0)
    yield isolated
    isolated.leave()


def memory(agent, seed):
    agent.reset(seed)
    built, games, draw = agent.act(view(1))[0].subject.split()
    return int(built), int(games), draw


def test_the_class_is_warmed_up_before_its_first_turn(agent):
    assert agent.act(view(12))[0].mission == "hold"


@pytest.mark.skipif(not psutil.LINUX, reason="elsewhere an agent is not built in a copy of its process")
def test_nothing_outlasts_an_agent_and_its_global_generator_repeats(isolated):
    first, second = memory(isolated, 5), memory(isolated, 6)
    isolated.leave()
    assert memory(isolated, 5) == first
    assert (first[1], second[1]) == (1, 2)
    assert first[2] != second[2]
    isolated.leave()


@pytest.mark.parametrize(
    ("habit", "kind", "detail"),
    [
        (2, "crash", r"unruly.py, line \d+: ZeroDivisionError"),
        (5, "rubbish", "not 'north'"),
        (6, "rubbish", "not 99"),
        (7, "crash", "SystemExit"),
        (10, "crash", "ended during act, with status 139"),
        (14, "rubbish", "take 3.0,000 bytes as JSON"),
        (15, "rubbish", "not <object object>$"),
    ],
)
def test_a_fault_is_named_and_the_next_game_is_unharmed(agent, habit, kind, detail):
    with pytest.raises(ForfeitError, match=detail) as caught:
        agent.act(view(habit))
    assert caught.value.kind == kind
    agent.leave()
    assert memory(agent, 0)[1] == 1


def test_what_an_agent_prints_goes_to_standard_error(tmp_path, capfd):
    with contextlib.closing(IsolatedAgent(Program(write_agent(tmp_path), str(tmp_path)), PATIENCE)) as agent:
        agent.reset(0)
        assert [agent.act(view(habit)) for habit in (3, 4, 16)] == [[]] * 3
    assert capfd.readouterr() == ("", f"loading is allowed to be noisy\n=hello\n{'x' * 200_000}from C")


RESTLESS = """
import os, subprocess, threading, time
from supplyline import Order

if {has_own_thread}:  # as a GPU has, which keeps its process from being copied
    threading.Thread(target=threading.Event().wait, daemon=True).start()

def tick():
    with open("ticks", "ab", buffering=0) as file:
        while file.write(b"."):
            time.sleep(0.001)

class Restless:
    def __init__(self):
        threading.Thread(target=tick, daemon=True).start()
        self.child = subprocess.Popen(["sleep", "1000"], start_new_session=True).pid
        self.orphan = int(subprocess.check_output("sleep 1000 >/dev/null & echo $!", shell=True))

    def act(self, view):
        time.sleep(0.05)
        return [Order("r", "hold", subject=f"{{os.getpid()}} {{self.child}} {{self.orphan}}")]

class Tidy:
    def act(self, view):
        return [Order("r", "hold", subject=str(os.getsid(0)))]
"""


@pytest.fixture(params=[False, True])
def restless(request, tmp_path):
    (tmp_path / "bot.py").write_text(RESTLESS.format(has_own_thread=request.param))
    return lambda name: contextlib.closing(
        IsolatedAgent(Program(f"bot.py:{name}", str(tmp_path)), PATIENCE, practice=view(1))
    )


def test_what_an_agent_starts_runs_only_on_its_clock_and_ends_with_it(restless, tmp_path):
    with restless("Restless") as agent:
        agent.reset(0)
        started = [psutil.Process(int(pid)) for pid in agent.act(view(1))[0].subject.split()]
        wait_until(lambda: all(status == psutil.STATUS_STOPPED for status in statuses_of_threads(started[0])))
        ticks = (tmp_path / "ticks").read_bytes()
        time.sleep(0.05)
        assert (tmp_path / "ticks").read_bytes() == ticks != b""
        agent.leave()
        wait_until(lambda: all(map(is_gone, started)))


def statuses_of_threads(process):
    ids = [thread.id for thread in process.threads()] if psutil.LINUX else [process.pid]
    return [psutil.Process(each).status() for each in ids]


def test_an_agent_that_leaves_nothing_running_keeps_its_process(restless):
    with restless("Tidy") as agent:
        sessions = set()
        for seed in range(3):
            agent.reset(seed)
            sessions.add(agent.act(view(1))[0].subject)
            agent.leave()
    assert len(sessions) == 1


POOLED = """
import multiprocessing

def think():
    assert __name__ == "bot"  # so that a process finds it without importing Supplyline
    return []

class Bot:
    def act(self, view):
        with multiprocessing.get_context("forkserver").Pool(1) as pool:
            return pool.apply_async(think).get(120)
"""


def test_an_agent_whose_practice_starts_a_fork_server_plays(tmp_path):
    (tmp_path / "bot.py").write_text(POOLED)
    with contextlib.closing(IsolatedAgent(Program("bot.py:Bot", str(tmp_path)), PATIENCE, view(1))) as agent:
        agent.reset(0)
        assert agent.act(view(1)) == []


def test_logging_and_an_impossible_order_are_not_faults(agent):
    [event] = Game(duel(8)).resolve({"red": agent.act(view(8))})[:1]
    assert event.kind == "order_rejected"


def test_only_the_process_that_was_asked_answers(agent):
    assert agent.act(view(13)) == []
    assert agent.act(view(12))[0].mission == "hold"


def test_a_late_answer_is_a_timeout(agent, monkeypatch):
    monkeypatch.setattr(agent, "_turn_seconds", 0.01)
    with pytest.raises(ForfeitError, match="act ran out of time") as caught:
        agent.act(view(9))
    assert caught.value.kind == "timeout"


def test_an_agent_stuck_in_compiled_code_is_killed(agent, monkeypatch):
    monkeypatch.setattr(agent, "_turn_seconds", 0.01)
    root = psutil.Process(agent._process._process.pid)
    processes = [root, *root.children(recursive=True)]
    with pytest.raises(ForfeitError, match="out of time"):
        agent.act(view(11))
    wait_until(lambda: all(map(is_gone, processes)))


@pytest.mark.parametrize("data", [None, {}, [[0]], [0.5], [0, 0], [{"unit": "r", "code": "x"}], [2**70]])
def test_what_comes_back_is_checked_again(data):
    with pytest.raises(ForfeitError) as caught:
        moves_from_json(data, slots=1)
    assert caught.value.kind == "rubbish"


def test_the_longest_orders_of_any_use_are_not_too_long():
    order = {"unit": "r", "mission": "advance", "path": [[2047, 2047]] * ROUTE_LENGTH}
    assert len(moves_from_json([order] * QUEUE_LENGTH * 50, slots=50)) == QUEUE_LENGTH * 50


def test_a_class_that_is_no_agent_is_refused(tmp_path):
    agent = IsolatedAgent(Program("fractions:Fraction", str(tmp_path)), PATIENCE)
    with contextlib.closing(agent), pytest.raises(AgentError, match="needs a method act"):
        agent.reset(0)


def test_a_pickled_view_has_neither_the_seed_nor_the_enemys_set_up():
    seed = 0x1234_5678_9ABC_DEF1
    game = Game(load_scenario("skirmish"), seed)
    game.resolve()
    sent = pickle.dumps(game.view("red"))
    assert struct.pack("<q", seed) in pickle.dumps(game)
    assert struct.pack("<q", seed) not in sent
    assert [unit.id for unit in game.units if unit.side == "blue" and unit.id.encode() in sent] == []


def test_an_agents_seed_is_keyed_by_the_hidden_set_up():
    keys = [b"", secret_of(duel()), secret_of(unequal_armies())]
    assert len({agent_seed(3, "red", key=key) for key in keys}) == 3
    assert secret_of(duel(turns=9)) == secret_of(duel())
