"""Pictures and GIFs."""

import itertools

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageSequence

from supplyline import Game, Replay, load_scenario
from supplyline.playback import film, marks, palette, picture
from supplyline.playback.sheet import Sheet
from supplyline.replay.survey import setting_of
from tests.boards import city, scenario, unit
from tests.envs.playback.games import routed_attack
from tests.setups import duel


def frames_of(replay, folder, side=None):
    replay.write_gif(folder / "game.gif", side)
    with Image.open(folder / "game.gif") as gif:
        return [np.asarray(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(gif)]


def test_a_gif_has_a_picture_for_each_position_in_the_colours_of_rgb_array(tmp_path):
    frames = frames_of(Replay.record(duel(), 0, [{}, {}]), tmp_path)
    exact = np.asarray(picture.draw(Game(duel())), int)
    assert len(frames) == 3
    assert (frames[0] == exact).all(axis=-1).mean() > 0.85
    assert np.abs(frames[0] - exact).mean() < 1


def test_a_long_game_is_thinned_but_keeps_its_end(tmp_path, monkeypatch):
    replay = Replay.record(duel(turns=5), 0, [{}] * 5)
    whole = frames_of(replay, tmp_path)
    monkeypatch.setattr(film, "MOST_PICTURES", 3)
    assert np.array_equal(frames_of(replay, tmp_path), [whole[turn] for turn in (0, 2, 4, 5)])


def test_only_land_that_is_known_to_lack_supply_is_hatched(tmp_path):
    units = [unit("r", "red", (0, 0)), unit("b", "blue", (0, 3))]
    field = scenario("....", units, cities=[city("Rose", "red", (0, 0))], owner="0011")

    def is_hatched(side, column):
        [frame] = frames_of(Replay.record(field, 0, []), tmp_path, side)
        left = (frame.shape[1] - 4 * 64) // 2 + 64 * column
        return len(np.unique(frame[52:76, left + 20 : left + 44].reshape(-1, 3), axis=0)) > 1

    assert [is_hatched(None, 1), is_hatched(None, 2), is_hatched("red", 2)] == [False, True, False]


def test_a_fight_stays_where_it_was_when_the_attacker_falls_back():
    frames = routed_attack().replay()._frames
    sheet, (before, after) = Sheet(frames.setting), frames.of(0)
    assert marks.fights(sheet, before.sightings, after, before.happenings) == {
        (3 * sheet.size, sheet.size / 2)
    }


def test_a_warning_does_not_hide_a_counter():
    """The upper one has the edge above it and a counter below, so only the lower gets words."""
    sheet = Sheet(
        setting_of(Game(scenario(".. .. ..", [unit("r", "red", (0, 0)), unit("b", "blue", (0, 1))])))
    )
    image = Image.new("RGB", (sheet.width, sheet.height))
    marks.Labels(ImageDraw.Draw(image), sheet).warn([0, 2], {0, 2})
    assert image.getbbox()[1] > 1.9 * sheet.size


def test_movement_left_is_written_only_where_it_is_known(tmp_path, monkeypatch):
    written = []
    monkeypatch.setattr(marks.Labels, "_write", lambda self, at, words, *_, **__: written.append(words))
    game = Game(load_scenario("territories", overrides={"rules.fog": False}), record=True)
    game.replay().write_gif(tmp_path / "red.gif", "red")
    view = game.view("red")
    assert view.contacts
    assert sum("left" in words for words in written) == len({each.cell for each in view.units})


@pytest.mark.parametrize("wash", [palette.SUPPLIED_WASH, palette.UNSUPPLIED_WASH])
def test_neither_of_the_first_sides_territory_looks_like_sea_or_open_land(wash):
    land, sea = palette.TERRAIN["clear"], palette.TERRAIN["sea"]
    held = [palette.mixed(land, palette.WASHES[side], wash) for side in (0, 1)]
    for first, second in itertools.product(held, (land, sea)):
        assert np.abs(np.subtract(first, second)).max() >= 25


@pytest.mark.parametrize("name", ["pocket", "squadron", "territories"])
def test_the_pixel_at_a_cell_s_centre_is_that_cell_s(name):
    sheet = Sheet(setting_of(Game(name)))
    x, y = sheet.centres.astype(int).T
    assert sheet.cells[y, x].tolist() == list(range(len(x)))
