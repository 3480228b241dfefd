"""A side's page and GIF hold nothing that the side did not know."""

import numpy as np
import pytest
from hypothesis import given

from supplyline import Game, Order, Replay
from tests.boards import city, scenario, unit
from tests.envs.always.test_fog_is_real import with_hidden_island
from tests.envs.always.wars import random_orders, seeded, seeds, wars
from tests.envs.playback.games import carried_by

FIELD = ("." * 24 + " ") * 3
RED_ORDERS = {"red": [Order("r", "advance", target=(1, 3)), Order("r", "fly")]}


def distant_war(seed=0, agent="one", orders=(), **secret):
    """Red sees blue's picket, but nothing of its reserve."""
    reserve = {"id": "reserve", "side": "blue", "at": (1, 21)} | secret
    units = [unit("r", "red", (1, 1)), unit("picket", "blue", (1, 5)), unit(**reserve)]
    cities = [city("Rose", "red", (0, 0)), city("Bay", "blue", (0, 23))]
    field = scenario(FIELD, units, cities=cities, owner=("0" * 5 + "1" * 12 + "." * 6 + "1 ") * 3, turns=3)
    return Replay.record(field, seed, [RED_ORDERS | {"blue": list(orders)}, {}], {"red": "me", "blue": agent})


def exported(replay, folder, side, write=Replay.write_html):
    write(replay, folder / "out", side)
    return (folder / "out").read_bytes()


@pytest.mark.parametrize(
    "hidden",
    [
        {"id": "a secret name"},
        {"type": "armor", "strength": 40, "morale": 50},
        {"at": (2, 19)},
        {"agent": "two"},
        {"orders": [Order("reserve", "advance", target=(0, 17))]},
        {"orders": [Order("picket", "hold"), Order("picket", "drive"), Order("aardvark", "dig")]},
    ],
    ids=["name", "make", "place", "agent", "march", "orders"],
)
def test_changing_what_is_hidden_changes_no_byte(hidden, tmp_path):
    first, second = distant_war(), distant_war(**hidden)
    assert exported(first, tmp_path, "red") == exported(second, tmp_path, "red")
    assert exported(first, tmp_path, "blue") != exported(second, tmp_path, "blue")
    assert exported(first, tmp_path, None) != exported(second, tmp_path, None)


@seeded(10)
@given(war=wars(), seed=seeds)
def test_in_any_war_an_army_on_a_hidden_island_changes_no_byte(war, seed, tmp_path_factory):
    rng = np.random.default_rng(seed)
    games = [Game(with_hidden_island(war, rng).scenario(), seed, record=True) for _ in range(2)]

    def orders(game, side, prefix):
        units = [unit for unit in game.units if unit.side == side and unit.id.startswith(prefix)]
        return random_orders(rng, units, game.map.terrain.shape)

    while games[0].turn < 4 and not any(game.done for game in games):
        shared = {side: orders(games[0], side, "unit") for side in games[0].scenario.sides}
        for game in games:
            game.resolve(shared | {"blue": shared["blue"] + orders(game, "blue", "secret")})
    pages = {exported(game.replay(), tmp_path_factory.mktemp("page"), "red") for game in games}
    assert len(pages) == 1
    assert games[0].state_hash() != games[1].state_hash()


def test_the_seed_the_hashes_and_unseen_names_are_left_out(tmp_path):
    replay = distant_war(seed=987654321)
    page = exported(replay, tmp_path, "red")
    assert page == exported(distant_war(seed=5), tmp_path, "red")
    assert b'"picket"' in carried_by(page)
    assert [
        word for word in ("987654321", replay.state_hash, "reserve") if word.encode() in carried_by(page)
    ] == []


def test_a_side_s_gif_keeps_the_same_secrets(tmp_path):
    replays = distant_war(), distant_war(at=(2, 19), type="armor")
    for side, count in (("red", 1), (None, 2)):
        assert len({exported(replay, tmp_path, side, Replay.write_gif) for replay in replays}) == count
