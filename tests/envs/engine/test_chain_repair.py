"""The cities' chain is repaired each turn, not traced again. It must come out the same."""

import numpy as np
from hypothesis import given

from supplyline import Game
from supplyline.engine.opening import open_games
from supplyline.game.arena import FIRST_GAME
from supplyline.game.snapshots.board import supply_map
from tests.envs.always.wars import random_answers, scenarios, seeded, seeds


def assert_as_if_traced_afresh(game):
    fresh = game.clone()
    open_games(fresh._arena.worlds, FIRST_GAME)
    for alliance in range(len(game.scenario.alliances)):
        np.testing.assert_array_equal(
            supply_map(game._arena, 0, alliance), supply_map(fresh._arena, 0, alliance)
        )


def play_and_compare(scenario, seed):
    game, rng = Game(scenario, seed), np.random.default_rng(seed)
    while not game.done:
        game.resolve(random_answers(rng, game))
        assert_as_if_traced_afresh(game)


@seeded(100)
@given(scenarios, seeds)
def test_on_crowded_boards(scenario, seed):
    play_and_compare(scenario, seed)


def test_through_whole_skirmishes():
    for seed in range(30):
        play_and_compare("skirmish", seed)
