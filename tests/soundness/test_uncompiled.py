"""As plain Python, the rules play as they do compiled. The transcripts show this for land war only."""

import hashlib
import json
import os
import subprocess
import sys

import numba
import pytest

from supplyline import load_scenario
from tools.soak.play import Soak

TURNS = {
    "combined_arms": 6,
    "grand_strategy": 3,
    "poland_1939": 1,
    "provinces": 4,
    "pods": 3,
    "squadron": 4,
    "territories": 4,
}

pytestmark = pytest.mark.skipif(not numba.config.DISABLE_JIT, reason="needs NUMBA_DISABLE_JIT=1")


def fingerprint(name):
    """Of the state after some random turns, the choices that it offers, and what the first side observes."""
    soak = Soak(load_scenario(name), games=1, seed=1, ordered_share=0.3)
    for _ in range(TURNS[name]):
        soak.step()
    candidates = soak.batch._arena.candidates
    targets = candidates["target"][candidates["mission"] >= 0]
    rows = soak.batch.view(0, soak.batch.sides[0]).observation["units"]
    return [
        soak.batch.state_hash(0),
        *(hashlib.sha256(part.tobytes()).hexdigest() for part in (targets, rows)),
    ]


@pytest.fixture(scope="module")
def compiled(request):
    command = [sys.executable, "-m", "tests.soundness.test_uncompiled"]
    environment = os.environ | {"NUMBA_DISABLE_JIT": "0"}
    return json.loads(subprocess.check_output(command, env=environment, cwd=request.config.rootpath))


@pytest.mark.parametrize("name", TURNS)
def test_random_turns_go_the_same_way(name, compiled):
    assert fingerprint(name) == compiled[name]


if __name__ == "__main__":
    print(json.dumps({name: fingerprint(name) for name in TURNS}))
