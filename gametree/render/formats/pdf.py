"""Drawings as PDF, which ReportLab writes."""

from collections.abc import Iterable
from functools import cache, lru_cache
from io import BytesIO
from itertools import groupby
from typing import NamedTuple
from unicodedata import east_asian_width, name

from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from ...support import palette
from ..paint.primitives import DASH, Drawing, Mark, Piece, Point, Ring, Words
from .fonts import NARROWING, font_file, has_letter

# Fonts that a PDF reader supplies itself. Chinese characters go to the last.
EASTERN = {"HANGUL": "HYGothic-Medium", "HIRAGANA": "HeiseiKakuGo-W5", "KATAKANA": "HeiseiKakuGo-W5"}
CHINESE = "STSong-Light"

rl_config.useA85 = False  # to spell its compressed pages in ASCII is slow, and makes them larger


class Placed(NamedTuple):
    """A drawing on a page, with its top left corner `at` so many points from the page's."""

    drawing: Drawing
    at: Point = (0, 0)
    scale: float = 1


def to_pdf(pages: Iterable[list[Placed]], size: Point, title: str = "A game tree") -> bytes:
    """A file that holds no date, and so is the same every time."""
    file = BytesIO()
    canvas = Canvas(file, size, invariant=True, initialFontName=_font("", False), lang="en-GB")  # type: ignore[arg-type]
    canvas.setTitle(title)
    canvas.setCreator(palette.SIGNATURE)
    for page in pages:
        canvas.setLineCap(1)
        canvas.setLineJoin(1)
        for drawing, (left, top), scale in page:
            canvas.saveState()
            canvas.transform(scale, 0, 0, scale, left, size[1] - top)
            for group in drawing.groups:
                canvas.setFillAlpha(group.opacity)
                canvas.setStrokeAlpha(group.opacity)
                for mark in group.marks:
                    _paint(canvas, mark)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def measure(text: str, size: float, bold: bool = False) -> float:
    """How wide a line of text comes out."""
    return _runs(text, bold)[1] * size * NARROWING


def _paint(canvas: Canvas, mark: Mark) -> None:
    mark = mark.outline() if isinstance(mark, Piece) else mark
    if isinstance(mark, Words):
        text = canvas.beginText(mark.at[0] - mark.centred * measure(mark.text, mark.size, mark.bold) / 2, -mark.at[1])
        for font, run in _runs(mark.text, mark.bold)[0]:
            text.setFont(font, mark.size * NARROWING)
            text.textOut(run)
        canvas.addLiteral(f"{_rgb(mark.color)} rg")
        canvas.drawText(text)
        return
    # Plain operators are several times quicker than a call for each corner.
    fill, stroke = f"{_rgb(mark.fill)} rg " if mark.fill else "", f"{_rgb(mark.stroke)} RG " if mark.stroke else ""
    dashes = f"{mark.width * DASH:.1f}" if getattr(mark, "dashed", False) else ""
    canvas.addLiteral(f"{fill}{stroke}{mark.width:.2f} w [{dashes}] 0 d")
    if isinstance(mark, Ring):
        canvas.circle(mark.centre[0], -mark.centre[1], mark.radius, stroke=bool(stroke), fill=bool(fill))
    else:
        corners = " ".join(f"{x:.1f} {-y:.1f} {'l' if index else 'm'}" for index, (x, y) in enumerate(mark.points))
        canvas.addLiteral(f"{corners} {'b' if fill and stroke else 'f' if fill else 'S'}")


@cache
def _rgb(color: str) -> str:
    return " ".join(f"{part / 255:.3f}" for part in bytes.fromhex(color[1:]))


@lru_cache(maxsize=4096)
def _runs(text: str, bold: bool) -> tuple[list[tuple[str, str]], float]:
    """The text in stretches of one font each, and its width at size 1."""
    text = "".join(letter if has_letter(letter) or eastern(letter) else f"[U+{ord(letter):04X}]" for letter in text)
    runs = [(_font(family, bold), "".join(run)) for family, run in groupby(text, eastern)]
    return runs, sum(pdfmetrics.stringWidth(run, font, 1) for font, run in runs)


def eastern(letter: str) -> str:
    """The reader's font for a Chinese, Japanese or Korean letter, and nothing for any other."""
    if has_letter(letter) or east_asian_width(letter) not in "WF" or ord(letter) > 0xFFFF:
        return ""
    return EASTERN.get(name(letter, "")[:8].split(" ")[0], CHINESE)


@cache
def _font(family: str, bold: bool) -> str:
    file = font_file(bold)
    pdfmetrics.registerFont(UnicodeCIDFont(family) if family else TTFont(file.stem, str(file)))
    return family or file.stem
