"""Compiled rules are cached, and an edit can never leave stale ones running."""

import ast
import importlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import supplyline
from supplyline.engine.jit import cache
from tests.sources import imports_of, module_name

PACKAGE = Path(supplyline.__file__).parent
COMPILED_FOLDERS = ["engine", "encoding", "scenario/generator"]


@pytest.fixture
def engine_copy(tmp_path):
    return shutil.copytree(
        cache.ENGINE_FOLDER, tmp_path / "engine", ignore=shutil.ignore_patterns("__pycache__")
    )


def test_the_fingerprint_follows_every_file_that_compiled_code_can_reach(engine_copy, tmp_path, monkeypatch):
    encoding = shutil.copytree(PACKAGE / "encoding", tmp_path / "encoding")
    original = cache.fingerprint(PACKAGE / "encoding")
    monkeypatch.setattr(cache, "ENGINE_FOLDER", engine_copy)
    seen = {cache.fingerprint(encoding)}
    assert seen == {original}
    sources = list(tmp_path.rglob("*.py"))
    for source in sources:
        source.write_bytes(source.read_bytes() + b"#")
        seen.add(cache.fingerprint(encoding))
    assert len(seen) == len(sources) + 1


ANNOUNCEMENT = "supplyline: compiling a trial (once; later runs load it)\n"
ASK = "from engine.caller import answer; print(answer())"


def write_trial(engine, number):
    (engine / "callee.py").write_text(
        f"from .jit import compiled\n@compiled\ndef number():\n    return {number}\n"
    )
    caller = "from .jit import entry_point\nfrom .callee import number\n"
    (engine / "caller.py").write_text(
        caller + "@entry_point('a trial')\ndef answer():\n    return number()\n"
    )


def start(engine, cache_folder, code=ASK):
    settings = {"SUPPLYLINE_CACHE_DIR": str(cache_folder), "NUMBA_DISABLE_JIT": "0"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(
        [sys.executable, "-B", "-c", code], cwd=engine.parent, env=os.environ | settings, **pipes
    )


def test_a_compile_is_announced_kept_and_redone_when_a_callee_changes(engine_copy, tmp_path):
    answers = []
    for number in (1, 1, 2):
        write_trial(engine_copy, number)
        answers.append(start(engine_copy, tmp_path / "cache").communicate())
    assert answers == [("1\n", ANNOUNCEMENT), ("1\n", ""), ("2\n", ANNOUNCEMENT)]


def test_installs_in_two_places_that_start_together_compile_once(engine_copy, tmp_path):
    write_trial(engine_copy, 3)
    twin = shutil.copytree(engine_copy, tmp_path / "elsewhere" / "engine")
    runs = [start(engine, tmp_path / "cache") for engine in (engine_copy, twin)]
    printed, notes = zip(*(run.communicate() for run in runs), strict=True)
    assert printed == ("3\n", "3\n") and "".join(notes).count(ANNOUNCEMENT) == 1


def test_code_that_cannot_be_kept_is_no_error_and_hides_none_that_was(engine_copy, tmp_path):
    write_trial(engine_copy, 6)
    with (engine_copy / "caller.py").open("a") as caller:
        caller.write("@entry_point('another')\ndef other():\n    return 7\n")
    both = f"from engine.caller import other; print(other()); {ASK}"
    start(engine_copy, tmp_path / "cache", both).communicate()
    for path in list((tmp_path / "cache").rglob("other-*")):
        path.unlink()
    path.with_suffix(".lock").mkdir()  # which, unlike permissions, stops an administrator too
    advice = "supplyline: compiling another (set SUPPLYLINE_CACHE_DIR to keep it)\n"
    assert start(engine_copy, tmp_path / "cache", both).communicate() == ("7\n6\n", advice)


def test_damaged_code_is_compiled_again(engine_copy, tmp_path):
    write_trial(engine_copy, 4)
    start(engine_copy, tmp_path / "cache").communicate()
    (kept,) = (path for path in (tmp_path / "cache").rglob("answer-*") if not path.suffix)
    kept.write_bytes(kept.read_bytes()[:-1] + b"?")
    assert start(engine_copy, tmp_path / "cache").communicate() == ("4\n", ANNOUNCEMENT)


def test_where_no_cache_can_be_written_workers_still_share_their_parents_code(engine_copy, tmp_path):
    write_trial(engine_copy, 5)
    (tmp_path / "file").touch()
    code = f"{ASK}; import os, subprocess, sys; subprocess.run([sys.executable, '-B', '-c', {ASK!r}])"
    printed, notes = start(
        engine_copy, tmp_path / "file", f"{code}; print(os.environ['SUPPLYLINE_TEMPORARY_CACHE'])"
    ).communicate()
    *answers, stand_in = printed.split()
    assert answers == ["5", "5"] and not Path(stand_in).exists()
    assert notes == "supplyline: compiling a trial (set SUPPLYLINE_CACHE_DIR to keep it)\n"


@pytest.mark.parametrize("folder", COMPILED_FOLDERS)
def test_compiled_code_imports_only_what_its_fingerprint_covers(folder):
    allowed = ("supplyline.engine.", f"supplyline.{folder.replace('/', '.')}.")
    ours = {name for name in imports_of(PACKAGE / folder) if name.startswith("supplyline")}
    assert ours
    assert {name for name in ours if not name.startswith(allowed)} == set()


def test_nothing_is_compiled_outside_those_folders():
    users = [
        path for path in PACKAGE.rglob("*.py") if any(decorated(path, "compiled", "inlined", "entry_point"))
    ]
    assert users
    assert [
        p for p in users if not any(p.is_relative_to(PACKAGE / folder) for folder in COMPILED_FOLDERS)
    ] == []


def test_only_spliced_functions_return_records():
    """Any other compiled function would return a copy, and writes to it would be lost."""
    assert returning_records("spliced") == ["world_at"]
    assert returning_records("compiled", "inlined") == []


def test_a_caller_of_world_at_writes_nothing_itself():
    """Numba may prune such a write as dead code."""
    functions = [
        f for path in PACKAGE.rglob("*.py") for f in decorated(path, "entry_point", "compiled", "inlined")
    ]
    callers = [function for function in functions if "world_at(" in ast.unparse(function)]
    assert callers
    for function in callers:
        targets = [node for node in ast.walk(function) if isinstance(getattr(node, "ctx", None), ast.Store)]
        assert all(isinstance(target, ast.Name | ast.Tuple) for target in targets), function.name


def decorated(path, *decorators):
    for node in ast.walk(ast.parse(path.read_bytes())):
        marks = node.decorator_list if isinstance(node, ast.FunctionDef) else []
        if any(ast.unparse(mark).partition("(")[0] in decorators for mark in marks):
            yield node


def returning_records(*decorators):
    found = []
    for path in PACKAGE.rglob("*.py"):
        for function in decorated(path, *decorators):
            scope = vars(importlib.import_module(module_name(path)))
            named = [scope.get(node.id) for node in ast.walk(function.returns) if isinstance(node, ast.Name)]
            if any(map(holds_records, named)):
                found.append(function.name)
    return found


def holds_records(kind):
    if not (isinstance(kind, type) and kind.__module__.startswith("supplyline")) or issubclass(kind, int):
        return False
    fields = getattr(kind, "__annotations__", {}).values()
    return any(map(holds_records, fields)) if issubclass(kind, tuple) else bool(fields)
