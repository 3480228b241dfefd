"""The typeface of every picture."""

import functools

from matplotlib import font_manager
from PIL import ImageFont


@functools.cache
def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Matplotlib ships this face, and it covers far more scripts than Pillow's own."""
    face = font_manager.FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal")
    return ImageFont.truetype(str(font_manager.findfont(face)), max(1, size))


def one_line(text: str) -> str:
    return " ".join(text.encode(errors="replace").decode().split())
