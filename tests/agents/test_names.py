import shutil
from pathlib import Path

import pytest

from supplyline import ScenarioError, load_scenario
from supplyline.scenario.loading import locate_scenario
from supplyline_agents import AgentError, builtin_agents, load_agent
from supplyline_agents.learned.bundled import weights_file
from supplyline_agents.names import BuiltIn, FileClass, ModuleClass, Trained, runs_users_code, source_of
from supplyline_training.learning.paths import agent_in, scenario_in, stored_agent_in


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))


def train_into(file):
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(weights_file("league"), file)


def test_each_form_of_a_name(tmp_path):
    Path("run").mkdir()
    forms = {
        "greedy": BuiltIn("greedy"),
        "builtin:greedy": BuiltIn("greedy"),
        "~/run": Trained(tmp_path / "run"),
        "bots.mine:Bot": ModuleClass("bots.mine", "Bot"),
        "~/bot.py:Bot": FileClass(tmp_path / "bot.py", "Bot"),
    }
    assert {name: source_of(name) for name in forms} == forms
    assert list(filter(runs_users_code, [*forms, "gredy", "builtin:x"])) == ["bots.mine:Bot", "~/bot.py:Bot"]


@pytest.mark.parametrize("file", ["idle", "idle/agent.safetensors", "idle/checkpoints/step-1.safetensors"])
def test_a_trained_agent_with_a_built_in_name_needs_either_spelling(file):
    train_into(file)
    with pytest.raises(AgentError, match=r"builtin:idle .* \./idle "):
        load_agent("idle")
    kinds = [type(load_agent(spec)).__name__ for spec in ("builtin:idle", "./idle", Path("idle"))]
    assert kinds == ["Idle", "LearnedAgent", "LearnedAgent"]


def test_what_only_shares_a_name_is_not_in_the_way():
    Path("search").mkdir()
    Path("pocket").mkdir()
    for name in ("search/notes.txt", "greedy", "skirmish"):
        Path(name).write_text("some results")
    assert [source_of(name) for name in builtin_agents()] == list(map(BuiltIn, builtin_agents()))
    assert [load_scenario(name).name for name in ("pocket", "skirmish")] == ["pocket", "skirmish"]


def test_a_settings_file_is_refused_but_a_stored_run_keeps_its_built_in_agent():
    train_into("mine/idle/agent.safetensors")
    with pytest.raises(AgentError, match="ambiguous"):
        agent_in(Path("mine"), "idle")
    assert stored_agent_in(Path("mine"), "idle") == "builtin:idle"
    train_into("idle/agent.safetensors")
    assert agent_in(Path(), "./idle") == "./idle"


def test_a_scenario_with_a_bundled_name_needs_either_spelling():
    shutil.copy(locate_scenario("pocket"), "skirmish")
    for find in (load_scenario, lambda name: scenario_in(Path(), name)):
        with pytest.raises(ScenarioError, match=r"builtin:skirmish .* \./skirmish "):
            find("skirmish")
    names = ("builtin:skirmish", scenario_in(Path(), "./skirmish"), "~/skirmish", "pocket")
    bundled, own, at_home, pocket = (load_scenario(name).board.cell_count for name in names)
    assert own == at_home == pocket != bundled
