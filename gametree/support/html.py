"""Small pieces of HTML: tables, notices, images, and the page round them."""

import re
from base64 import b64encode
from html import escape

from . import palette

NO_MATHS = "mathjax_ignore tex2jax_ignore"  # or Jupyter would typeset what stands between two dollar signs


def text_table(rows: list[list[str]]) -> str:
    """The columns, set to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)) for row in rows)


def html_table(rows: list[list[str]], *, total: bool = False) -> str:
    """The first row is the header. With `total`, the last is set in bold too."""
    lines = []
    for number, row in enumerate(rows):
        tag = "th" if number == 0 or (total and number == len(rows) - 1) else "td"
        cells = "".join(f'<{tag} style="text-align: right; padding: 0.3em 1em">{escape(c)}</{tag}>' for c in row)
        lines.append(f"<tr>{cells}</tr>")
    body = f"<thead>{lines[0]}</thead><tbody>{''.join(lines[1:])}</tbody>"
    return f'<table class="{NO_MATHS}" style="font-size: 1em">{body}</table>'


def html_notice(html: str, right: bool | None) -> str:
    """Word that something is right, wrong or (None) neither."""
    color = {True: palette.RIGHT, False: palette.ACCENT, None: palette.LINE}[right]
    look = f"border-left: 5px solid {color}; padding: 6px 12px; margin-bottom: 2px; max-width: 52em"
    return f'<div role="status" class="{NO_MATHS}" style="{look}">{html}</div>'


def html_words(text: str) -> str:
    """A message, with what stands between backticks set as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def html_image(data: bytes, mime: str, alt: str, width: float | None = None) -> str:
    """An <img>, which an untrusted notebook still shows. It shrinks to fit, and if that is too far it scrolls."""
    size = f"width: {width:.0f}px; min-width: {width * 0.4:.0f}px; " if width else ""
    return f'<div style="overflow-x: auto">{img(data, mime, alt, f"{size}max-width: 100%")}</div>'


def img(data: bytes, mime: str, alt: str, style: str = "") -> str:
    """A bare <img> that holds its own data."""
    return f'<img src="data:{mime};base64,{b64encode(data).decode()}" alt="{escape(alt)}" style="{style}">'


def page(body: str, title: str = "A game tree", head: str = "") -> bytes:
    """A whole web page, which needs no network and no Python."""
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><meta name="generator" content="{palette.SIGNATURE}">'
        '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
        f"<title>{escape(title)}</title>{head}<body>{body}</body></html>"
    ).encode(errors="replace")
