"""Zones of control, pockets and callsigns, as a replay keeps them and a picture shows them."""

import numpy as np

from supplyline import Order, Replay, load_replay
from supplyline.playback import palette
from supplyline.playback.picture import Painter
from tests.boards import city
from tests.envs.engine.drill import blue, board, red
from tests.envs.playback.games import carried_by
from tests.envs.playback.store import STORED

TRUTH, RED, BLUE = range(3)


def cauldron(**rules):
    """Red's corps is cut off in the east, and blue's stands on the border, out of red's sight."""
    cities = [city("Rose", "red", (0, 0)), city("Bay", "blue", (0, 5)), city("Fort", "red", (2, 8), supply=0)]
    units = red("r", (1, 8)), blue("b", (1, 4))
    field = board(
        "......... " * 3, *units, cities=cities, owner="000011100 " * 3, rules={"supply": True} | rules
    )
    return Replay.record(field, 0, [])


def layer(replay, viewpoint, name):
    return getattr(next(replay._frames.of(viewpoint)).layers, name).reshape(3, -1)


def picture(replay, **layers):
    frames, frame = replay._frames, next(replay._frames.of(TRUTH))
    frame = frame._replace(layers=frame.layers._replace(**layers))
    return np.asarray(Painter(frames.setting, frames.ground).draw(frame, "", []))


def test_each_viewpoint_has_the_zones_that_it_knows_of():
    reds, blues, unseen = 1, 2, 4
    assert layer(cauldron(), TRUTH, "zones")[1].tolist() == [0, 0, 0, blues, 0, blues, 0, reds, 0]
    assert layer(cauldron(), RED, "zones")[1].tolist() == [0, 0, 0, unseen, 0, 0, 0, reds, 0]
    assert not layer(cauldron(zone_range=0), TRUTH, "zones").any()


def test_a_pocket_is_severed_land_and_not_land_that_is_only_out_of_range():
    replay = cauldron(supply_range=1.5)
    assert layer(replay, TRUTH, "percent")[1, 2] == 0
    for viewpoint in (TRUTH, RED):
        assert layer(replay, viewpoint, "pocket").tolist() == [[0] * 7 + [1, 1]] * 3
    assert not layer(replay, BLUE, "pocket").any()


def test_a_picture_shows_zones_and_outlines_pockets():
    replay, nothing = cauldron(), np.zeros(27, np.int32)
    whole = picture(replay)
    assert (whole != picture(replay, zones=nothing)).any()
    outline = (whole == palette.ALARM).all(axis=-1) & (whole != picture(replay, pocket=nothing)).any(axis=-1)
    assert outline.any()


def test_a_replay_of_the_first_rules_has_none_of_this():
    frames = load_replay(STORED / "rules-1-encoding-3" / "poland_1939.replay")._frames
    assert not frames.setting.zones
    assert not any(np.any(frame.layers[-5:]) for frame in frames.of(TRUTH))


def test_a_side_follows_a_new_enemy_by_its_callsign_and_never_learns_its_id(tmp_path):
    field = board(
        "......",
        red("r", (0, 0)),
        blue("b", (0, 5)),
        cities=[city("Works", "red", (0, 1), industry=5)],
        sides=[{"name": "red", "treasury": 100, "spare_slots": 1}, "blue"],
        owner="000111",
        rules={"home_front": True, "fog": False},
    )
    build, march = Order("red", "build", (0, 1), subject="armor"), Order("red-new-1", "advance", (0, 3))
    replay = Replay.record(field, 0, [{"red": [build]}, {}, {"red": [march]}])
    *_, before, after = replay._frames.of(BLUE)
    (callsign,) = {each.unit for each in after.sightings} - {"r", "b"}
    assert callsign in {each.unit for each in before.sightings}
    assert [each.cell for each in before.happenings if (each.unit, each.kind) == (callsign, "moved")] == [
        2,
        3,
    ]
    replay.write_html(tmp_path / "page.html", "blue")
    assert b"red-new" not in carried_by((tmp_path / "page.html").read_bytes())


def test_a_city_taken_beyond_the_chain_is_unlinked_and_damaged_for_those_who_know():
    cities = [
        city("Rose", "red", (0, 0)),
        city("Bay", "blue", (0, 8)),
        city("Town", "blue", (0, 5), supply=20),
    ]
    units = red("r", (0, 4)), blue("b", (2, 8))
    field = board("......... " * 3, *units, cities=cities, owner="001111111 " * 3, rules={"supply": True})
    frames = Replay.record(field, 0, [{"red": [Order("r", "advance", (0, 5))]}])._frames
    for viewpoint, state in ((TRUTH, (1, 100)), (RED, (1, 100)), (BLUE, (0, 0))):
        (frame,) = frames.of(viewpoint, [1])
        assert (frame.layers.unlinked[5], frame.layers.damage[5]) == state
