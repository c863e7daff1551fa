"""A drawing as TikZ, and anyone's text as LaTeX. Both need no package but tikz, and work in any font encoding."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import Any
from unicodedata import normalize

from matplotlib.transforms import Affine2D

from ...support import palette
from ...support.errors import TooLarge
from ..paint.primitives import DASH, Drawing, Mark, Piece, Point, Ring, Words
from .fonts import has_letter, outline

POINTS_PER_PIXEL = 0.75
MAX_POINTS = 14_000  # neither TeX nor PDF has a much longer page

COMMANDS = {sign: f"\\{sign}" for sign in "#%&_{}"} | {sign: f"{{{sign}}}" for sign in "[]*`"}
COMMANDS |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
COMMANDS |= {"<": r"\textless{}", ">": r"\textgreater{}", '"': r"\texttt{\char34}", "…": r"\dots{}", "−": "$-$"}
COMMANDS |= {"α": r"$\alpha$", "β": r"$\beta$", "≥": r"$\geq$", "≤": r"$\leq$", "∞": r"$\infty$", "≈": r"$\approx$"}
COMMANDS |= {"×": r"$\times$", "→": r"$\rightarrow$", "$": r"{\char36}"}
# The letters that pdflatex reads as they stand, whichever font encoding a document has.
PLAIN = set(map(chr, [*range(0x20, 0x7F), *range(0xC0, 0x17F)])) - set("ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų") | set("ȘșȚț‘’“”–—")
MAX_TIKZ = 950_000  # characters of one picture, past which pdflatex may run out of memory


def to_tex(drawing: Drawing) -> str:
    """A file that compiles alone, and that a document which has loaded tikz can \\input."""
    scale = min(POINTS_PER_PIXEL, MAX_POINTS / max(drawing.width, drawing.height))
    if len(picture := to_tikz(drawing, scale)) > MAX_TIKZ:
        raise TooLarge("That picture would use up LaTeX's memory. Try a smaller depth, or draw a .pdf and include it.")
    paper = f"paperwidth={drawing.width * scale + 1:.0f}pt, paperheight={drawing.height * scale + 2:.0f}pt"
    return rf"""% {palette.SIGNATURE}. Compile it alone, or \input it after \usepackage{{tikz}}.
\ifdefined\tikzpicture\def\gametreeend{{}}\else
\documentclass{{article}}
\usepackage[{paper}, margin=0pt]{{geometry}}
\usepackage{{tikz}}
\pagestyle{{empty}}
\def\gametreeend{{\end{{document}}}}
\begin{{document}}
\fi
\par\noindent\resizebox{{\ifdim\width>\linewidth\linewidth\else\width\fi}}{{!}}{{%
{picture}}}%
\gametreeend
"""


def to_tikz(drawing: Drawing, scale: float) -> str:
    """One tikzpicture, at so many points to the pixel."""
    lines = [rf"\useasboundingbox (0,0) rectangle {_at((drawing.width, drawing.height), scale)};"]
    for group in drawing.groups:
        marks = [_command(mark, scale) for mark in group.marks]
        lines += [rf"\begin{{scope}}[opacity={group.opacity}]", *marks, r"\end{scope}"] if group.opacity < 1 else marks
    used = {getattr(mark, part, "") for mark in _marks(drawing) for part in ("color", "stroke", "fill")}
    colors = [rf"\definecolor{{{_color(color)}}}{{HTML}}{{{color[1:].upper()}}}" for color in sorted(used - {""})]
    options = (
        r"x=1pt, y=-1pt, line cap=round, line join=round, inner sep=0pt, font=\sffamily\fontsize{10}{0}\selectfont"
    )
    return "\n".join([rf"\begin{{tikzpicture}}[{options}]", *colors, *lines, r"\end{tikzpicture}"])


def latex(text: str, bold: bool = False) -> str:
    """Text that shows as itself. A word that LaTeX's own fonts lack is drawn, under a comment that spells it."""
    words = []
    for word in "".join(c if c.isprintable() else " " for c in normalize("NFC", text)).split():
        if all(letter in PLAIN or letter in COMMANDS for letter in word):
            words.append(re.sub(r"([-',])(?=\1)", r"\1{}", "".join(COMMANDS.get(letter, letter) for letter in word)))
        else:
            runs = (_drawn("".join(run), bold) if known else _boxed(run) for known, run in groupby(word, has_letter))
            words.append(f"{{% {word}\n{''.join(runs)}}}")
    return " ".join(words)


def _drawn(word: str, bold: bool) -> str:
    fineness = 60  # curves are cut into straight lines to suit this size
    shapes: list[Any] = outline(word, bold).to_polygons(Affine2D().scale(fineness))
    paths = "\n".join(" -- ".join(f"({x:.3f},{y:.3f})" for x, y in shape / fineness) for shape in shapes)
    return rf"\tikz[baseline=0pt, x=0.9em, y=0.9em]{{\fill (0,0) {paths};}}"


def _boxed(letters: Iterable[str]) -> str:
    """A letter that we have no font for shows as its Unicode number, in a box."""
    numbers = (f"{ord(letter):04X}" for letter in letters)
    return "".join(rf"\resizebox{{0.9em}}{{!}}{{\fbox{{\shortstack{{{n[:-2]}\\{n[-2:]}}}}}}}" for n in numbers)


def _marks(drawing: Drawing) -> Iterator[Mark]:
    return (mark.outline() if isinstance(mark, Piece) else mark for group in drawing.groups for mark in group.marks)


def _command(mark: Mark, scale: float) -> str:
    mark = mark.outline() if isinstance(mark, Piece) else mark
    if isinstance(mark, Words):
        style = f"anchor={'base' if mark.centred else 'base west'}, text={_color(mark.color)}"
        text = r"\bfseries " * mark.bold + latex(mark.text, mark.bold)
        return rf"\node[{style}, scale={mark.size * scale / 10:.3f}] at {_at(mark.at, scale)} {{{text}}};"
    pen = mark.width * scale
    options = [f"draw={_color(mark.stroke)}, line width={pen:.2f}pt"] * bool(mark.stroke)
    options += [f"fill={_color(mark.fill)}"] * bool(mark.fill)
    if isinstance(mark, Ring):
        shape = f"{_at(mark.centre, scale)} circle[radius={mark.radius * scale:.2f}pt]"
    else:
        options += [f"dash pattern=on {DASH * pen:.2f}pt off {DASH * pen:.2f}pt"] * mark.dashed
        shape = " -- ".join([_at(point, scale) for point in mark.points] + ["cycle"] * bool(mark.fill))
    return rf"\path[{', '.join(options)}] {shape};"


def _at(point: Point, scale: float) -> str:
    return f"({point[0] * scale:.1f},{point[1] * scale:.1f})"


@cache
def _color(code: str) -> str:
    """The palette's name for a colour, such as gt-ink, so that it can be changed in one place."""
    return "gt-" + next((n for n, known in vars(palette).items() if known == code), code[1:]).lower().replace("_", "-")
