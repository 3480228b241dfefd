import sys
import uuid
from pathlib import Path

import pytest

from supplyline_agents import AgentError, builtin_agents, load_agent

SOURCE = """
class Mine:
    def act(self, view):
        return {answer}

class Needy(Mine):
    def __init__(self, depth): ...

class Leaving(Mine):
    def __init__(self):
        raise SystemExit

class Mute: ...
"""


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    write("my_bot.py", 1)
    yield
    for name in ("my_bot", "my_tables"):
        sys.modules.pop(name, None)


def write(name, answer):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(SOURCE.format(answer=answer))


def test_each_built_in_name_gives_a_new_agent():
    assert {"idle", "random", "greedy", "defender", "encircler"} <= set(builtin_agents())
    assert all(load_agent(name) is not load_agent(name) for name in builtin_agents())


@pytest.mark.parametrize("spec", ["my_bot:Mine", "my_bot.py:Mine", "{here}/my_bot.py:Mine"])
def test_a_class_by_module_or_file(spec):
    assert load_agent(spec.format(here=Path.cwd())).act(None) == 1


def test_files_of_one_name_stay_apart():
    write("other/my_bot.py", 2)
    assert [load_agent(f"{folder}/my_bot.py:Mine").act(None) for folder in (".", "other")] == [1, 2]


def test_an_edited_file_is_read_again():
    load_agent("my_bot.py:Mine")
    write("my_bot.py", 2)
    assert load_agent("my_bot.py:Mine").act(None) == 2


def test_a_file_can_import_its_neighbours():
    write("other/bot.py", "__import__('my_tables').ANSWER")
    Path("other/my_tables.py").write_text("ANSWER = 3")
    assert load_agent("other/bot.py:Mine").act(None) == 3


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("gredy", "did you mean 'greedy'"),
        ("my_bot.py", "name the class too"),
        ("my_bot.py:Mien", "no class 'Mien'; did you mean 'Mine'"),
        ("my_bot.py:Needy", "no arguments failed.*depth"),
        ("my_bot:Mute", "needs a method act"),
        ("absent.py:Mine", "cannot import absent.py"),
        ("absent:Mine", "cannot import absent"),
        ("broken.py:Mine", "SyntaxError.*broken.py, line 4"),
        ("script.py:Mine", "cannot import script.py: SystemExit"),
        ("my_bot.py:Leaving", "no arguments failed: SystemExit"),
        (3, "by its name, path or class"),
    ],
)
def test_what_cannot_be_loaded_is_explained(spec, message):
    write("broken.py", "1 +")
    Path("script.py").write_text("raise SystemExit")
    with pytest.raises(AgentError, match=message):
        load_agent(spec)


def write_versions(bot, helpers):
    for version in (1, 2):
        for name, text in {"bot.py": bot, **helpers}.items():
            path = Path(f"v{version}", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text.replace("VERSION", str(version)))


@pytest.mark.parametrize(
    ("statement", "helpers"),
    [
        ("from {0} import N", {"{0}.py": "N = VERSION"}),
        ("from {0}_a import N", {"{0}_a.py": "from {0} import N", "{0}.py": "N = VERSION"}),
        ("import {0}.a; N = {0}.a.N", {"{0}/a.py": "N = VERSION"}),
        ("from {0} import N", {"{0}/__init__.py": "from .a import N", "{0}/a.py": "N = VERSION"}),
        (
            "import {0}.a as a; N = a.N",
            {"{0}/__init__.py": "", "{0}/a.py": "from {0}.b import N", "{0}/b.py": "N = VERSION"},
        ),
        ("import importlib; N = importlib.import_module('{0}').N", {"{0}.py": "N = VERSION"}),
    ],
)
@pytest.mark.parametrize(
    "opening", ["", "{}", "import os, sys; sys.path.insert(0, os.path.dirname(__file__))"]
)
def test_two_versions_each_import_their_own_helpers_early_or_late(statement, helpers, opening):
    helper = f"helper_{uuid.uuid4().hex}"
    statement = statement.format(helper)
    bot = f"{opening.format(statement)}\nclass Bot:\n    def act(self, view): {statement}; return N"
    write_versions(bot, {name.format(helper): text.format(helper) for name, text in helpers.items()})
    first, second = load_agent("v1/bot.py:Bot"), load_agent("v2/bot.py:Bot")
    assert [agent.act(None) for agent in (second, first, second)] == [2, 1, 2]


def write_bot_with_library(file, library, helper, version, adding="insert(0, {!r})", opening="import {}"):
    Path(library).mkdir(parents=True)
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    Path(library, f"{helper}.py").write_text(f"def think(): from {helper}_depth import N; return N")
    Path(library, f"{helper}_depth.py").write_text(f"N = {version}")
    Path(file).write_text(
        f"import sys\nsys.path.{adding.format(str(Path(library).resolve()))}\n{opening.format(helper)}\n"
        f"class Bot:\n    def act(self, view): import {helper}; return {helper}.think()"
    )
    return f"{file}:Bot"


@pytest.mark.parametrize("opening", ["import {}", ""])
@pytest.mark.parametrize("adding", ["insert(0, {!r})", "append({!r})"])
@pytest.mark.parametrize("file", ["bot.py", "source/bot.py"])
def test_two_versions_each_import_from_the_folder_that_they_add(file, adding, opening):
    helper = f"helper_{uuid.uuid4().hex}"
    first, second = (
        load_agent(write_bot_with_library(f"v{n}/{file}", f"v{n}/lib", helper, n, adding, opening))
        for n in (1, 2)
    )
    assert [agent.act(None) for agent in (first, second, first)] == [1, 2, 1]


def test_added_folders_that_are_equally_near_are_refused():
    helper = f"helper_{uuid.uuid4().hex}"
    load_agent(write_bot_with_library("bots/old.py", "bots/lib1", helper, 1))
    with pytest.raises(AgentError, match=r"is in both .*lib1 and .*lib2"):
        load_agent(write_bot_with_library("bots/new.py", "bots/lib2", helper, 2))


def test_a_neighbour_does_not_hide_a_library():
    write("other/bot.py", "__import__('fractions').Fraction(4)")
    Path("other/fractions.py").write_text("raise SystemExit")
    assert load_agent("other/bot.py:Mine").act(None) == 4


POOLED = """
import multiprocessing
import pooled_plan

def think():
    return pooled_plan.think()

class Bot:
    def act(self, method):
        with multiprocessing.get_context(method).Pool(1) as pool:
            return [pool.apply_async(job).get(120) for job in (think, pooled_plan.think)]
"""


def test_a_spawned_process_finds_an_agents_functions():
    write_versions(POOLED, {"pooled_plan.py": "def think(): return VERSION"})
    agents = [load_agent(f"v{version}/bot.py:Bot") for version in (1, 2)]
    assert agents[1].act("spawn") == [2, 2]
