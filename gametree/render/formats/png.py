"""A drawing as PNG, and a plot as a file. Matplotlib paints them."""

import warnings
from functools import cache
from io import BytesIO
from math import ceil
from typing import Any

from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.path import Path as Outline
from matplotlib.transforms import Affine2D
from PIL import Image

from ...support import palette
from ..paint.primitives import DASH, Drawing, Mark, Piece, Ring, Words, box
from .fonts import NARROWING, outline

POINTS_PER_INCH = 72
MAX_PIXELS = 30_000  # along one side


def to_png(drawing: Drawing, zoom: float = 2, *, small: bool = False) -> bytes:
    """The bytes of a .png file. A `small` one has fewer colours."""
    zoom = min(zoom, MAX_PIXELS / max(drawing.width, drawing.height))
    size = ceil(drawing.width * zoom), ceil(drawing.height * zoom)
    renderer = RendererAgg(*size, POINTS_PER_INCH * zoom)  # type: ignore[no-untyped-call]
    page = Affine2D().scale(zoom, -zoom).translate(0, size[1])
    _paint(renderer, box(-1, -1, size[0] / zoom + 2, size[1] / zoom + 2, palette.PAPER), page, 1)
    for group in drawing.groups:
        for mark in group.marks:
            _paint(renderer, mark, page, group.opacity)
    image, file = Image.frombuffer("RGBA", size, renderer.buffer_rgba()).convert("RGB"), BytesIO()  # type: ignore[no-untyped-call]
    (image.quantize(palette=_few_colors(), dither=Image.Dither.NONE) if small else image).save(file, "png")
    return file.getvalue()


def figure_bytes(figure: Figure, form: str, dpi: float) -> bytes:
    """Any matplotlib figure as a file's bytes, signed as ours."""
    file = BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it shows as a box, which says as much
        figure.savefig(file, format=form, dpi=dpi, metadata={"Creator": palette.SIGNATURE})
    return file.getvalue()


@cache
def _few_colors() -> Image.Image:
    """The palette's colours, and greys for the edges of things."""
    colors = [bytes.fromhex(code[1:]) for code in vars(palette).values() if str(code).startswith("#")]
    image = Image.new("P", (1, 1))
    image.putpalette(b"".join(colors + [bytes([level] * 3) for level in range(48, 232, 20)]))
    return image


def _paint(renderer: Any, mark: Mark, page: Affine2D, opacity: float) -> None:
    mark, pen = mark.outline() if isinstance(mark, Piece) else mark, renderer.new_gc()
    pen.set_linewidth(0)
    if isinstance(mark, Words):
        shape, size = outline(mark.text, mark.bold), mark.size * NARROWING
        left = mark.at[0] - mark.centred * size * (shape.vertices[:, 0].max() + 0.06) / 2  # type: ignore[index,union-attr]
        pen.set_snap(False)
        place = Affine2D.from_values(size, 0, 0, -size, left, mark.at[1])
        renderer.draw_path(pen, shape, place + page, to_rgba(mark.color, opacity))
        return
    if mark.stroke:
        pen.set_foreground(to_rgba(mark.stroke, opacity), isRGBA=True)
        pen.set_linewidth(mark.width)
        pen.set_capstyle("round")
    if isinstance(mark, Ring):
        shape = Outline.circle(mark.centre, mark.radius)
    else:
        shape = Outline(mark.points + mark.points[:1] * bool(mark.fill), closed=bool(mark.fill))
        pen.set_dashes(0, [DASH * mark.width] * 2 if mark.dashed else None)
    renderer.draw_path(pen, shape, page, to_rgba(mark.fill, opacity) if mark.fill else None)
