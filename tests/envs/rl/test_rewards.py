import pytest

from supplyline import Order, parallel_env
from tests.boards import city, scenario, unit
from tests.setups import SCENARIO_NAMES, SCENARIOS, duel, random_steps, three_sides


def idle_steps(env):
    env.reset(0)
    while env.agents:
        yield env.step({})


@pytest.mark.parametrize("played", SCENARIOS, ids=SCENARIO_NAMES)
def test_the_parts_add_up_to_the_reward(played):
    for _, rewards, _, _, infos in random_steps(parallel_env(played), seed=0):
        for side, reward in rewards.items():
            assert list(infos[side]["reward_parts"]) == ["territory", "supply", "outcome"]
            assert sum(infos[side]["reward_parts"].values()) == pytest.approx(reward)


def test_between_two_sides_rewards_are_zero_sum():
    rewards = [step[1] for step in random_steps(parallel_env(), seed=0)]
    assert any(turn["red"] for turn in rewards)
    assert [turn["red"] for turn in rewards] == pytest.approx([-turn["blue"] for turn in rewards])


def test_each_weight_scales_its_part():
    def parts(**weights):
        steps = list(random_steps(parallel_env(**weights), seed=2))
        return {p: [step[4]["red"]["reward_parts"][p] for step in steps] for p in factors}

    factors = {"territory": 2, "supply": -3, "outcome": 0.5}
    plain = parts(**{f"{part}_weight": 1 for part in factors})
    scaled = parts(**{f"{part}_weight": factor for part, factor in factors.items()})
    for part, factor in factors.items():
        assert scaled[part] == pytest.approx([factor * value for value in plain[part]])
    assert any(plain["territory"]) and any(plain["supply"])


def test_taking_ground_is_rewarded():
    env = parallel_env(duel())
    env.reset(0)
    steps = [env.step({"blue": [Order("b", "advance", target=(2, 4))]}) for _ in range(3)]
    assert sum(step[4]["blue"]["reward_parts"]["territory"] for step in steps) > 0


def test_running_short_of_supply_is_punished():
    infos = next(idle_steps(parallel_env(duel(), {"cities.Bay.supply": 0})))[4]
    assert infos["blue"]["reward_parts"]["supply"] < 0


@pytest.mark.parametrize("max_cycles", [None, 4])
def test_the_last_turn_terminates_and_pays_the_outcome(max_cycles):
    *earlier, last = idle_steps(parallel_env(duel(turns=4), max_cycles=max_cycles, outcome_weight=7))
    _, _, terminated, truncated, infos = last
    assert [step[4]["red"]["reward_parts"]["outcome"] for step in earlier] == [0, 0, 0]
    assert (terminated, truncated) == ({"red": True, "blue": True}, {"red": False, "blue": False})
    assert [infos[side]["reward_parts"]["outcome"] for side in ("red", "blue")] == [7, -7]


def test_max_cycles_truncates_and_pays_no_outcome():
    _, (_, _, terminated, truncated, infos) = idle_steps(parallel_env(duel(turns=4), max_cycles=2))
    assert (terminated, truncated) == ({"red": False, "blue": False}, {"red": True, "blue": True})
    assert infos["red"]["reward_parts"]["outcome"] == 0


def test_a_side_that_is_knocked_out_loses_once_and_leaves():
    steps = list(idle_steps(parallel_env(three_sides(), outcome_weight=1)))
    with_green = [step for step in steps if "green" in step[1]]
    last = with_green[-1]
    assert len(with_green) < len(steps)
    assert last[2] == {"red": False, "blue": False, "green": True}
    assert last[4]["green"]["reward_parts"]["outcome"] == -1


@pytest.mark.parametrize(
    "arguments", [{"supply_weight": float("nan")}, {"max_cycles": 0}, {"max_cycles": 1.5}]
)
def test_a_wrong_argument_is_named(arguments):
    with pytest.raises(ValueError, match=next(iter(arguments))):
        parallel_env(duel(), **arguments)


def strip(blue_supply=100, **options):
    """Red stands beside Bay. Blue is on an island, where it starves at once if it has no supply."""
    units = [unit("r", "red", (0, 5)), unit("b", "blue", (0, 9), supply=blue_supply)]
    cities = [city("Rose", "red", (0, 0)), city("Bay", "blue", (0, 6))]
    options["overrides"] = {"rules.attrition_strength": 60} | options.get("overrides", {})
    return scenario("........~.", units, cities=cities, owner="00000011.1", **options)


def final_standings(played, orders=None):
    """Each side's territory, supply and outcome when it terminates, and the turns played."""
    env = parallel_env(played)
    env.reset(0)
    while env.agents:
        env.step(orders or {})
    return dict(
        zip(env.possible_agents, env._scorer.potentials.terms[0].tolist(), strict=True)
    ), env.game.turn


TAKE_BAY = {"red": [Order("r", "advance", target=(0, 6))]}


@pytest.mark.parametrize(
    ("options", "orders"),
    [
        ({"blue_supply": 0}, None),
        ({"overrides": {"sides.blue.capital": "Bay"}}, TAKE_BAY),
        ({"overrides": {"sides.red.objectives": ["Bay"]}}, TAKE_BAY),
    ],
    ids=["wiped out", "capitulation", "objectives"],
)
def test_losing_early_forfeits_everything_to_the_winner(options, orders):
    standings, turns = final_standings(strip(turns=30, **options), orders)
    assert turns < 30
    assert standings == {"red": [1, 1, 1], "blue": [-1, -1, -1]}


def test_being_wiped_out_in_the_last_turn_is_no_better():
    _, turns = final_standings(strip(turns=30, blue_supply=0))
    standings, _ = final_standings(strip(turns=turns, blue_supply=0))
    assert standings == {"red": [1, 1, 1], "blue": [-1, -1, -1]}


def test_a_side_that_is_out_stands_below_one_that_loses_on_points():
    standings, _ = final_standings(three_sides())
    assert standings["green"] == [-0.5, -1, -1]
    territory, supply, outcome = standings["blue"]
    assert territory > -0.5 and supply > -1 and outcome == -1
