import sys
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
