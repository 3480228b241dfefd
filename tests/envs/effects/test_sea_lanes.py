from supplyline import Order
from tests.boards import city, scenario
from tests.envs.effects.trials import blue, over_seeds, red

ISLAND, LANE = (2, 13), (2, 9)
TURNS = 30

OCEAN = scenario(
    """
    ..~~~~~~~~~~~~~
    ..~~~~~~~~~~~~~
    ..~~~~~~~~~~~.~
    ..~~~~~~~~~~~~~
    ..~~~~~~~~~~~~~
    ~~~~~~~~~~~~~~~
    ~~~~~~~~.~~~~~~
    """,
    [
        *(red(f"garrison-{n}", ISLAND, supply=40) for n in range(2)),
        red("convoy", (2, 1), "convoy"),
        red("escort", (2, 1), "task_force"),
        blue("wolves", (6, 8), "submarine"),
        blue("keeper", (6, 8)),
    ],
    cities=[
        city("Haven", "red", (2, 1), supply=200, port=True),
        city("Isle", "red", ISLAND, supply=0, port=True),
        city("Den", "blue", (6, 8), port=True),
    ],
)


def garrison_strength(raided, escorted):
    def trial(game):
        for _ in range(TURNS):
            game.resolve(
                {
                    "red": [
                        Order("convoy", "carry_supply", ISLAND),
                        *[Order("escort", "patrol", LANE)] * escorted,
                    ],
                    "blue": [Order("wolves", "patrol", LANE)] * raided,
                }
            )
        return game.unit("garrison-0").strength

    return over_seeds(trial, OCEAN).mean()


def test_submarines_starve_an_island_and_escorts_relieve_it():
    assert garrison_strength(raided=False, escorted=False) == 100
    assert garrison_strength(raided=True, escorted=False) < 50
    assert garrison_strength(raided=True, escorted=True) > 75
