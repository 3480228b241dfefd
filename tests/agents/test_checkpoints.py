import json
import os
import pickle

import numpy as np
import pytest
import safetensors.numpy

from supplyline import BatchEnv
from supplyline_agents import AgentError, load_agent
from supplyline_agents.learned.armies import pack
from supplyline_agents.learned.checkpoints import (
    Checkpoint,
    list_checkpoints,
    load_checkpoint,
    save_checkpoint,
)
from tests.networks import random_network


@pytest.fixture
def saved(tmp_path):
    network = random_network(seed=0)
    return network, save_checkpoint(tmp_path, 10, Checkpoint(network, {}, {"steps": 10}))


def red_observations():
    return {key: array[:, 0] for key, array in BatchEnv("skirmish", 4).reset(0).items()}


def rewrite(path, **changes):
    description = json.loads(path.with_suffix(".json").read_text()) | changes
    safetensors.numpy.save_file(
        safetensors.numpy.load(path.read_bytes()), path, {"supplyline": json.dumps(description)}
    )


def test_a_checkpoint_copied_alone_gives_the_same_network(saved, tmp_path):
    network, path = saved
    alone = path.rename(tmp_path / "best.safetensors")
    armies, _ = pack(red_observations())
    assert np.array_equal(load_checkpoint(alone).network(armies)[0], network(armies)[0])


def test_a_learned_agent_makes_legal_choices_that_follow_its_seed(saved):
    agent, observations = load_agent(saved[1]), red_observations()
    actions = []
    for seed in (1, 1, 2):
        agent.reset(seed)
        actions.append(agent.act_batch(observations))
    assert np.take_along_axis(observations["legal"], actions[0][..., None], -1).all()
    assert actions[0].tolist() == actions[1].tolist() != actions[2].tolist()


def test_a_write_that_fails_leaves_the_earlier_checkpoint_and_nothing_else(saved, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        save_checkpoint(tmp_path, 20, Checkpoint(saved[0], {}, {}))
    assert list_checkpoints(tmp_path) == [saved[1]]
    assert sorted(saved[1].parent.iterdir()) == [saved[1].with_suffix(".json"), saved[1]]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 99}, "needs format version 99"),
        ({"encoding": 99}, "needs encoding version 99"),
        ({"network": {"width": 10**6}}, "damaged"),
        ({"network": "wide"}, "damaged"),
    ],
)
def test_a_description_that_does_not_fit_is_refused(saved, changes, message):
    rewrite(saved[1], **changes)
    with pytest.raises(AgentError, match=message):
        load_agent(saved[1])


@pytest.mark.parametrize("content", [b"", b"text", pickle.dumps({"weights": 1}), safetensors.numpy.save({})])
def test_any_other_file_is_refused(tmp_path, content):
    (tmp_path / "model.zip").write_bytes(content)
    with pytest.raises(AgentError, match="not a Supplyline checkpoint"):
        load_agent(tmp_path / "model.zip")


def test_a_folder_without_checkpoints_is_refused(tmp_path):
    with pytest.raises(AgentError, match="no checkpoint"):
        load_agent(tmp_path)


@pytest.mark.parametrize(
    "damage",
    [
        lambda head, body: head + bytes(len(body)),
        lambda head, body: head + body[:-4] + bytes([body[-4] ^ 1]) + body[-3:],
        lambda head, body: head.replace(b'steps\\": 10', b'steps\\": 11') + body,
    ],
)
def test_a_checkpoint_that_has_been_altered_is_refused(saved, damage):
    _, path = saved
    path.write_bytes(damage(*head_and_body(path)))
    with pytest.raises(AgentError, match="checksum"):
        load_agent(path)


def test_a_checkpoint_without_a_checksum_opens_unless_it_is_blank(saved):
    network, path = saved
    rewrite(path)
    head, body = head_and_body(path)
    assert b"checksum" not in head
    assert load_checkpoint(path).network.digest() == network.digest()
    path.write_bytes(head + bytes(len(body)))
    with pytest.raises(AgentError, match="all zero"):
        load_agent(path)


def head_and_body(path):
    content = path.read_bytes()
    end = 8 + int.from_bytes(content[:8], "little")
    return content[:end], content[end:]
