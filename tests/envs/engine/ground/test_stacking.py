import pytest

from supplyline import Order
from tests.envs.engine.drill import blue, only, play, red, start

ALONE = {"stack_limit": 1}


def march(game, **targets):
    return play(game, *(Order(id, "move_to_contact", target) for id, target in targets.items()))


def cells(game, ids):
    return [game.unit(id).cell for id in ids]


@pytest.mark.parametrize("limit", [2, 5])
def test_a_cell_fills_to_the_stack_limit_and_no_further(limit):
    ids = "abcdef"[: limit + 1]
    units = [red(id, (0, 0 if id == "a" else 2)) for id in ids]
    game = start("...", *units, rules={"stack_limit": limit})
    events = march(game, **dict.fromkeys(ids, (0, 1)))
    assert cells(game, ids).count((0, 1)) == limit
    assert [event.reason for event in only(events, "blocked")] == ["the cell is at the stack limit"]


@pytest.mark.parametrize("rival", [red, blue])
@pytest.mark.parametrize(("strength", "winner"), [(40, "b"), (60, "a")])
def test_the_stronger_claim_takes_a_contested_cell(rival, strength, winner):
    game = start("...", red("a", (0, 0), strength=strength), rival("b", (0, 2), strength=50), rules=ALONE)
    assert [event.unit for event in only(march(game, a=(0, 1), b=(0, 1)), "moved")] == [winner]


def test_equal_claims_go_to_a_fair_seeded_draw():
    def winner(seed):
        game = start("...", red("a", (0, 0)), blue("b", (0, 2)), seed=seed)
        (moved,) = only(march(game, a=(0, 1), b=(0, 1)), "moved")
        return moved.unit

    winners = [winner(seed) for seed in range(60)]
    assert 18 <= winners.count("a") <= 42
    assert winners[:10] == [winner(seed) for seed in range(10)]


def test_arriving_first_beats_a_stronger_claim():
    game = start("...", red("a", (0, 0), "mechanized", strength=5), blue("b", (0, 2)))
    march(game, a=(0, 1), b=(0, 1))
    assert cells(game, "ab") == [(0, 1), (0, 2)]


@pytest.mark.parametrize("strengths", [(90, 60, 30), (30, 60, 90), (60, 90, 30)])
def test_a_column_follows_on_whatever_its_claims(strengths):
    units = [red(id, (0, n), strength=strengths[n]) for n, id in enumerate("abc")]
    game = start("....", *units, rules=ALONE)
    events = march(game, a=(0, 1), b=(0, 2), c=(0, 3))
    assert cells(game, "abc") == [(0, 1), (0, 2), (0, 3)]
    assert not only(events, "blocked")


def test_a_column_stops_when_its_head_does():
    game = start("...", red("a", (0, 0)), red("b", (0, 1)), red("c", (0, 2)), rules=ALONE)
    events = march(game, a=(0, 1), b=(0, 2))
    assert not only(events, "moved")
    assert {event.unit for event in only(events, "blocked")} == {"a", "b"}


def test_a_vacated_cell_goes_to_the_strongest_unit_waiting():
    units = red("weak", (0, 0), strength=60), red("leaving", (0, 1), strength=30), red("strong", (0, 2))
    game = start("... ...", *units, rules=ALONE)
    march(game, weak=(0, 1), strong=(0, 1), leaving=(1, 1))
    assert cells(game, ["weak", "strong"]) == [(0, 0), (0, 1)]


def test_a_waiting_unit_enters_as_soon_as_there_is_room():
    game = start("..h", red("a", (0, 0), "armor"), red("b", (0, 1)), rules=ALONE)
    events = march(game, a=(0, 1), b=(0, 2)) + play(game)
    assert [(event.unit, event.time) for event in only(events, "moved")] == [("b", 2), ("a", 2)]


def test_two_friends_swap_places():
    game = start("..", red("a", (0, 0)), red("b", (0, 1)), rules=ALONE)
    march(game, a=(0, 1), b=(0, 0))
    assert cells(game, "ab") == [(0, 1), (0, 0)]


def test_two_enemies_do_not_swap_places():
    game = start("..", red("a", (0, 0)), blue("b", (0, 1)))
    play(game, Order("a", "advance", (0, 1)), Order("b", "advance", (0, 0)))
    assert cells(game, "ab") == [(0, 0), (0, 1)]


@pytest.mark.parametrize("limit", [1, 2])
def test_a_closed_ring_of_full_cells_rotates(limit):
    ring = [(0, 0), (0, 1), (1, 1), (1, 0)]
    places = {f"u{n}": n % 4 for n in range(4 * limit)}
    game = start(".. ..", *(red(id, ring[n]) for id, n in places.items()), rules={"stack_limit": limit})
    targets = {id: ring[n - 1] for id, n in places.items()}
    march(game, **targets)
    assert cells(game, targets) == list(targets.values())


def test_a_stronger_outsider_neither_jams_a_ring_nor_squeezes_in():
    ring = red("a", (0, 1), strength=50), red("b", (0, 2), strength=50)
    game = start("...", red("outsider", (0, 0)), *ring, rules=ALONE)
    march(game, outsider=(0, 1), a=(0, 2), b=(0, 1))
    assert cells(game, ["outsider", "a", "b"]) == [(0, 0), (0, 2), (0, 1)]
