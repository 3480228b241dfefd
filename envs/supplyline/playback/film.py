"""A replay as a GIF."""

import io
from collections.abc import Iterator

import numpy as np
from PIL import Image

from ..replay.frames import TRUTH, Frames
from ..replay.input_log import Progress
from ..replay.rows import Happening, Sighting
from .picture import Painter, headline

MOST_PICTURES = 250  # a longer game shows every second turn, or every third, and so on
TURN_MILLISECONDS = 450
ENDS_MILLISECONDS = 1200, 3000


def film(frames: Frames, viewpoint: int, on_progress: Progress) -> bytes:
    pictures = []
    for turn, picture in _pictures(frames, viewpoint):
        pictures.append(_in_256_colours(picture))
        on_progress((turn + 1) / (frames.turns + 1))
    durations = [TURN_MILLISECONDS] * len(pictures)
    durations[0], durations[-1] = ENDS_MILLISECONDS
    file = io.BytesIO()
    pictures[0].save(file, "GIF", save_all=True, append_images=pictures[1:], duration=durations, loop=0)
    return file.getvalue()


def _pictures(frames: Frames, viewpoint: int) -> Iterator[tuple[int, Image.Image]]:
    setting, last = frames.setting, frames.turns
    painter, shown = Painter(setting, frames.ground), {*range(0, last, last // MOST_PICTURES + 1), last}
    needed = sorted(shown | {turn - 1 for turn in shown if turn})
    whose = "" if viewpoint == TRUTH else f", as {setting.side_names[viewpoint - 1]} knew it"
    events: list[Happening] = []
    before: list[Sighting] = []
    for turn, frame in zip(needed, frames.of(viewpoint, needed), strict=True):
        if turn in shown:
            title = headline(setting, turn, frames.ending if turn == last else None) + whose
            yield turn, painter.draw(frame, title, events, before)
        events, before = sorted(frame.happenings, key=lambda each: (each.tick, each.rank)), frame.sightings


def _in_256_colours(picture: Image.Image) -> Image.Image:
    """The commonest colours are kept exactly, so that flat ground does not flicker from turn to turn."""
    rough = picture.quantize(256, Image.Quantize.FASTOCTREE)
    indices, colours = np.asarray(rough), np.array(rough.getpalette(), np.uint8).reshape(-1, 3)
    pixels = np.asarray(picture)[::3, ::3].astype(np.int64) @ np.array([2**16, 2**8, 1])
    pairs, counts = np.unique(indices[::3, ::3].astype(np.int64) << 24 | pixels, return_counts=True)
    pairs = pairs[np.argsort(counts, kind="stable")]
    colours[pairs >> 24] = pairs[:, None] >> np.array([16, 8, 0]) & 255
    rough.putpalette(colours.tobytes())
    return rough
