import numpy as np
import pytest

from supplyline import BatchEnv, Game
from supplyline_agents import BatchAgent, builtin_agents, load_agent
from tests.setups import SCENARIO_NAMES, SCENARIOS, legal_choices

BATCH_AGENTS = [name for name in builtin_agents() if isinstance(load_agent(name), BatchAgent)]


@pytest.mark.parametrize("scenario", SCENARIOS, ids=SCENARIO_NAMES)
@pytest.mark.parametrize("name", BATCH_AGENTS)
def test_every_choice_is_legal(name, scenario):
    agent, batch, rng = load_agent(name), BatchEnv(scenario, 4), np.random.default_rng(0)
    agent.reset(0)
    observations = batch.reset(0)
    for turn in range(min(scenario.turns, 40)):
        side, actions = turn // 5 % len(batch.sides), legal_choices(observations["legal"], rng)
        own = {key: array[:, side] for key, array in observations.items()}
        actions[:, side] = agent.act_batch(own)
        assert np.take_along_axis(own["legal"], actions[:, side, :, None], axis=-1).all()
        observations = batch.step(actions)[0]


@pytest.mark.parametrize("name", BATCH_AGENTS)
def test_acting_on_a_view_is_acting_on_a_batch_of_one(name):
    single, batched = load_agent(name), load_agent(name)
    single.reset(1)
    batched.reset(1)
    game, batch = Game("skirmish", 3), BatchEnv("skirmish", 1)
    observations = batch.reset(3)
    for _ in range(12):
        answers = {side: single.act(game.view(side)) for side in batch.sides}
        actions = [
            batched.act_batch({key: array[:, n] for key, array in observations.items()}) for n in (0, 1)
        ]
        assert np.array_equal(list(answers.values()), np.concatenate(actions))
        game.resolve(answers)
        observations = batch.step(np.stack(actions, axis=1))[0]
