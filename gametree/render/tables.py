"""A table of counts as HTML."""

from html import escape


def html_table(rows: list[list[str]], *, total: bool = False) -> str:
    """The first row is the header. With `total`, the last is set in bold too."""
    lines = []
    for number, row in enumerate(rows):
        tag = "th" if number == 0 or (total and number == len(rows) - 1) else "td"
        cells = "".join(f'<{tag} style="text-align: right; padding: 0.3em 1em">{escape(c)}</{tag}>' for c in row)
        lines.append(f"<tr>{cells}</tr>")
    return f'<table style="font-size: 1em"><thead>{lines[0]}</thead><tbody>{"".join(lines[1:])}</tbody></table>'
