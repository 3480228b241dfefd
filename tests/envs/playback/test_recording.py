"""Any game can be recorded, and its replay says what the game said."""

import enum
import io
import json
import pickle

import gymnasium
import numpy as np
import pytest
from hypothesis import given

import supplyline
from supplyline import BatchEnv, Game, Mission, Order, Replay, load_replay, load_scenario
from supplyline.replay import container, turn_from_json, turn_to_json
from supplyline.replay.frames import TRUTH
from tests.boards import scenario, unit
from tests.envs.always.wars import random_turns, scenarios, seeded, seeds, under_every_rule_too
from tests.envs.playback.games import played_at_random, played_by, siege
from tests.setups import SCENARIO_NAMES, SCENARIOS, duel, legal_choices, random_steps


def reloaded(replay, folder):
    replay.save(folder / "game.replay")
    return load_replay(folder / "game.replay")


@pytest.mark.parametrize("setting", SCENARIOS, ids=SCENARIO_NAMES)
def test_each_scenario_comes_back_from_its_file_and_verifies(setting, tmp_path):
    game = played_at_random(setting, turns=3, seed=7)
    replay = reloaded(game.replay({setting.sides[0]: "first"}), tmp_path)
    assert (replay.turns, replay.seed, replay.state_hash) == (game.turn, 7, game.state_hash())
    assert (replay.agents, replay.done, replay.winner) == (
        {setting.sides[0]: "first"},
        game.done,
        game.winner,
    )
    assert replay.first_difference() is None


@seeded(10)
@under_every_rule_too
@given(scenarios, seeds)
def test_any_game_comes_back_from_its_file_and_verifies(setting, seed):
    game = Game(setting, seed)

    def turns():
        for answers in random_turns(game, seed):
            game.resolve(answers)
            yield answers

    made = Replay.record(setting, seed, turns())
    replay = Replay(*container.read(io.BytesIO(container.to_bytes(made._input_log, made._frames))))
    assert (replay.state_hash, replay.first_difference()) == (game.state_hash(), None)


@pytest.mark.parametrize(
    ("name", "overrides"),
    [
        ("skirmish", {"rules.movement": "first_come", "rules.points_from_speed": True}),
        ("skirmish", {"rules.supply": False, "rules.fog": False, "sides.red.power": 1.3}),
        ("provinces", {"rules.movement": "timed"}),
        ("territories", {"rules.range_limit": "unlimited"}),
    ],
)
def test_overrides_are_kept(name, overrides, tmp_path):
    game = played_at_random(load_scenario(name, overrides), turns=2)
    assert reloaded(game.replay(), tmp_path).first_difference() is None


@pytest.mark.parametrize("side", [None, "red", "blue"])
def test_each_frame_is_what_the_game_or_the_view_said(side, tmp_path):
    recorded = played_by("skirmish", ["encircler", "greedy"], seed=1, turns=12)
    stored, game = reloaded(recorded.replay(), tmp_path)._frames, Game("skirmish", 1)
    board, sides = game.scenario.board, game.scenario.sides
    cells, frames = (
        board.cells(np.arange(400)),
        stored.of(TRUTH if side is None else 1 + sides.index(side)),
    )
    for answers, frame in zip(recorded._history.turns, frames, strict=False):
        source = game.view(side) if side else game
        units = [each for each in source.units if each.alive] + list(source.contacts if side else [])
        assert {each.unit: (cells[each.cell], each.strength) for each in frame.sightings} == {
            each.id: (each.cell, pytest.approx(each.strength, abs=1)) for each in units
        }
        assert [None if owner < 0 else sides[owner] for owner in frame.layers.owner] == list(
            map(source.owner, cells)
        )
        supply = [
            source.supply_at(cell) if side else game.supply_at(game.owner(cell) or "red", cell)
            for cell in cells
        ]
        amounts = (frame.layers.full * frame.layers.percent + 50) // 100
        assert np.abs(np.c_[frame.layers.percent, amounts] - supply).max() < 1
        assert frame.layers.hidden.tolist() == [bool(side) and not source.sees(cell) for cell in cells]
        game.resolve(turn_from_json(answers))
        events = game.view(side).events if side else game.events
        assert sorted((each.unit, each.kind, each.tick, each.reason) for each in frame.happenings) == sorted(
            (each.unit, each.kind, round((each.time - game.turn + 1) * 8), each.reason or "")
            for each in events
        )
    assert game.turn == 12


