"""Tables as spreadsheets save them, and the edge list: a table of parent, child and value."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ..errors import GameTreeError
from ..limits import MAX_TITLE
from .edges import from_edges
from .leaves import read_cell
from .nested import Named

HEADINGS = {
    "parent": r"parents?|from|source",
    "child": r"child|children|to|target",
    "value": r"values?|scores?|utility|payoff|winner",
    "node": r"id|node|name",  # stands for the child if no column is called that
}
NOTHING = {"", "-", "–", "—", "?", "na", "n/a", "nan", "none", "null", "-1"}
Cells = tuple[int, list[str]]  # a row, with its line number


def read_cells(lines: list[str], delimiter: str, first_line: int = 1) -> Iterator[Cells]:
    """The rows of a table that have anything in them."""
    if delimiter == " ":
        lines = [line.strip() for line in lines]
    number = first_line
    reader = csv.reader([*lines, ""], delimiter=delimiter, skipinitialspace=True)
    try:
        for number, row in enumerate(reader, first_line):
            if first_line + reader.line_num - 1 > number:
                raise GameTreeError(f"A quotation mark on line {number} is not closed on that line.")
            if any(cells := [cell.strip() for cell in row]):
                yield number, cells
    except csv.Error as error:
        raise GameTreeError(f"The table cannot be read from line {number} on: {error}.") from None


def from_table(text: str) -> Named | None:
    """The tree in an edge list, or None if the text has no header for one."""
    for number, line in enumerate(text.split("\n", MAX_TITLE)[:MAX_TITLE], 1):
        if len(line) > 1000 or not re.search("parent|child|from|source", line, re.IGNORECASE) or "[" in line:
            continue
        for delimiter in "\t;,| ":
            header = _header(line.replace('"', "").split(delimiter if delimiter.strip(" ") else None))
            found = set(header) - {""}
            if len(found) > 1 and (delimiter != " " or (len(found) == len(header) == 3)):
                if any(header.count(heading) != 1 for heading in ("parent", "child", "value")):
                    raise GameTreeError(
                        f"The header on line {number} needs one column each for parent, child and value."
                    )
                lines = ["" if row.startswith(("# ", "//", "```")) else row for row in text.split("\n")[number:]]
                return _from_rows(header, read_cells(lines, delimiter, number + 1), delimiter)
    return None


def _header(cells: list[str]) -> list[str]:
    """What each column holds, going by a heading such as 'Parent', 'child_id' or 'Leaf value'."""
    header = []
    for words in (re.findall(r"[a-z]+", cell.casefold()) for cell in cells):
        fits = (name for name, pattern in HEADINGS.items() if any(re.fullmatch(pattern, word) for word in words))
        header.append(next(fits, "") if len(words) <= 2 else "")
    stand_in = "child" if "parent" in header and "child" not in header else ""
    return [stand_in if heading == "node" else heading for heading in header]


def _from_rows(header: list[str], rows: Iterable[Cells], delimiter: str) -> Named:
    columns = [header.index(heading) for heading in ("parent", "child", "value")]
    edges, cells_of = [], {}
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise GameTreeError(f"Line {line} has more cells than the header. For a decimal, write 3.5, not 3,5.")
        parent, child, value = (cells[column] if column < len(cells) else "" for column in columns)
        if not "".join(cells).strip("-:") or (value[:1].isalpha() and _header(cells) == header):
            continue  # a rule under the header, or the header again
        if not child:
            raise GameTreeError(f"Line {line} names no child.")
        edges.append((parent, child))
        cells_of[child] = value, line

    # The root may have a row of its own, with a blank or a word such as None for its parent.
    families = Counter(parent for parent, _ in edges)
    nobody = {p for p in families if p.casefold() in NOTHING and p not in cells_of and (not p or families[p] == 1)}
    values = {
        child: read_cell(value, f"on line {line}", delimiter)
        for child, (value, line) in cells_of.items()
        if value and child not in families
    }
    roots = {child: None for parent, child in edges if parent in nobody}
    return from_edges((edge for edge in edges if edge[0] not in nobody), values, names=roots)
