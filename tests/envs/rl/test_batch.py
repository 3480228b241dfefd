import numpy as np
import pytest

from supplyline import BatchEnv, Choice, Game, Order, parallel_env
from tests.setups import duel, legal_choices, same_arrays, three_sides

SHORT = {"turns": 3}


def carry_on(batch):
    return np.zeros((batch.num_games, len(batch.sides), *batch.action_space.shape), int)


def seat(observations, game, side):
    return {key: array[game, side] for key, array in observations.items()}


def test_shapes():
    batch = BatchEnv(three_sides(), 5, map_planes=True, front=True)
    batch.reset(0)
    observations, *results, infos = batch.step(carry_on(batch))
    for key, box in batch.observation_space.items():
        for arrays in (observations, infos["final_observation"]):
            assert (arrays[key].shape, arrays[key].dtype) == ((5, 3, *box.shape), box.dtype)
    assert [(array.shape, array.dtype.kind) for array in results] == [((5, 3), kind) for kind in "fbb"]
    assert batch.state().shape == (5, *parallel_env(three_sides()).state_space.shape)


def test_each_game_is_the_single_game_of_its_seed_and_restarts_as_it_ends():
    batch, env = (
        BatchEnv("skirmish", 4, overrides=SHORT, map_planes=True, front=True),
        parallel_env("skirmish", SHORT, map_planes=True, front=True),
    )
    observations, rng = batch.reset(10), np.random.default_rng(0)
    assert batch.seeds == [10, 11, 12, 13]
    for _ in range(3):
        single, _ = env.reset(batch.seeds[2])
        while env.agents:
            assert same_arrays(seat(observations, 2, 1), single["blue"])
            assert batch.state_hash(2) == env.game.state_hash()
            actions = legal_choices(observations["legal"], rng)
            observations, rewards, terminated, _, infos = batch.step(actions)
            single, single_rewards, *_ = env.step(dict(zip(batch.sides, actions[2], strict=True)))
            assert rewards[2].tolist() == pytest.approx(list(single_rewards.values()), abs=1e-6)
            assert rewards == pytest.approx(sum(infos["reward_parts"].values()), abs=1e-6)
            assert terminated[2].all() == infos["restarted"][2] == env.game.done
        assert same_arrays(seat(infos["final_observation"], 2, 1), single["blue"])


def test_a_game_waits_for_all_its_sides():
    batch = BatchEnv(three_sides(), 1)
    batch.reset(0)
    steps = [batch.step(carry_on(batch)) for _ in range(6)]
    assert [bool(step[4]["restarted"][0]) for step in steps] == [False] * 5 + [True]
    _, rewards, terminated, _, _ = steps[3]
    assert terminated[0].tolist() == [False, False, True]
    assert rewards[0, 2] == 0
    assert steps[-1][4]["outcome"][0].tolist() == [1, -1, -1]


def test_max_cycles_truncates_and_restarts():
    batch = BatchEnv(duel(), 2, max_cycles=1)
    opening = batch.reset(0)
    observations, _, terminated, truncated, infos = batch.step(carry_on(batch))
    assert truncated.all() and not terminated.any()
    assert same_arrays(observations, opening)
    assert not same_arrays(infos["final_observation"], opening)


def test_threads_change_nothing():
    def play(threads):
        batch, rng = BatchEnv("skirmish", 37, threads, overrides=SHORT), np.random.default_rng(0)
        observations = batch.reset(0)
        for _ in range(5):
            observations, rewards, *_ = batch.step(legal_choices(observations["legal"], rng))
        batch.close()
        return observations | {"rewards": rewards, "state": batch.state()}

    assert same_arrays(play(1), play(3))


