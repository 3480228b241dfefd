from supplyline import Order
from tests.boards import city, scenario
from tests.envs.effects.trials import blue, over_seeds, red

LINE = (1, 4)
PATIENCE = 30
STRIKE, DRIVE = Order("air", "air_strike", LINE), Order("armor", "drive", (1, 5))


def front(*more_units):
    """A fully entrenched line from edge to edge, with both sides well supplied."""
    line = [blue(f"line-{row}", (row, 4), entrenchment=100) for row in range(3)]
    return scenario(
        "........ " * 3,
        [red("armor", (1, 3), "armor"), red("air", (1, 0), "air_fleet"), *line, *more_units],
        cities=[city("Rose", "red", (1, 0), supply=200), city("Bay", "blue", (1, 7), supply=200)],
        owner="00001111 " * 3,
    )


def turns_to_break(plan):
    def trial(game):
        dig = [Order(f"line-{row}", "entrench") for row in range(3)]
        while game.turn < PATIENCE and game.unit("line-1").alive and game.unit("line-1").cell == LINE:
            game.resolve({"red": plan(game.turn), "blue": dig})
        return game.turn

    return over_seeds(trial, front())


def test_a_strike_and_then_a_drive_breaks_a_line_sooner_than_either_alone():
    both = turns_to_break(lambda turn: [STRIKE] if turn < 2 else [STRIKE, DRIVE])
    assert both.max() <= 12
    assert both.mean() + 3 < turns_to_break(lambda turn: [STRIKE]).mean()
    assert both.mean() + 3 < turns_to_break(lambda turn: [DRIVE]).mean()


def test_interceptors_blunt_strikes():
    def harm_and_cost(cover):
        def trial(game):
            for _ in range(3):
                game.resolve({"red": [STRIKE], "blue": cover})
            return 100 - game.unit("line-1").entrenchment, 100 - game.unit("air").strength

        return over_seeds(trial, front(blue("fighters", (1, 7), "air_fleet"))).mean(axis=0)

    harm, cost = harm_and_cost([])
    blunted, dearer = harm_and_cost([Order("fighters", "intercept", cells=[LINE])])
    assert blunted < 0.6 * harm
    assert dearer > 2 * cost
