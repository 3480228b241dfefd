"""A runner whose games go as a test says, so that thousands take no time."""

import random

from supplyline import load_scenario
from supplyline_training.evaluation.balance.judging import judge
from supplyline_training.evaluation.balance.matchups import play_matchups
from supplyline_training.evaluation.balance.plan import Plan
from supplyline_training.evaluation.balance.study import Study
from supplyline_training.evaluation.runner import Fault, GameRecord

RED, BLUE, DRAW = (1.0, 0.0), (0.0, 1.0), (0.5, 0.5)
CRASH = (Fault(0, 0, "crash", "it fell over"),)


class Pretend:
    """`rule(fixture, luck)` gives the scores, or a dict of a record's fields. Luck is from 0 to 1."""

    def __init__(self, rule):
        self.rule, self.asked = rule, []

    def admit(self, label, checkpoint):
        return label

    def play(self, fixtures):
        return list(map(self._record, fixtures))

    def _record(self, fixture):
        self.asked.append(fixture)
        agents, seed, overrides = fixture
        told = self.rule(fixture, random.Random(f"{agents} {seed}").random())
        record = GameRecord(len(self.asked), overrides, agents, seed, seed, DRAW, (), 5, (), repr(fixture))
        return record._replace(**(told if isinstance(told, dict) else {"scores": told}))


def red_wins(chance):
    return lambda fixture, luck: RED if luck < chance else BLUE


def plan(scenario="pocket", **options):
    return Plan(load_scenario(scenario), **options)


def study(rule, **options):
    runner, asked = Pretend(rule), plan(**options)
    return Study(asked, None, judge(runner, asked, {}), [], play_matchups(runner, asked, {}), None)
