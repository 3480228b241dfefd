"""`Game`, the PettingZoo environment and `BatchEnv` play the same turn."""

import numpy as np
import pytest
from hypothesis import given

from supplyline import BatchEnv, Game, parallel_env
from tests.envs.always.wars import (
    facts,
    on_the_large_scenarios_too,
    random_turns,
    scenarios,
    seeded,
    seeds,
    under_every_rule_too,
)

WATCHED = 1  # the game of the batch that is compared; its neighbours carry on idly


def step_batch(batch, answers):
    actions, orders = np.zeros((batch.num_games, len(batch.sides), *batch.action_space.shape), int), {}
    for side, answer in answers.items():
        if isinstance(answer, list):
            orders[side] = answer
        else:
            actions[WATCHED, batch.sides.index(side)] = answer
    return batch.step(actions, {WATCHED: orders})


@seeded(40)
@on_the_large_scenarios_too
@under_every_rule_too
@given(scenarios, seeds)
def test_every_entry_point_gives_the_same_states_views_and_rewards(scenario, seed):
    game, env, batch = Game(scenario, seed + WATCHED), parallel_env(scenario), BatchEnv(scenario, 3)
    env.reset(seed + WATCHED)
    batch.reset(seed)
    assert game.state_hash() == env.game.state_hash() == batch.state_hash(WATCHED)
    for answers in random_turns(game, seed):
        answers = {side: answers[side] for side in env.agents}
        game.resolve(answers)
        observations, rewards, terminations, _, _ = env.step(answers)
        batched, batch_rewards, terminated, _, infos = step_batch(batch, answers)
        assert env.game.state_hash() == game.state_hash()
        assert infos["restarted"][WATCHED] == game.done
        if game.done:
            batched = infos["final_observation"]
            assert batch.state_hash(WATCHED) == Game(scenario, batch.seeds[WATCHED]).state_hash()
        else:
            assert batch.state_hash(WATCHED) == game.state_hash()
            first = batch.sides[0]
            assert facts(batch.view(WATCHED, first)) == facts(game.view(first))
        for side, observation in observations.items():
            seat = WATCHED, batch.sides.index(side)
            np.testing.assert_equal(game.view(side).observation, observation)
            np.testing.assert_equal({key: array[seat] for key, array in batched.items()}, observation)
            assert batch_rewards[seat] == pytest.approx(rewards[side], abs=1e-6)
            assert terminated[seat] == terminations[side]
