import threading

import numpy as np
import pytest
import torch

from supplyline import load_scenario
from supplyline.encoding.potentials import RewardTerm
from supplyline_agents.learned.network import UnitNetwork
from supplyline_training.evaluation.runner.ledger.settings import text_of
from supplyline_training.learning.ppo import Learner
from supplyline_training.learning.rollouts import playing as bouts
from supplyline_training.learning.rollouts.experience import Lesson, Moment, lessons_from
from supplyline_training.learning.rollouts.playing import Bout, play_bout
from supplyline_training.learning.schedule import schedule_at
from supplyline_training.learning.settings import Settings
from supplyline_training.learning.soap import Soap


def bout(scenario="skirmish", **changes):
    torch.manual_seed(0)
    text = text_of(load_scenario(scenario, {"turns": 4}))
    return Bout(text, None, UnitNetwork(width=16), "greedy", None, 60, 0, 1, 1)._replace(**changes)


def test_advantages_run_back_from_each_games_own_end():
    """The first game ends after a turn. The second is broken off after two, and valued at 8."""
    both, second = np.array([[True], [True]]), np.array([[False], [True]])
    moments = [
        Moment(both, values=np.array([[1.0], [2.0]]), rewards=np.array([[3.0], [0.0]])),
        Moment(second, values=np.array([[4.0]]), rewards=np.array([[1.0]])),
    ]
    [first] = lessons_from({0: Lesson(*[None] * 4)}, moments, np.array([[[0.0]], [[8.0]]]), 0.5, 0.5)
    assert first.advantages.tolist() == [[3 - 1], [(0.5 * 4 - 2) + 0.25 * (1 + 0.5 * 8 - 4)]]
    assert first.returns.tolist() == [[3], [2.25]]


@pytest.mark.parametrize(("opponent", "seats"), [("greedy", 6), (None, 12)])
def test_a_bout_is_whole_games_whose_outcomes_reach_their_first_turn(opponent, seats):
    experience = play_bout(bout(opponent=opponent))
    outcomes = experience.lessons[-1].returns[:, RewardTerm.OUTCOME]
    assert (experience.steps, len(experience.scores)) == (6 * 4, seats)
    assert ((outcomes + 1) / 2).tolist() == pytest.approx(experience.scores, abs=1e-5)
    assert outcomes.abs().max() > 0.9


@pytest.mark.parametrize(("most", "turns"), [(1, 1), (130, 2), (240, 4)])
def test_a_bout_keeps_as_many_turns_as_it_has_room_for(monkeypatch, most, turns):
    monkeypatch.setattr(bouts, "MOST_ROWS", most)
    assert len(play_bout(bout()).lessons) == turns


def test_an_abandoned_bout_plays_no_further():
    (abandoned := threading.Event()).set()
    assert play_bout(bout(), abandoned).steps == 0


def test_the_learner_takes_both_seats_unless_it_is_given_one():
    def armies(side):
        return set(play_bout(bout("pocket", side=side)).lessons[-1].armies.owners.bincount().tolist())

    assert armies(None) == armies("red") | armies("blue") != armies("red")


def test_learning_favours_the_choices_of_the_sides_that_did_better():
    played = bout()
    lesson = play_bout(played).lessons[-1]
    did_well = torch.arange(6) < 3
    lesson = lesson._replace(advantages=did_well[:, None].float().expand(-1, len(RewardTerm)))
    settings = Settings(epochs=5)
    schedule = schedule_at(settings, 0, 0)
    Learner(played.learner, settings, "cpu").learn([lesson], schedule, False, np.random.default_rng(0))
    gains = played.learner(lesson.armies)[0].gather(1, lesson.choices[:, None])[:, 0] - lesson.log_chances
    assert gains[did_well[lesson.armies.owners]].mean() > 0.01
    assert gains[~did_well[lesson.armies.owners]].mean() < -0.01


@pytest.mark.parametrize(("make", "least", "most"), [(Soap, 0.6, 1.5), (torch.optim.Adam, 0, 0.2)])
def test_soap_moves_along_the_difference_of_correlated_columns_where_adam_does_not(make, least, most):
    torch.manual_seed(0)
    weights, steps = torch.zeros(8, 2, requires_grad=True), []
    optimizer = make([weights])
    optimizer.param_groups[0]["lr"] = 1
    for _ in range(800):
        weights.grad = torch.randn(8, 1) + 0.1 * torch.randn(8, 2)
        optimizer.step()
        steps.append(weights.detach().clone())
    first, second = torch.stack(steps[-200:]).diff(dim=0).unbind(-1)
    assert least < (first - second).std() / (first + second).std() < most
