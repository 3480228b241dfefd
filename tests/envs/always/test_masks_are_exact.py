"""An action can do nothing that an order could not."""

from hypothesis import given

from supplyline import Choice, Game, Mission, Order
from supplyline.engine.codes import NONE, Field
from tests.envs.always.wars import (
    on_the_large_scenarios_too,
    random_turns,
    scenarios,
    seeded,
    seeds,
    under_every_rule_too,
)

UNTARGETED = {Mission.HOLD, Mission.ENTRENCH, Mission.RETREAT}


def unit_order(game, unit, candidate):
    mission, target = Mission(candidate["mission"]), game.scenario.board.cell(int(candidate["target"]))
    if mission in UNTARGETED:
        return Order(unit.id, mission.label)
    if candidate["direction"] == NONE or game.scenario.spec.map.board != "square":
        return Order(unit.id, mission.label, target)
    steps, ends = int(candidate["steps"]), list(zip(unit.cell, target, strict=True))
    path = [
        tuple(start + (end - start) * step // steps for start, end in ends) for step in range(1, steps + 1)
    ]
    return Order(unit.id, mission.label, path=path)


def home_order(game, side, candidate):
    scenario, mission, subject = game.scenario, Mission(candidate["mission"]), int(candidate["subject"])
    if mission == Mission.BUILD:
        site = scenario.board.cell(int(candidate["target"]))
        return Order(side, mission.label, site, subject=scenario.unit_types[subject])
    names = (
        [field.label for field in Field] if mission == Mission.RESEARCH else scenario.sides + scenario.nations
    )
    return Order(side, mission.label, subject=None if subject == NONE else names[subject])


def as_orders(game, view, choice):
    """The orders that mean what `choice` does, in every slot where it is legal."""
    legal = view.observation["legal"][:, choice]
    candidates = game._arena.candidates[0, game.scenario.sides.index(view.side), :, choice]
    strategic = reversed(range(game.scenario.unit_slots, game.scenario.slots))
    return [
        *(unit_order(game, unit, candidates[unit.slot]) for unit in view.units if legal[unit.slot]),
        *(home_order(game, view.side, candidates[slot]) for slot in strategic if legal[slot]),
    ]


@seeded(20)
@on_the_large_scenarios_too
@under_every_rule_too
@given(scenarios, seeds)
def test_every_legal_choice_is_accepted_as_an_order(scenario, seed):
    game = Game(scenario, seed)
    for answers in random_turns(game, seed):
        views = [game.view(side) for side in game.scenario.sides] if game.turn % 3 == 0 else []
        for choice in range(Choice.ENTRENCH, Choice.ASSAULT + 1) if views else ():
            events = game.clone().resolve({view.side: as_orders(game, view, choice) for view in views})
            assert [event for event in events if event.kind == "order_rejected"] == [], choice
        game.resolve(answers)
