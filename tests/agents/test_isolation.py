import contextlib
import functools
import pickle
import struct

import psutil
import pytest

from supplyline import Game, load_scenario
from supplyline.engine.codes import QUEUE_LENGTH, ROUTE_LENGTH
from supplyline_agents import AgentError
from supplyline_agents.base import agent_seed, secret_of
from supplyline_agents.isolation.agent import IsolatedAgent, Program
from supplyline_agents.isolation.protocol import ForfeitError
from supplyline_agents.isolation.wire import answer_from_json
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
        (3, "print", "act wrote to standard output: =hello$"),
        (4, "print", "output: x{60}$"),
        (5, "rubbish", "not 'north'"),
        (6, "rubbish", "not 99"),
        (7, "crash", "SystemExit"),
        (10, "crash", "ended during act, with status 139"),
        (14, "rubbish", "takes 3.0,000 bytes as JSON"),
        (15, "rubbish", "not <object object>$"),
        (16, "print", "output: from C$"),
    ],
)
def test_a_fault_is_named_and_the_next_game_is_unharmed(agent, habit, kind, detail):
    with pytest.raises(ForfeitError, match=detail) as caught:
        agent.act(view(habit))
    assert caught.value.kind == kind
    agent.leave()
    assert memory(agent, 0)[1] == 1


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
        answer_from_json(data, slots=1)
    assert caught.value.kind == "rubbish"


def test_the_longest_orders_of_any_use_are_not_too_long():
    order = {"unit": "r", "mission": "advance", "path": [[2047, 2047]] * ROUTE_LENGTH}
    assert len(answer_from_json([order] * QUEUE_LENGTH * 50, slots=50)) == QUEUE_LENGTH * 50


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
