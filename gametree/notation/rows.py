"""Leaves with no brackets between them: 3 12 8 | 2 4 6, or one group a line."""

import re
from typing import Any

from ..errors import GameTreeError, quote
from .edges import read_cells
from .leaves import RUN, not_a_leaf, read_cell, read_leaf
from .source import Source

WORD = re.compile(r"[^\s,;|]+")
TIGHT_COMMA = re.compile(r"\d,\d")


def read_lines(source: Source, flat: bool) -> object:
    """A text with no brackets. Each line is a group of leaves, unless there is only one line.

    `flat` says that the caller will regroup the leaves, so that it does not matter how they are grouped here.
    """
    lines = [line for line in re.finditer(r".+", source.text) if WORD.search(line[0])]
    inner = "\n".join(line[0].strip("; \t") for line in lines)
    delimiter = "\t" if "\t" in inner else ";" if ";" in inner and len(lines) > 1 else "," if '"' in inner else ""
    if delimiter and "|" not in inner:
        groups = [
            _group([read_cell(cell, f"on line {number}") for cell in cells if cell])
            for number, cells in read_cells(source.text.split("\n"), delimiter, 1)
        ]
    else:
        groups = [read_row(source, *line.span()) for line in lines]
        divided = [
            line for line, group in zip(lines, groups, strict=True) if "|" in line[0] and isinstance(group[0], list)
        ]
        if divided and len(lines) > 1 and not flat:
            raise GameTreeError(
                f"The groups {source.place(divided[0].start())} are divided both by | and by lines. A new line could "
                "start a new branch or carry on the old one. Use brackets, or give the branching."
            )
    tree = _join(groups)
    return tree[0] if len(tree) == 1 else tree


def read_row(source: Source, start: int, stop: int) -> list[Any]:
    """The leaves in a stretch of text, in groups if | or ; divides them."""
    text = source.text[start:stop]
    refuse_decimal_commas(source, start, stop)
    try:
        groups = [_group([_leaf(word) for word in WORD.findall(part)]) for part in re.split("[|;]", text)]
    except LookupError:
        word = next(word for word in WORD.finditer(text) if read_leaf(word[0]) is None)
        raise not_a_leaf(word[0], source.place(start + word.start())) from None
    return _join(groups)


def refuse_decimal_commas(source: Source, start: int, stop: int) -> None:
    """Stop at '1,5; 2,5' and '1,000', where a comma may be part of a number."""
    text = source.text[start:stop]
    if not TIGHT_COMMA.search(text):
        return
    for part in text.split("|"):
        pieces = re.findall(r"[^\s;]+", part)
        numbers = all(re.fullmatch(r"[^,]+|\W?\d+,\d+", piece) for piece in pieces)
        if (comma := TIGHT_COMMA.search(part)) and numbers and (len(pieces) > 1 or ";" in part.strip().rstrip(";")):
            raise GameTreeError(
                f"{quote(part.strip())} {source.place(start + text.index(part) + comma.start())} can be read two ways: "
                f"with decimal commas, as {quote(', '.join(pieces).replace(', ', ' ').replace(',', '.'))}, or with "
                f"commas as separators, as {quote(' | '.join(pieces).replace(',', ' '))}. Write the one that you mean."
            )
    if padded := re.search(r"\b\d+,0\d+", text):
        raise GameTreeError(
            f"{quote(padded[0])} {source.place(start + padded.start())} could be one number or two. "
            "Write one number with no comma in it, or put a space after the comma."
        )


def _leaf(word: str) -> object:
    if (leaf := read_leaf(word)) is None:
        raise LookupError(word)
    return leaf


def _group(leaves: list[Any]) -> list[Any]:
    """A run such as WWB is a group already."""
    return list(leaves[0]) if len(leaves) == 1 and RUN.fullmatch(str(leaves[0])) else leaves


def _join(groups: list[list[Any]]) -> list[Any]:
    """One group, or groups of one leaf each, are just a row of leaves."""
    groups = [group for group in groups if group]
    if len(groups) == 1 or all(len(group) == 1 for group in groups):
        return [leaf for group in groups for leaf in group]
    return groups
