import pytest

from supplyline import Game, bundled_scenarios
from tests.training.cli.commands import refusal, run, run_json

AGENTS = """
class Chatty:
    def act(self, view):
        print("thinking")
        return []

class Crashing:
    def act(self, view):
        return 1 / 0

class Rubbish:
    def act(self, view):
        return "north"

class Leaving:
    def act(self, view):
        raise SystemExit

class Raw:
    def act(self, view):
        import ctypes, os
        os.write(1, b"raw")
        c = ctypes.CDLL(None)
        c.fdopen.restype = ctypes.c_void_p
        c.fputs(b" and buffered", ctypes.c_void_p(c.fdopen(1, b"w")))  # even under PYTHONUNBUFFERED
        return []
"""


@pytest.fixture
def agents(tmp_path):
    path = tmp_path / "[bold]mine.py"
    path.write_text(AGENTS)
    return path


@pytest.mark.parametrize("command", ["play", "train", "tournament", "games", "check", "list"])
def test_help_has_an_example(command):
    assert f"Example: supplyline {command}" in " ".join(run(command, "--help").stdout.split())


def test_list_names_the_scenarios_and_agents():
    names = run_json("list")
    assert names["scenarios"] == bundled_scenarios()
    assert names["agents"] == [
        "idle",
        "random",
        "greedy",
        "defender",
        "encircler",
        "search",
        "champion",
        "adaptive",
    ]
    assert "encircler" in run("list").stdout


def test_check_gives_the_hash_of_the_opening_at_seed_0():
    assert run_json("check", "skirmish")["state_hash"] == Game("skirmish", 0).state_hash()


@pytest.mark.parametrize("assignment", ["rules.fog=false", "rules.fog = False", "sides.red.power=1.5"])
def test_set_changes_the_game(assignment):
    assert run_json("check", "pocket", "--set", assignment)["state_hash"] != Game("pocket").state_hash()


def test_each_seed_is_played_from_every_seat():
    result = run_json("play", "pocket", "idle", "idle", "--games", 6)
    assert (result["games"], result["score"]) == (6, 0.5)
    assert [(side["side"], side["score"]) for side in result["sides"]] == [("red", 0), ("blue", 1)]


def test_fixed_seats_keep_the_first_agent_on_the_first_side():
    result = run_json("play", "pocket", "idle", "idle", "--games", 5, "--fixed-seats")
    assert result["low"] == result["score"] == 0 < result["high"] < 1


def test_the_seed_fixes_the_result():
    first, again, other = (
        run_json("play", "skirmish", "random", "greedy", "--games", 8, "--seed", s) for s in (1, 1, 9)
    )
    assert first == again != other


def test_an_agent_is_named_as_typed_and_its_prints_stay_out_of_the_json(agents):
    name = f"{agents}:Chatty"
    assert run_json("play", "pocket", name, "idle")["agents"][0]["agent"] == name
    assert "[bold]mine.py" in "".join(run("play", "pocket", name, "idle").stdout.split())


def test_what_is_written_past_python_stays_out_of_the_json_too(agents, capfd):
    run_json("play", "pocket", f"{agents}:Raw", "idle", "--set", "turns=1")
    assert capfd.readouterr() == ("", "raw and buffered")


@pytest.mark.parametrize(
    ("name", "message"),
    [("Crashing", "line 9: ZeroDivisionError"), ("Rubbish", "'north'"), ("Leaving", "SystemExit")],
)
def test_a_failing_agent_is_named_with_the_cause(agents, name, message):
    said = refusal("play", "pocket", f"{agents}:{name}", "idle")
    assert name in said
    assert message in said


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play skirmsh idle idle", "did you mean 'skirmish'"),
        ("play skirmish gredy idle", "did you mean 'greedy'"),
        ("play skirmish idle", "needs 2 agents"),
        ("play skirmish idle idle --games 0", "--games"),
        ("check skirmish --set rules.fog", "KEY=VALUE"),
        ("check skirmish --set rules.stack_limt=3", "did you mean 'stack_limit'"),
        ("check skirmish --set rules.stack_limit=many", "rules.stack_limit"),
        ("check .", "cannot be read"),
    ],
)
def test_a_users_error_is_one_message_and_status_2(arguments, message):
    assert message in refusal(*arguments.split())


def test_check_warns_by_name_and_does_not_call_the_set_up_playable():
    assert "is playable" in run("check", "pocket").stdout and run_json("check", "pocket")["warnings"] == []
    command = ["check", "poland_1939", "--set", "turns=1"]
    said = run(*command)
    assert said.exit_code == 0 and "playable" not in said.stdout
    for warning in (warnings := run_json(*command)["warnings"]):
        assert f"Warning: {warning['text']}" in said.stdout
    assert ["germany", "Lwow"] in [warning["names"] for warning in warnings]