def test_later_steps_leave_earlier_results_alone():
    batch = BatchEnv("skirmish", 2, overrides={"turns": 2})
    batch.reset(0)
    batch.step(carry_on(batch))
    observations, *results, infos = batch.step(carry_on(batch))
    arrays = [*observations.values(), *results, *infos.pop("final_observation").values()]
    arrays += [*infos.pop("reward_parts").values(), *infos.values()]
    copies = [array.copy() for array in arrays]
    for _ in range(3):
        batch.step(carry_on(batch) + Choice.MARCH)
    assert all(map(np.array_equal, arrays, copies))


def test_orders_replace_one_sides_action_in_one_game():
    batch = BatchEnv(duel(), 2)
    batch.reset(0)
    actions = carry_on(batch) + Choice.ENTRENCH
    batch.step(actions, {1: {"red": [Order("r", "advance", target=(2, 5)), Order("b", "hold")]}})
    views = [batch.view(game, side) for game in range(2) for side in batch.sides]
    assert [view.units[0].missions[0].mission for view in views] == [
        "entrench",
        "entrench",
        "advance",
        "entrench",
    ]
    assert [sum(event.kind == "order_rejected" for event in view.events) for view in views] == [0, 0, 1, 0]
    assert (actions == Choice.ENTRENCH).all()


def test_restart_abandons_only_the_games_named():
    batch = BatchEnv("skirmish", 3)
    batch.reset(0)
    before = batch.step(carry_on(batch))[0]
    after = batch.restart([1])
    assert same_arrays(seat(after, 0, 0), seat(before, 0, 0))
    assert batch.state_hash(1) == Game("skirmish", batch.seeds[1]).state_hash()
    assert [seed == game for game, seed in enumerate(batch.seeds)] == [True, False, True]


def seeds_met(seed):
    batch = BatchEnv(duel(turns=1), 4)
    batch.reset(seed)
    met = []
    for _ in range(5):
        batch.step(carry_on(batch))
        met += batch.seeds
    return met


def test_restarts_repeat_under_one_seed_and_share_nothing_with_another():
    assert seeds_met(0) == seeds_met(0)
    assert len({*seeds_met(0), *seeds_met(1), *seeds_met(4), *range(100)}) == 160


def test_each_game_can_be_given_its_own_seed():
    batch = BatchEnv(duel(), 3)
    batch.reset(np.array([7, 7, 2]))
    assert batch.seeds == [7, 7, 2]
    for wrong in ([1, 2], [1, 2, -3]):
        with pytest.raises(ValueError, match="seed"):
            batch.reset(wrong)
    batch.reset()
    assert len({7, 2, *batch.seeds}) == 5


def test_a_copy_of_one_game_plays_on_as_the_batch_does():
    batch = BatchEnv("skirmish", 3)
    actions = legal_choices(batch.reset(0)["legal"], np.random.default_rng(0))
    game = batch.game(2)
    game.resolve(dict(zip(batch.sides, actions[2], strict=True)))
    assert game.state_hash() != batch.state_hash(2)
    batch.step(actions)
    assert game.state_hash() == batch.state_hash(2)


@pytest.mark.parametrize(
    ("actions", "orders", "message"),
    [
        (np.zeros((2, 1)), None, "shape"),
        (np.full((2, 2, 1), np.nan), None, "nan"),
        (np.full((2, 2, 1), -1), None, "-1"),
        (np.ones((2, 2, 1)), [{"red": []}], "must be a dict"),
        (np.ones((2, 2, 1)), {2: {"red": []}}, "no game 2"),
        (np.ones((2, 2, 1)), {1: {"rde": []}}, "did you mean 'red'"),
    ],
)
def test_a_malformed_step_changes_nothing(actions, orders, message):
    batch = BatchEnv(duel(), 2)
    batch.reset(0)
    with pytest.raises(ValueError, match=message):
        batch.step(actions, orders)
    assert batch.state_hash(0) == Game(duel(), 0).state_hash()


def test_stepping_needs_a_reset():
    batch = BatchEnv(duel(), 1)
    with pytest.raises(RuntimeError, match="reset"):
        batch.step(carry_on(batch))
