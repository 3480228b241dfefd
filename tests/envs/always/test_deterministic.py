"""Scenario, seed and orders fix the game."""

import os
import pickle
import subprocess
import sys

import numpy as np
from hypothesis import given

from supplyline import BatchEnv, Game
from tests.envs.always.wars import (
    TURNS,
    facts,
    on_the_large_scenarios_too,
    random_turns,
    scenarios,
    seeded,
    seeds,
    under_every_rule_too,
)

REPLAY = """
import pickle, sys
from supplyline import Game

results = []
for scenario, seed, turns in pickle.load(sys.stdin.buffer):
    game = Game(scenario, seed)
    results.append([(game.resolve(answers), game.state_hash()) for answers in turns])
pickle.dump(results, sys.stdout.buffer)
"""


@seeded(35)
@on_the_large_scenarios_too
@under_every_rule_too
@given(scenarios, seeds)
def test_the_same_orders_give_the_same_game_whether_or_not_anyone_looks(scenario, seed):
    watched, unwatched = Game(scenario, seed), Game(scenario, seed)
    for answers in random_turns(watched, seed):
        assert watched.resolve(answers) == unwatched.resolve(answers)
        assert watched.state_hash() == unwatched.state_hash()
    side = watched.scenario.sides[0]
    assert facts(watched.view(side)) == facts(unwatched.view(side))


def test_another_process_plays_the_same_games():
    games, results = [], []

    @seeded(16)
    @on_the_large_scenarios_too
    @under_every_rule_too
    @given(scenarios, seeds)
    def record(scenario, seed):
        game, turns, result = Game(scenario, seed), [], []
        for answers in random_turns(game, seed):
            turns.append(answers)
            result.append((game.resolve(answers), game.state_hash()))
        games.append((scenario, seed, turns))
        results.append(result)

    record()
    replayed = subprocess.run(
        [sys.executable, "-c", REPLAY],
        input=pickle.dumps(games),
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONHASHSEED": "1234", "PYTHONPATH": os.pathsep.join(sys.path)},
        check=True,
    )
    assert pickle.loads(replayed.stdout) == results


@seeded(16)
@on_the_large_scenarios_too
@under_every_rule_too
@given(scenarios, seeds)
def test_the_number_of_threads_changes_nothing(scenario, seed):
    rng = np.random.default_rng(seed)
    single, threaded = (BatchEnv(scenario, 7, threads, max_cycles=TURNS) for threads in (1, 3))
    observations = single.reset(seed)
    np.testing.assert_equal(threaded.reset(seed), observations)
    for _ in range(TURNS + 2):  # through a restart
        actions = (rng.random(observations["legal"].shape) * observations["legal"]).argmax(axis=-1)
        result = single.step(actions)
        np.testing.assert_equal(threaded.step(actions), result)
        observations = result[0]
    assert list(map(threaded.state_hash, range(7))) == list(map(single.state_hash, range(7)))
    threaded.close()
