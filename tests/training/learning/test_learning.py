import functools
import threading

import numpy as np
import pytest
import torch

from supplyline import load_scenario
from supplyline.encoding.potentials import RewardTerm
from supplyline_training.learning.model import ActorCritic
from supplyline_training.learning.ppo import Learner
from supplyline_training.learning.rollouts.experience import Batch, Transition, with_advantages
from supplyline_training.learning.rollouts.rollout import Rollout, collect
from supplyline_training.learning.schedule import schedule_at
from supplyline_training.learning.settings import Settings
from supplyline_training.learning.soap import Soap
from supplyline_training.portable import text_of


def rollout(scenario="skirmish", **changes):
    torch.manual_seed(0)
    text = text_of(load_scenario(scenario, {"turns": 4}))
    return Rollout(text, None, ActorCritic(width=16).frozen(), "greedy", None, 60, 0, 1, 1)._replace(
        **changes
    )


def test_advantages_run_back_from_each_games_own_end():
    """The first game ends after a turn. The second is broken off after two, and valued at 8."""
    both, second = np.array([[True], [True]]), np.array([[False], [True]])
    transitions = [
        Transition(both, values=np.array([[1.0], [2.0]]), rewards=np.array([[3.0], [0.0]])),
        Transition(second, values=np.array([[4.0]]), rewards=np.array([[1.0]])),
    ]
    [first] = with_advantages({0: Batch(*[None] * 4)}, transitions, np.array([[[0.0]], [[8.0]]]), 0.5, 0.5)
    assert first.advantages.tolist() == [[3 - 1], [(0.5 * 4 - 2) + 0.25 * (1 + 0.5 * 8 - 4)]]
    assert first.returns.tolist() == [[3], [2.25]]


@pytest.mark.parametrize(("opponent", "seats"), [("greedy", 6), (None, 12)])
def test_a_rollout_is_whole_games_whose_outcomes_reach_their_first_turn(opponent, seats):
    experience = collect(rollout(opponent=opponent))
    outcomes = experience.batches[-1].returns[:, RewardTerm.OUTCOME]
    assert (experience.steps, len(experience.scores)) == (6 * 4, seats)
    assert ((outcomes + 1) / 2).tolist() == pytest.approx(experience.scores, abs=1e-5)
    assert abs(outcomes).max() > 0.9


@pytest.mark.parametrize(("most", "turns"), [(1, 1), (130, 2), (240, 4)])
def test_a_rollout_keeps_as_many_turns_as_it_has_room_for(monkeypatch, most, turns):
    monkeypatch.setattr("supplyline_training.learning.rollouts.rollout.MOST_ROWS", most)
    assert len(collect(rollout()).batches) == turns


def test_an_abandoned_rollout_plays_no_further():
    (abandoned := threading.Event()).set()
    assert collect(rollout(), abandoned).steps == 0


def test_an_opponent_hears_of_games_that_are_broken_off(monkeypatch):
    results = []

    class Listener:
        def act(self, view):
            return []

        def finish(self, result):
            results.append((result.score, result.turns))

    monkeypatch.setattr("supplyline_training.learning.rollouts.rollout.MOST_TURNS", 2)
    collect(rollout(opponent=Listener))
    assert results == [(0.5, 2)] * 6


def test_the_learner_takes_both_seats_unless_it_is_given_one():
    def armies(side):
        return set(np.bincount(collect(rollout("pocket", side=side)).batches[-1].armies.owners))

    assert armies(None) == armies("red") | armies("blue") != armies("red")


def test_learning_favours_the_choices_of_the_sides_that_did_better():
    played = rollout()
    batch = collect(played).batches[-1]
    did_well = np.arange(6) < 3
    batch = batch._replace(advantages=np.outer(did_well, np.ones(len(RewardTerm))).astype(np.float32))
    settings = Settings(epochs=5)
    schedule = schedule_at(settings, 0, 0)
    model = ActorCritic.of(played.learner)
    Learner(model, settings, "cpu").learn([batch], schedule, False, np.random.default_rng(0))
    gains = model.frozen()(batch.armies)[0][np.arange(len(batch.choices)), batch.choices] - batch.log_probs
    assert gains[did_well[batch.armies.owners]].mean() > 0.01
    assert gains[~did_well[batch.armies.owners]].mean() < -0.01


def soap(weights):
    return functools.partial(Soap({"weights": weights}).step, 1)


def adam(weights):
    return torch.optim.Adam([weights], lr=1).step


@pytest.mark.parametrize(("make", "least", "most"), [(soap, 0.6, 1.5), (adam, 0, 0.2)])
def test_soap_moves_along_the_difference_of_correlated_columns_where_adam_does_not(make, least, most):
    torch.manual_seed(0)
    weights, steps = torch.zeros(8, 2, requires_grad=True), []
    step = make(weights)
    for _ in range(800):
        weights.grad = torch.randn(8, 1) + 0.1 * torch.randn(8, 2)
        step()
        steps.append(weights.detach().clone())
    first, second = torch.stack(steps[-200:]).diff(dim=0).unbind(-1)
    assert least < (first - second).std() / (first + second).std() < most
