"""The time and memory that it takes to refuse an oversized or monstrous scenario, or an oversized request.

Each figure is of a whole process, start-up included. The memory is never less than this script's own.
Name cases as arguments, or `requests` for all that are not scenarios. Needs Linux or macOS.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

MOST_SECONDS, MOST_MB = 5, 1024
ROOM = 32 * 2**20 - 1000
SIDES = 'sides = [{ name = "red" }, { name = "blue" }]\n'
UNIT = '[[units]]\nid = "u{}"\nside = "red"\ntype = "infantry"\nat = [0, 0]\n'
CITY = '[[cities]]\nname = "c{}"\nside = "red"\nat = [0, 1]\n'
BLUE = '[[units]]\nid = "b"\nside = "blue"\ntype = "armor"\nat = [0, 1]\n'
MAP = '[map]\nterrain = "...."\n'
ARMIES = UNIT.format("") + BLUE


def many(template, count=ROOM):
    """As many numbered copies as are asked for, or as fit in a file."""
    count = min(count, ROOM // len(template.format(f"{0:07}").encode()))
    return "".join(template.format(f"{number:07}") for number in range(count))


def full(piece, room=ROOM):
    return piece * (room // len(piece.encode()))


def drawn(rows, columns):
    return '[map]\nterrain = """\n' + ("." * columns + "\n") * rows + '"""\n'


FILES = {
    "2,049 cells a side": lambda: SIDES + drawn(2049, 2049) + ARMIES,
    "5,700 cells a side": lambda: SIDES + drawn(5700, 5700) + ARMIES,
    "16 million rows": lambda: SIDES + drawn(ROOM // 2, 1) + ARMIES,
    "a generated map of 10^18 cells": lambda: (
        SIDES + f'[map]\ngenerator = "mirrored"\nrows = {10**9}\ncolumns = {10**9}\n' + ARMIES
    ),
    "20,001 units": lambda: SIDES + MAP + many(UNIT, 20_000) + BLUE,
    "20,001 units by count": lambda: SIDES + MAP + ARMIES + "count = 20000\n",
    "32 MB of units": lambda: SIDES + MAP + many(UNIT),
    "20,001 cities": lambda: SIDES + MAP + ARMIES + many(CITY, 20_001),
    "32 MB of cities": lambda: SIDES + MAP + ARMIES + many(CITY),
    "11 sides": lambda: MAP + ARMIES + many('[[sides]]\nname = "s{}"\n', 11),
    "99,000 sides": lambda: MAP + ARMIES + many('[[sides]]\nname = "s{}"\n', 99_000),
    "111 nations": lambda: SIDES + MAP + ARMIES + many('[[nations]]\nname = "n{}"\n', 111),
    "a side of 490,000 nations": lambda: (
        MAP + ARMIES + '[[sides]]\nname = "red"\nnations = [' + many('"n{}",', 490_000) + "]"
    ),
    "101 unit types": lambda: SIDES + MAP + ARMIES + many("[unit_types.t{}]\n", 101),
    "99,000 territories": lambda: (
        SIDES
        + '[rules]\nmovement = "range_limit"\n[map]\nboard = "territories"\n'
        + many('[[map.territories]]\nname = "t{}"\n', 99_000)
        + ARMIES
    ),
    "33 MB": lambda: "#" * 33 * 2**20,
    "32 MB of blank lines": lambda: full("\r\n"),
    "32 MB of spaces": lambda: full(" ") + "?",
    "32 MB of numbers": lambda: "a = [" + full("1,") + "]",
    "32 MB of tables": lambda: many("[t{}]\n"),
    "32 MB of brackets": lambda: "a = " + full("["),
    "32 MB of quotes": lambda: "a = " + full('"'),
    "32 MB of escapes": lambda: 'a = "' + full("\\n") + '"',
    "32 MB of accents": lambda: 'a = "e' + full("\u0301\u0323") + '"',
    "one number of 32 MB": lambda: "a = " + full("9"),
    "one key of 32 MB": lambda: '"' + full("k") + '" = 1',
    "a key of 400,000 parts": lambda: "a." * 400_000 + "a = 1",
    "99,000 tables": lambda: many("[t{}.a.b.c.d]\n", 99_000),
    "499,000 unknown keys": lambda: many("k{} = 1\n", 499_000),
    "a city of 249,000 keys": lambda: "cities = [{" + many("k{} = 1,", 249_000) + "a = 1}]",
    "249,000 empty territories": lambda: "map.territories = [" + "{}," * 249_000 + "]",
}

HUGE = 10**23
SETTINGS = [
    "bout_units = 100000",
    "bouts = 1000",
    "bouts = 100\nbout_units = 60000",
    "width = 2048\nsnapshots = 100",
    'bouts = 1000\nscenarios = [{ scenario = "world_1939" }]',
]
COMMANDS = [
    f"play skirmish idle idle --games {HUGE}",
    *(f"train {option} {HUGE}" for option in ("--test-games", "--steps", "--seed", "--minutes")),
    "train --workers 5000",
    "tournament skirmish idle greedy --workers 5000",
    f"tournament skirmish idle greedy --games {HUGE}",
    "balance skirmish --workers 5000",
    f"balance skirmish --games {HUGE}",
]
CALLS = ['BatchEnv("skirmish", num_games=10**5)', 'BatchEnv("world_1939", num_games=10**5)']
CALLER = """
import sys, supplyline
try:
    supplyline.{}
except ValueError as error:
    print(error, file=sys.stderr)
    sys.exit(2)
"""
SUPPLYLINE = ["-m", "supplyline_training"]
FILE = "big.toml"

# Each case is Python's arguments, and what makes the text of the file that they may name.
SCENARIOS = {
    name: ([*SUPPLYLINE, "check", FILE], lambda make=make: f"turns = 1\n{make()}")
    for name, make in FILES.items()
}
REQUESTS = {
    **{
        text.replace("\n", ", "): ([*SUPPLYLINE, "train", "--config", FILE], text.__str__)
        for text in SETTINGS
    },
    **{line.replace(str(HUGE), "10^23"): ([*SUPPLYLINE, *line.split()], str) for line in COMMANDS},
    **{call: (["-c", CALLER.format(call)], str) for call in CALLS},
}


def measure(arguments, folder):
    """The CPU seconds, the peak megabytes, the exit status and the message."""
    with subprocess.Popen(
        [sys.executable, *arguments], cwd=folder, stderr=subprocess.PIPE, text=True
    ) as process:
        message = " ".join(process.stderr.read().split())
        _, status, usage = os.wait4(process.pid, 0)
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return usage.ru_utime + usage.ru_stime, peak, os.waitstatus_to_exitcode(status), message


def main():
    cases, misses = SCENARIOS | REQUESTS, 0
    for name in REQUESTS if sys.argv[1:] == ["requests"] else sys.argv[1:] or cases:
        arguments, text = cases[name]
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, FILE).write_bytes(f"format = 1\n{text()}".encode())
            seconds, megabytes, status, message = measure(arguments, folder)
            left_a_folder = any(path.is_dir() for path in Path(folder).iterdir())
        missed = status != 2 or seconds > MOST_SECONDS or megabytes > MOST_MB or left_a_folder
        misses += missed
        cause = message.rpartition(f"{FILE}: ")[2].rpartition("─ │ ")[2]
        print(
            f"{name[:47]:<48}{seconds:5.1f} s{megabytes:6.0f} MB  {'MISSED ' * missed}{cause[:90]}",
            flush=True,
        )
    raise SystemExit(misses > 0)


if __name__ == "__main__":
    main()
