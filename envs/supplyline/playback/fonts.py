"""The typeface of every picture."""

import functools

from matplotlib import font_manager
from PIL import ImageFont


@functools.cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """Matplotlib ships this face, and it covers far more scripts than Pillow's own."""
    return ImageFont.truetype(str(font_manager.findfont("DejaVu Sans")), size)
