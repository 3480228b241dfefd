from supplyline import Order
from tests.boards import city, scenario
from tests.envs.effects.trials import blue, over_seeds, red

GAP = [(2, 3), (2, 4), (2, 5)]
PRIZE = (2, 7)

FRONT = scenario(
    "...###... ...###... ......... ...##.... ...###...",
    [red("spearhead", (2, 1), "mechanized"), blue("reserve", (3, 5), "armor")],
    cities=[city("Rose", "red", (2, 0)), city("Bay", "blue", PRIZE), city("Rear", "blue", (4, 8))],
    owner="000111111 " * 5,
)


def outcomes(orders):
    """How often the spearhead ends in the city, and how often it is pushed back or destroyed."""

    def trial(game):
        events = game.resolve({"red": [Order("spearhead", "drive", PRIZE)], "blue": orders})
        for _ in range(7):
            events += game.resolve() if not game.done else []
        beaten = {event.kind for event in events if event.unit == "spearhead"} & {"dislodged", "broke"}
        return game.owner(PRIZE) == "red", bool(beaten)

    return over_seeds(trial, FRONT).mean(axis=0).tolist()


def test_a_reserve_throws_back_a_breakthrough_that_the_same_unit_standing_by_does_not():
    assert outcomes([Order("reserve", "hold")]) == [1, 0]
    taken, thrown_back = outcomes([Order("reserve", "defensive_reserve", cells=GAP)])
    assert taken < 0.1
    assert thrown_back > 0.9
