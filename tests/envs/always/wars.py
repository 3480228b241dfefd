"""Crowded little wars for Hypothesis to generate, and random ways of playing them."""

from typing import NamedTuple

import numpy as np
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

from supplyline import Game, Order
from tests.boards import city, scenario, unit

MISSIONS = ["hold", "entrench", "retreat", "move_to_contact", "advance", "advance", "drive", "drive"]
TYPES = ["infantry", "mechanized", "armor", "hq"]
LINE_UPS = [
    {"red": "red", "blue": "blue"},
    {"red": "red", "blue": "blue", "green": "green"},
    {"red": "pact", "blue": "blue", "green": "pact"},
]
TURNS = 8

seeds = st.integers(0, 2**32)


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # a seed fills in most of a war, so shrinking is slow and gains little
        suppress_health_check=[HealthCheck.too_slow],
    )


class War(NamedTuple):
    """A scenario in parts that a test can rearrange. `owner` is a grid of sides' names, or None."""

    layers: dict
    owner: list | None
    sides: list
    units: list
    cities: list
    overrides: dict

    def scenario(self):
        symbols = {None: "."} | {side["name"]: str(index) for index, side in enumerate(self.sides)}
        layers = dict(self.layers)
        if self.owner is not None:
            layers["owner"] = drawn([symbols[name] for name in row] for row in self.owner)
        return scenario(
            units=self.units,
            cities=self.cities,
            sides=self.sides,
            turns=TURNS,
            overrides=self.overrides,
            **layers,
        )


def drawn(grid):
    return " ".join("".join(row) for row in grid)


@st.composite
def wars(draw, columns=(3, 6)):
    """Hypothesis picks the shape and the rules. A seed fills in the rest, which keeps the boards crowded."""
    shape = draw(st.integers(3, 5)), draw(st.integers(*columns))
    alliances = draw(st.sampled_from(LINE_UPS))
    limit = draw(st.sampled_from([1, 2, 5]))
    overrides = {
        "rules.stack_limit": limit,
        "rules.fog": draw(st.sampled_from([True, True, False])),
        "rules.supply": draw(st.sampled_from([True, True, False])),
        "rules.loss_rate": draw(st.sampled_from([5.0, 25.0])),
    }
    rng, names = np.random.default_rng(draw(seeds)), list(alliances)
    terrain = rng.choice(list("........fhmsd#~"), shape)
    terrain[:, 0] = "."
    layers = {
        "terrain": drawn(terrain),
        "rivers": drawn(rng.choice(list(".....~"), shape)),
        "transport": drawn(rng.choice(list("..="), shape)),
    }
    land = np.argwhere(~np.isin(terrain, ["#", "~"]))
    units = []
    for index, at in enumerate(rng.permutation(land)[: max(3, min(9, len(land) // 2))].tolist()):
        for _ in range(rng.integers(1, min(limit, 3) + 1)):
            units.append(random_unit(rng, f"unit-{len(units)}", names[index % len(names)], at))
    cities = [
        city(f"city-{index}", pick(rng, [*names, None]), at, supply=pick(rng, [0, 10, 100]))
        for index, at in enumerate(rng.permutation(land)[: draw(st.integers(0, 3))].tolist())
    ]
    owner = rng.choice([*names, None], shape).tolist() if draw(st.booleans()) else None
    sides = [{"name": name, "alliance": alliance} for name, alliance in alliances.items()]
    return War(layers, owner, sides, units, cities, overrides)


def pick(rng, options):
    return options[rng.integers(len(options))]


def random_unit(rng, id, side, at):
    """Few distinct values, so that ties are common."""
    levels = {"strength": [10, 100, 100], "supply": [0, 40, 100], "morale": [22, 80], "entrenchment": [0, 50]}
    return unit(id, side, at, pick(rng, TYPES), **{key: pick(rng, values) for key, values in levels.items()})


def skirmish_as_war(seed):
    """One of the bundled scenario's maps, drawn out so that it can be rearranged."""
    game = Game("skirmish", seed)
    ground = game.map
    symbols = {"terrain": ".fhmsd~#", "rivers": ".~", "transport": ".="}
    layers = {
        key: drawn(np.array(list(row))[getattr(ground, key).astype(int)]) for key, row in symbols.items()
    }
    rows, columns = ground.terrain.shape
    return War(
        layers,
        [[game.owner((row, column)) for column in range(columns)] for row in range(rows)],
        [{"name": side} for side in game.scenario.sides],
        [unit(report.id, report.side, report.cell, report.type) for report in game.units],
        [city(report.name, report.side, report.cell, supply=report.supply) for report in game.cities],
        {},
    )


scenarios = st.one_of(wars().map(War.scenario), wars().map(War.scenario), st.just("skirmish"))


def random_orders(rng, units, shape):
    """Up to three orders for each unit, some of them forbidden."""
    orders = []
    for report in units:
        for _ in range(pick(rng, [0, 1, 1, 1, 2, 3])):
            mission = pick(rng, MISSIONS)
            if mission in ("hold", "entrench", "retreat") and rng.random() < 0.8:
                orders.append(Order(report.id, mission))
            elif rng.random() < 0.3:
                steps = rng.integers(-1, 2, (rng.integers(1, 4), 2)).cumsum(axis=0) + report.cell
                orders.append(Order(report.id, mission, path=[tuple(cell) for cell in steps.tolist()]))
            else:
                orders.append(Order(report.id, mission, tuple(rng.integers(shape).tolist())))
    return orders


def random_answers(rng, game):
    """For each side, either orders or an action with the odd masked choice in it."""
    answers = {}
    for side in game.scenario.sides:
        view = game.view(side)
        legal = view.observation["legal"]
        if rng.random() < 0.5:
            answers[side] = random_orders(rng, view.units, view.map.terrain.shape)
        else:
            answers[side] = (rng.random(legal.shape) * (legal + 0.7)).argmax(axis=1)
    return answers


def random_turns(game, seed, turns=TURNS):
    """Yield each turn's answers, for the caller to resolve, until the game or the turns run out."""
    rng = np.random.default_rng(seed)
    for _ in range(turns):
        if not game.done:
            yield random_answers(rng, game)


def as_lists(arrays):
    return {key: array.tolist() for key, array in arrays.items()}


def facts(view):
    """Everything that a view tells, in a form that compares with `==`."""
    cells = list(np.ndindex(view.map.terrain.shape))
    plain = ("side", "turn", "units", "allies", "contacts", "cities", "events")
    return {
        **{name: getattr(view, name) for name in plain},
        **{name: [getattr(view, name)(cell) for cell in cells] for name in ("owner", "supply_at", "sees")},
        "observation": as_lists(view.observation),
    }
