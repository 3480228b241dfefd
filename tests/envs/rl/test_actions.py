import numpy as np
import pytest

import supplyline
from supplyline import Game, Order, parallel_env
from tests.setups import SCENARIO_NAMES, SCENARIOS, duel, random_steps, unequal_armies


@pytest.mark.parametrize("scenario", SCENARIOS, ids=SCENARIO_NAMES)
def test_a_choice_is_rejected_exactly_when_it_is_masked(scenario):
    env = parallel_env(scenario)
    for observations, *_ in random_steps(env, seed=0):
        for side in env.agents if env.game.turn % 4 == 1 else ():
            slots = {unit.id: unit.slot for unit in env.game.units if unit.side == side and unit.alive}
            for choice, legal in enumerate(observations[side]["legal"].T):
                events = env.game.clone().resolve({side: np.full(len(legal), choice)})
                rejected = [event.unit for event in events if event.kind == "order_rejected"]
                assert len(rejected) == (legal == 0).sum()
                assert set(rejected) - {None} == {id for id, slot in slots.items() if not legal[slot]}


@pytest.mark.parametrize("scenario", SCENARIOS, ids=SCENARIO_NAMES)
def test_the_mask_in_info_is_the_observed_one_and_always_allows_carrying_on(scenario):
    for observations, *_, infos in random_steps(parallel_env(scenario), seed=1):
        for side, observation in observations.items():
            mask = infos[side]["action_mask"]
            assert isinstance(mask, tuple) and mask[0].dtype == np.int8
            assert np.array_equal(mask, observation["legal"])
            assert observation["legal"][:, 0].all()


def test_masked_sampling_follows_the_seed():
    def play(seed):
        env = parallel_env(max_cycles=5)
        _, infos = env.reset(0)
        for side in env.agents:
            env.action_space(side).seed(seed)
        while env.agents:
            infos = env.step({s: env.action_space(s).sample(infos[s]["action_mask"]) for s in env.agents})[4]
            assert "order_rejected" not in {event.kind for event in env.game.events}
        return env.game.state_hash()

    assert play(1) == play(1) != play(2)


MALFORMED = [
    [0, 0, 0],
    [[0, 0, 0, 0]],
    [0, 0, [0], 0],
    0,
    [0, 0, 0, -1],
    [0, 0, 0, 10_000],
    [0, 0, 0, np.nan],
    [0, 0, 0, np.inf],
    [0, 0, 0, 0.5],
    "hold",
    None,
    Order("b", "hold"),
    [Order("b", "hold"), 0, 0, 0],
]


@pytest.mark.parametrize("actions", [*({"blue": action} for action in MALFORMED), {"green": []}], ids=str)
def test_a_malformed_action_changes_nothing(actions):
    env, untouched = parallel_env(unequal_armies()), parallel_env(unequal_armies())
    env.reset(0)
    untouched.reset(0)
    with pytest.raises(ValueError, match=next(iter(actions))):
        env.step({"red": [Order("r0", "entrench")]} | actions)
    assert env.step({})[1] == untouched.step({})[1]
    assert env.game.state_hash() == untouched.game.state_hash()


def test_the_aec_form_refuses_a_malformed_action_at_once():
    env = supplyline.env(duel())
    env.reset(seed=0)
    with pytest.raises(ValueError, match="shape"):
        env.step([0, 0])
    assert env.agent_selection == "red"


def test_orders_stand_in_for_an_action():
    answers = {"red": [Order("r", "advance", target=(2, 3))], "blue": [float(supplyline.Choice.ENTRENCH)]}
    env, game = parallel_env(duel()), Game(duel(), 4)
    env.reset(4)
    env.step(answers)
    game.resolve(answers)
    assert env.game.state_hash() == game.state_hash()
    assert [unit.missions[0].mission for unit in env.game.units] == ["advance", "entrench"]


def test_stepping_needs_a_game_in_progress():
    env = parallel_env(duel(turns=1))
    with pytest.raises(RuntimeError, match="reset"):
        env.step({})
    env.reset(0)
    env.step({})
    with pytest.raises(RuntimeError, match="reset"):
        env.step({})
