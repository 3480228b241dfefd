"""Recorded games for the tests, and ways to take their files apart."""

import base64
import functools
import io
import json
import re
import zlib

import numpy as np

from supplyline import Game, Order
from supplyline.replay import container
from supplyline_agents import load_agent
from tests.boards import city, scenario, unit
from tests.setups import legal_choices


def played_at_random(scenario, turns, seed=0):
    game, rng = Game(scenario, seed, record=True), np.random.default_rng(seed)
    while game.turn < turns and not game.done:
        sides = game.scenario.sides
        game.resolve({side: legal_choices(game.view(side).observation["legal"], rng) for side in sides})
    return game


def played_by(scenario, names, seed=0, turns=1000):
    game = Game(scenario, seed, record=True)
    agents = dict(zip(game.scenario.sides, map(load_agent, names), strict=True))
    for agent in agents.values():
        agent.reset(seed)
    while game.turn < turns and not game.done:
        game.resolve({side: agent.act(game.view(side)) for side, agent in agents.items()})
    return game


@functools.cache
def siege():
    """The garrison of the Bastion is cut off early on, and starves."""
    return played_by("pocket", ["encircler", "defender"]).replay({"red": "encircler", "blue": "defender"})


def routed_attack():
    """Red attacks from column 2 into column 3, breaks, and ends the turn further back."""
    units = [
        unit("r", "red", (0, 2), "armor", strength=30, morale=26),
        unit("b", "blue", (0, 3), entrenchment=100),
    ]
    game = Game(scenario("......", units, owner="000111", cities=[city("Rose", "red", (0, 0))]), record=True)
    game.resolve({"red": [Order("r", "drive", target=(0, 3))]})
    assert game.unit("r").cell[1] < 2
    return game


def taken_apart(content):
    head, tables = container.parted(io.BytesIO(content))
    return json.loads(head), tables


def put_together(head, tables):
    return container.joined(json.dumps(head).encode(), tables)


def save_changed(replay, path, change):
    """Save it, with `change` made to the input log: a file that is sound, but says something else."""
    replay.save(path)
    head, tables = taken_apart(path.read_bytes())
    change(head["script"])
    path.write_bytes(put_together(head, tables))
    return path


def carried_by(page):
    """What a page holds, unpacked."""
    return zlib.decompress(base64.b64decode(re.search(rb'id="replay"[^>]*>([^<]*)<', page)[1]))
