"""DejaVu Sans, which matplotlib carries, so that files look the same on every machine."""

import warnings
from functools import cache, lru_cache
from pathlib import Path

import matplotlib
from matplotlib.font_manager import FontProperties, get_font
from matplotlib.path import Path as Outline
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

NARROWING = 0.93  # it runs wider than the fonts that a browser uses


def font_file(bold: bool) -> Path:
    """Where the font is."""
    return Path(matplotlib.get_data_path(), "fonts", "ttf", f"DejaVuSans{'-Bold' * bold}.ttf")


@cache
def has_letter(letter: str) -> bool:
    """Whether the font can show it."""
    return all(get_font(str(font_file(bold))).get_char_index(ord(letter)) for bold in (False, True))


@lru_cache(maxsize=4096)
def outline(text: str, bold: bool) -> Outline:
    """The text as a shape, one unit in size, with y upwards from its baseline."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it shows as a box, which says as much
        points, codes = text_to_path.get_text_path(FontProperties(fname=font_file(bold)), text, ismath=False)
    shape = Outline(points, codes) if len(points) else Outline([(0, 0)])
    return shape.transformed(Affine2D().scale(1 / text_to_path.FONT_SCALE))