@pytest.mark.parametrize("agents", ["me", ["me", "you"]])
def test_players_names_must_be_given_by_side(agents):
    with pytest.raises(ValueError, match="agents maps each side"):
        Game(duel(), record=True).replay(agents)


def test_a_frame_has_the_orders_just_given_even_if_they_end_within_the_turn():
    orders = [Order("r", "advance", target=(2, 1)), Order("r", "entrench")]
    first, last = Replay.record(duel(), 0, [{"red": orders}])._frames.of(TRUTH)
    assert [(each.mission, each.target) for each in first.missions] == [("advance", 19), ("entrench", -1)]
    assert [each.mission for each in last.missions] == ["entrench"]


def test_the_ending_says_why_the_game_was_won():
    starving = scenario(".~.", [unit("r", "red", (0, 0)), unit("b", "blue", (0, 2), supply=0, strength=1)])
    replays = siege(), Replay.record(duel(turns=1), 0, [{}]), Replay.record(starving, 0, [{}])
    assert [each._frames.ending.cause for each in replays] == ["objectives", "points", "elimination"]


def test_a_skirmish_is_small(tmp_path):
    played_by("skirmish", ["encircler", "greedy"]).replay().save(tmp_path / "game.replay")
    assert (tmp_path / "game.replay").stat().st_size < 20_000


class Word(enum.StrEnum):
    ADVANCE = "advance"


ODD_ORDERS = [
    Order("r", Word.ADVANCE, target=np.array([2, 3])),
    Order("r", "ADVANCE", path=np.array([[2, 1], [2, 2]])),
    Order("r", "advance", target=[np.int8(1), True]),
    Order("r", "defensive_reserve", cells=[(1, 1)]),
    Order("r", Mission.ADVANCE, target=(2, 3)),
    Order("r", "advance", target=(2.0, float("nan"))),
    Order("r", "advance", target=(1, 2, 3)),
    Order("r", "advance", target=(10**15, 0)),
    Order("r", "advance", target=(-1, 99)),
    Order("r", "advance", target="\ud800"),
    Order("r", "advance", path={(2, 1)}),
    Order("r", "advance", path=[(2, 1)] * 300),
    Order("r", "advance", path=np.array(3)),
    Order("r", "advance", path="here"),
    Order("r", "hold", subject=0, steps=b"F"),
    Order("b", "hold"),
    Order("\ud800" * 2000, "hold"),
    Order(None, None),
    Order(7, {"misfit": 1}),
]


@pytest.mark.parametrize("order", ODD_ORDERS, ids=range(len(ODD_ORDERS)))
def test_an_odd_order_fares_the_same_after_a_trip_through_json(order, tmp_path):
    original, copy = Game(duel()), Game(duel(), record=True)
    text = json.dumps(turn_to_json({"red": [order]}), allow_nan=False)
    assert copy.resolve(turn_from_json(json.loads(text))) == original.resolve({"red": [order]})
    assert copy.state_hash() == original.state_hash()
    assert reloaded(copy.replay(), tmp_path).first_difference() is None


def test_a_cell_that_can_be_read_only_once_is_obeyed_and_recorded():
    game = Game(duel(), record=True)
    game.resolve({"red": [Order("r", "advance", target=map(int, "21"))]})
    assert (game.unit("r").cell, game.replay().state_hash) == ((2, 1), game.state_hash())


@pytest.mark.parametrize(
    "data", [[], {"red": 1}, {"red": [1.5]}, {"red": [{"colour": 1}]}, {"red": [10**30]}]
)
def test_json_of_another_form_is_refused(data):
    with pytest.raises(ValueError, match="list"):
        turn_from_json(data)


