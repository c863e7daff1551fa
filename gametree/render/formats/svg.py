"""A drawing as SVG, and any picture as an HTML image."""

from html import escape

from ...support import palette
from ..paint.primitives import DASH, Drawing, Mark, Piece, Ring, Words


def to_svg(drawing: Drawing, scale: float = 1) -> str:
    """The drawing as one self-contained SVG element."""
    groups = (
        "<g"
        + (f' data-tag="{group.tag}"' if group.tag else "")
        + (f' opacity="{group.opacity}"' if group.opacity < 1 else "")
        + f">{''.join(map(element, group.marks))}</g>"
        for group in drawing.groups
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{drawing.width * scale:.0f}" '
        f'height="{drawing.height * scale:.0f}" viewBox="0 0 {drawing.width:.0f} {drawing.height:.0f}" role="img" '
        f'aria-label="{escape(drawing.summary)}" font-family="{palette.FONTS}" '
        f'stroke-linecap="round" stroke-linejoin="round"><metadata>{palette.SIGNATURE}</metadata>\n'
        + (piece_definitions() if any(isinstance(m, Piece) for group in drawing.groups for m in group.marks) else "")
        + "\n".join(groups)
        + "\n</svg>"
    )


def piece_definitions() -> str:
    """The twelve chess pieces, for the elements that refer to them."""
    pieces = (f'<g id="gt-piece-{ord(c)}">{element(Piece((0, 0), 100, c).outline())}</g>' for c in "pnbrqkPNBRQK")
    return f"<defs>{''.join(pieces)}</defs>"


def element(mark: Mark) -> str:
    """One mark as SVG."""
    if isinstance(mark, Piece):
        place = f"translate({mark.at[0]:.1f} {mark.at[1]:.1f}) scale({mark.size / 100:g})"
        return f'<use href="#gt-piece-{ord(mark.letter)}" transform="{place}"/>'
    if isinstance(mark, Words):
        style = ' text-anchor="middle"' * mark.centred + ' font-weight="bold"' * mark.bold
        place = f'x="{mark.at[0]:.1f}" y="{mark.at[1]:.1f}"'
        return f'<text {place} font-size="{mark.size:g}" fill="{mark.color}"{style}>{escape(mark.text)}</text>'
    stroke = f' stroke="{mark.stroke}" stroke-width="{mark.width:.3g}"' if mark.stroke else ""
    if isinstance(mark, Ring):
        (x, y), fill = mark.centre, mark.fill or "none"
        return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{mark.radius:.1f}" fill="{fill}"{stroke}/>'
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in mark.points)
    dashes = f' stroke-dasharray="{mark.width * DASH:.2g}"' * mark.dashed
    return f'<{"polygon" if mark.fill else "polyline"} points="{points}" fill="{mark.fill or "none"}"{stroke}{dashes}/>'
