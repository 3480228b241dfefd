import pytest

from supplyline import Order
from tests.boards import city, scenario
from tests.envs.effects.trials import blue, over_seeds, red

BEACH = (1, 6)
TURNS_TO_GET_READY = 4
SEEDS = range(200)

STRAIT = scenario(
    "..~~~~... " * 3,
    [
        red("marines", (1, 1)),
        red("paratroops", (1, 0), "airborne"),
        red("convoy", (1, 1), "convoy"),
        blue("guard", BEACH, strength=40),
    ],
    cities=[
        city("Haven", "red", (1, 1), port=True),
        city("Field", "red", (1, 0)),
        city("Bay", "blue", (1, 8)),
    ],
    owner="00....111 " * 3,
)


def success(unit, kind, prepared, fortified=False):
    def trial(game):
        game.resolve(
            {
                "red": [Order(unit, f"prepare_{kind}")] * prepared,
                "blue": [Order("guard", "build_coastal_defenses")] * fortified,
            }
        )
        while game.turn < TURNS_TO_GET_READY:
            game.resolve()
        game.resolve({"red": [Order(unit, f"{kind}_assault", BEACH)]})
        return game.unit(unit).cell == BEACH

    return over_seeds(trial, STRAIT, SEEDS).mean()


@pytest.mark.parametrize(("unit", "kind"), [("marines", "amphibious"), ("paratroops", "airborne")])
def test_preparation_raises_the_chance_of_an_assault(unit, kind):
    assert success(unit, kind, prepared=True) > success(unit, kind, prepared=False) + 0.15 > 0.2


def test_coastal_defences_lower_the_chance_of_a_landing_but_not_of_a_drop():
    assert (
        success("marines", "amphibious", True, fortified=True) < success("marines", "amphibious", True) - 0.2
    )
    assert success("paratroops", "airborne", True, fortified=True) >= success("paratroops", "airborne", True)