def test_who_submitted_first_is_recorded(tmp_path):
    pair = [unit("r", "red", (0, 0)), unit("b", "blue", (0, 2))]
    race = scenario("...", pair, overrides={"rules.movement": "first_come"})
    orders = {side: [Order(side[0], "move_to_contact", target=(0, 1))] for side in race.sides}
    for first in race.sides:
        game = Game(race, record=True)
        game.resolve(orders, submitted=[first])
        replay = reloaded(game.replay(), tmp_path)
        assert game.unit(first[0]).cell == (0, 1)
        assert (replay.state_hash, replay.first_difference()) == (game.state_hash(), None)


def test_the_record_is_not_changed_by_refused_turns_reused_arrays_or_clones():
    game, action = Game("pocket", record=True), np.ones(5, int)
    game.resolve({"red": action})
    action[:] = 2
    with pytest.raises(ValueError, match="unknown side"):
        game.resolve({"red": action}, submitted=["green"])
    twins = game.clone(), pickle.loads(pickle.dumps(game))
    for twin in twins:
        twin.resolve({"red": action})
    assert [each.replay().state_hash == each.state_hash() for each in (game, *twins)] == [True] * 3


def test_answers_past_the_end_and_unknown_agents_are_refused():
    with pytest.raises(ValueError, match="over after turn 1"):
        Replay.record(duel(turns=1), 0, [{}, {}])
    with pytest.raises(ValueError, match="did you mean 'red'"):
        Replay.record(duel(), 0, [], {"reed": "me"})


def test_without_record_there_is_no_replay():
    batch = BatchEnv(duel(), 1)
    batch.reset(0)
    for replay in (Game(duel()).replay, supplyline.parallel_env(duel()).replay, lambda: batch.replay(0)):
        with pytest.raises(RuntimeError, match="record=True"):
            replay()


def test_the_parallel_environment_records_the_latest_game():
    env = supplyline.parallel_env("skirmish", max_cycles=2, record=True)
    for seed in (1, 2):
        list(random_steps(env, seed))
    replay = env.replay()
    assert (replay.seed, replay.turns, replay.done, replay.state_hash) == (2, 2, False, env.game.state_hash())


def test_the_aec_environment_records():
    env, rng = supplyline.env(duel(), record=True), np.random.default_rng(0)
    env.reset(3)
    for _ in env.agent_iter():
        observation, _, ended, *_ = env.last()
        env.step(None if ended else legal_choices(observation["legal"], rng))
    assert (env.replay().turns, env.replay().state_hash) == (4, env.unwrapped.game.state_hash())


def test_the_gymnasium_environment_records_and_names_its_players():
    env = gymnasium.make("supplyline_agents:Supplyline-v0", scenario="pocket", side="blue", record=True)
    env.reset(seed=5)
    env.step(np.ones(5, int))
    replay = env.unwrapped.replay()
    assert replay.agents == {"red": "greedy", "blue": "learner"}
    assert replay.state_hash == env.unwrapped.game.state_hash()


def test_a_batch_records_each_game_and_the_one_before_it():
    batch, rng = BatchEnv("skirmish", 3, threads=2, max_cycles=3, record=True), np.random.default_rng(0)
    observations, game = batch.reset(10), Game("skirmish", 11)
    with pytest.raises(ValueError, match="not restarted"):
        batch.replay(1, previous=True)
    orders = {"blue": [Order("blue-hq", "entrench"), Order("nobody", "hold")]}
    for _ in range(4):
        actions = legal_choices(observations["legal"], rng)
        observations, *_ = batch.step(actions, {1: orders})
        if game.turn < 3:
            game.resolve({"red": actions[1, 0]} | orders)
    batch.close()
    assert batch.replay(1, previous=True).state_hash == game.state_hash()
    assert [batch.replay(n).state_hash for n in range(3)] == [batch.state_hash(n) for n in range(3)]
