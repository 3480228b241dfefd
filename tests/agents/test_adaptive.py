import json

import numpy as np
import pytest

from supplyline import BatchEnv, Game
from supplyline_agents import AgentError, load_agent
from supplyline_agents.adaptive import Adaptive, Bold, Timid
from supplyline_agents.adaptive.agent import best_response_to
from supplyline_agents.adaptive.styles import STYLES
from supplyline_agents.learned.bundled import LEAGUE, WEIGHTS, weights_file
from supplyline_agents.learned.tensor_files import reading_tensors


def play(agent, opponent, turns, games=12):
    """Return the agent's actions. It is red in every game, and a new game starts when one ends."""
    batch, actions = BatchEnv("skirmish", games), []
    observations = batch.reset(0)
    for player in (agent, opponent):
        player.reset(0)
    for _ in range(turns):
        own = [{key: array[:, side] for key, array in observations.items()} for side in (0, 1)]
        actions.append(agent.act_batch(own[0]))
        observations = batch.step(np.stack([actions[-1], opponent.act_batch(own[1])], axis=1))[0]
    return np.array(actions).tolist()


def remembering(tmp_path, belief, **arguments):
    (path := tmp_path / "memory.json").write_text(json.dumps({"format": 1, "belief": belief}))
    (agent := Adaptive(**arguments)).load_memory(path)
    return agent


def likeliest(agent):
    return max(agent.belief, key=agent.belief.get)


def test_the_bundled_weights_are_small_and_belong_together():
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 5e6
    with reading_tensors(weights_file("recogniser")) as (description, _):
        assert description["base"] == load_agent(weights_file(LEAGUE)).network.digest()
    assert list(Adaptive().belief) == [*STYLES, "other"]


@pytest.mark.parametrize("style", STYLES)
def test_one_game_points_to_the_opponents_style(style):
    play(agent := load_agent("adaptive"), STYLES[style](), turns=30)
    assert likeliest(agent) == style


def test_certainty_gives_way_when_the_opponent_changes(tmp_path):
    play(agent := remembering(tmp_path, {"bold": 1}), Timid(), turns=80)
    assert likeliest(agent) == "timid"


def test_a_belief_lasts_into_the_next_game_until_it_is_forgotten(tmp_path):
    agent = remembering(tmp_path, {"bold": 1})
    agent.reset(5)
    agent.act(Game("skirmish").view("red"))
    assert 0.7 < agent.belief["bold"] < 0.99
    agent.forget()
    assert agent.belief == Adaptive().belief


def test_with_adaptation_off_it_learns_nothing():
    play(agent := Adaptive(adapt=False), Bold(), turns=5)
    assert agent.belief == Adaptive().belief


@pytest.mark.parametrize(
    ("style", "response"),
    [("timid", weights_file(best_response_to("timid"))), ("other", weights_file(LEAGUE))],
)
def test_sure_of_a_style_it_plays_the_best_response(tmp_path, style, response):
    sure, idle = remembering(tmp_path, {style: 1}, adapt=False), load_agent("idle")
    assert play(sure, idle, 5, 2) == play(load_agent(response), idle, 5, 2) != play(Adaptive(), idle, 5, 2)


def test_a_saved_memory_gives_the_same_play(tmp_path):
    play(first := Adaptive(), Bold(), turns=20, games=1)
    first.save_memory(tmp_path / "rival.json")
    (second := Adaptive()).load_memory(tmp_path / "rival.json")
    assert second.belief == pytest.approx(first.belief) != Adaptive().belief
    assert play(second, Bold(), 5, 1) == play(first, Bold(), 5, 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot be read"),
        ("", "not a memory"),
        ('{"format": 2, "anything": 1}', "needs format version 2"),
        ('{"format": 1, "belief": {"bold": NaN}}', "belief.bold"),
        ('{"format": 1, "belief": {"bald": 1}}', "the known ones are bold"),
        ('{"format": 1, "belief": {"bold": 0}}', "no style any chance"),
    ],
)
def test_a_bad_memory_is_refused_and_nothing_is_lost(tmp_path, content, message):
    agent = remembering(tmp_path, {"timid": 1})
    if content is not None:
        (tmp_path / "bad.json").write_text(content)
    with pytest.raises(AgentError, match=message):
        agent.load_memory(tmp_path / "bad.json")
    assert agent.belief["timid"] == 1
