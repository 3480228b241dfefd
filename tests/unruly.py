"""Users' agents that misbehave, and watching the processes that a run leaves."""

import time

import psutil

PATIENCE = 600  # seconds. Only a failing test waits so long, however busy the machine is

# One class does it all, by the scenario's number of turns, since each class costs a process to start.
SOURCE = """
import ctypes, os, random, sys, time
from pathlib import Path

from supplyline import Order

print("loading is allowed to be noisy")


class Unruly:
    built = 0
    is_warm = False

    def __init__(self):
        Unruly.built += 1
        self.games = 0

    def reset(self, seed):
        self.games += 1

    def act(self, view):
        was_warm, Unruly.is_warm = Unruly.is_warm, True
        unit = view.units[0].id
        return {
            1: lambda: [Order(unit, "hold", subject=f"{Unruly.built} {self.games} {random.random()}")],
            2: lambda: 1 / 0,
            3: lambda: print("=hello") or [],
            4: lambda: os.write(1, b"x" * 200_000) and [],
            5: lambda: "north",
            6: lambda: [99],
            7: lambda: sys.exit(3),
            8: lambda: print("thinking", file=sys.stderr) or [Order(unit, "advance", target=object())],
            9: lambda: time.sleep(0.02) or [],
            10: lambda: ctypes.string_at(0),
            11: lambda: Path("stuck").touch() or ctypes.PyDLL(None).sleep(10_000),
            12: lambda: [Order(unit, "hold" if was_warm else "entrench")],
            13: lambda: os.wait() and [] if os.fork() else sys.exit(),
            14: lambda: [Order(unit, "hold")] * 10_000,
            15: lambda: object(),
            16: lambda: ctypes.CDLL(None).printf(b"from C") and [],
        }[view.turns]()
"""


def write_agent(folder):
    (folder / "unruly.py").write_text(SOURCE)
    return "unruly.py:Unruly"


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
