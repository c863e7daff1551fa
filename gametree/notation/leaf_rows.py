"""Leaves with no brackets between them: 3 12 8 | 2 4 6, or one group a line."""

import re
from typing import Any

from ..support.errors import GameTreeError
from .ambiguity import refuse_doubtful_commas, refuse_doubtful_groups, refuse_doubtful_lines
from .csv_tables import Cells, read_cells
from .leaf_values import RUN, not_a_leaf, read_cell, read_leaf
from .preamble import Source

WORD = re.compile(r"[^\s,;|]+")


def read_lines(source: Source) -> object:
    """A text with no brackets. Each line is a group of leaves, unless there is only one line."""
    lines = [line for line in re.finditer(r".+", source.text) if WORD.search(line[0])]
    refuse_doubtful_lines(source, lines)
    inner = "\n".join(line[0].strip("; \t") for line in lines)
    delimiter = "\t" if "\t" in inner else ";" if ";" in inner and len(lines) > 1 else ","
    is_table = "|" not in inner and (delimiter != "," or '"' in inner)
    rows = list(read_cells(source.text.split("\n"), delimiter)) if is_table or "," in inner else []
    _refuse_gaps(rows)
    if is_table:
        groups = [_group([read_cell(c, f"on line {line}", delimiter) for c in cells if c]) for line, cells in rows]
    else:
        groups = [read_row(source, start, line.end()) for start, line in zip(_starts(lines), lines, strict=True)]
        for line, group in zip(lines, groups, strict=True):
            if len(lines) > 1 and not source.flat and "|" in line[0] and isinstance(group[0], list):
                raise GameTreeError(
                    f"The groups {source.place(line.start())} are divided both by | and by lines. A new line "
                    "could start a new branch or carry on the old one. Use brackets, or give the branching."
                )
    tree = _join(groups)
    return tree[0] if len(tree) == 1 else tree


def _starts(lines: list[re.Match[str]]) -> list[int]:
    """Where each line's leaves start: after its number, if the lines are numbered 1., 2., 3."""
    starts = []
    for count, line in enumerate(lines, 1):
        numbering = re.match(r"\s*(\d{1,9})\.\s+(?=[^\s,;|])", line[0])
        if not numbering or int(numbering[1]) != count or len(lines) == 1:
            return [line.start() for line in lines]
        starts.append(line.start() + numbering.end())
    return starts


def _refuse_gaps(rows: list[Cells]) -> None:
    """A row may be short and a whole column may be empty, but any other empty cell is a lost leaf."""
    used = {column for _, cells in rows for column, cell in enumerate(cells) if cell}
    for line, cells in rows:
        filled = [column for column, cell in enumerate(cells) if cell]
        for column in range(filled[0] if len(rows) == 1 else 0, filled[-1]):
            if not cells[column] and (column in used or len(rows) == 1):
                raise GameTreeError(f"A leaf is missing on line {line}: cell {column + 1} is empty.")


def read_row(source: Source, start: int, stop: int) -> list[Any]:
    """The leaves in a stretch of text, in groups if | or ; divides them."""
    text = source.text[start:stop]
    groups = [list(map(read_leaf, WORD.findall(part))) for part in re.split("[|;]", text)]
    if any(None in group for group in groups):
        word = next(word for word in WORD.finditer(text) if read_leaf(word[0]) is None)
        raise not_a_leaf(word[0], source.place(start + word.start()))
    refuse_doubtful_commas(source, start, stop)
    refuse_doubtful_groups(source, start, stop)
    return _join(list(map(_group, groups)))


def _group(leaves: list[Any]) -> list[Any]:
    """A run such as WWB is a group already."""
    return list(leaves[0]) if len(leaves) == 1 and RUN.fullmatch(str(leaves[0])) else leaves


def _join(groups: list[list[Any]]) -> list[Any]:
    """One group, or groups of one leaf each, are just a row of leaves."""
    groups = [group for group in groups if group]
    if len(groups) == 1 or all(len(group) == 1 for group in groups):
        return [leaf for group in groups for leaf in group]
    return groups
