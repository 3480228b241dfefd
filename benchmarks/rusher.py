"""Yardsticks from outside the built-in agents: plain orders, and no thought at all."""

import math

from supplyline import Order, View


class Rusher:
    """Sends each unit at the nearest city that an enemy holds, or else at the nearest that nobody does."""

    def act(self, view: View) -> list[Order]:
        goals = self.goals(view)
        return [
            Order(unit.id, "advance", target=min(goals, key=lambda cell: math.dist(cell, unit.cell)))
            for unit in view.units
            if unit.alive and goals
        ]

    def goals(self, view: View) -> list[tuple[int, int]]:
        enemy = [city.cell for city in view.cities if city.side not in (view.side, None)]
        return enemy or [city.cell for city in view.cities if city.side is None]


class Grabber(Rusher):
    """The same, but any city that is not its own will do."""

    def goals(self, view: View) -> list[tuple[int, int]]:
        return [city.cell for city in view.cities if city.side != view.side]


class Digger:
    """Digs in where it starts."""

    def act(self, view: View) -> list[Order]:
        return [Order(unit.id, "entrench") for unit in view.units if unit.alive]
