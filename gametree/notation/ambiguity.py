"""Rows of leaves that can be read in two ways. We refuse them, since a guess could give a wrong answer."""

import re

from ..support.errors import GameTreeError, quote
from .preamble import Source

TIGHT_COMMA = re.compile(r"\d,\d")
DECIMAL = re.compile(r"\W?\d+,\d+")
SPACED = re.compile(r"[^\s,;|] +[^\s,;|]")
BRACKETS = " Type only the leaves, with brackets for the nodes: [[3, 12], [2, 4]]."
PADDED = re.compile(r"\b\d++(?:,0\d+|[ \u00a0\u202f]0\d\d\b)")


def refuse_doubtful_commas(source: Source, start: int, stop: int) -> None:
    """Stop at '1,5; 2,5' and '1,000', where a separator may be part of a number."""
    text = source.text[start:stop]
    if "0" in text and (padded := PADDED.search(text)):
        raise _two_ways(source, start + padded.start(), padded[0], "one number", "two")
    for part in re.finditer(r"[^|]+", text) if TIGHT_COMMA.search(text) else ():
        pieces = re.findall(r"[^\s;]+", part[0])
        if len(pieces) < 2 or not TIGHT_COMMA.search(part[0]):
            continue
        in_pairs = not source.flat and all(DECIMAL.fullmatch(piece.rstrip(",")) for piece in pieces)
        pieces = [piece.rstrip(",") for piece in pieces] if in_pairs else pieces
        groups = " | ".join(pieces).replace(",", " ")
        if all("," not in piece or DECIMAL.fullmatch(piece) for piece in pieces):
            decimals = " ".join(pieces).replace(",", ".")
            readings = f"{quote(decimals)}, with decimal commas", f"{quote(groups)}, with commas as separators"
        elif not (source.flat or ";" in part[0] or re.search(r",\s|\s,", part[0].strip())):
            readings = "one row of leaves", f"the groups {quote(groups)}"
        else:
            continue
        raise _two_ways(source, start + part.start(), part[0], *readings)


def refuse_doubtful_groups(source: Source, start: int, stop: int) -> None:
    """Stop at marks that may or may not divide the leaves into groups."""
    text = source.text[start:stop]
    if "/" in text and source.text[stop : stop + 1] not in ("]", ")", "}"):
        sizes = {len(re.findall(r"[^\s,]+", part)) for part in text.split("/")}
        if len(sizes) == 1 and min(sizes) > 1:
            raise _two_ways(source, start, text, "a row with fractions (put it in brackets)", "groups (use |)")
    if source.flat:
        return
    if "," in text and SPACED.search(text):
        bracketed = source.text[stop : stop + 1] in ("]", ")", "}")
        for part in re.split("[|;]", text):
            groups = [group for group in part.split(",") if group.strip()]
            if len(groups) > 1 and sum(bool(SPACED.search(group)) for group in groups) > bracketed:
                raise _two_ways(
                    source, start, text, "one row of leaves", f"the groups {quote(' |'.join(groups).strip())}"
                )
    if "|" in text and ";" in text.strip("; \n"):
        raise _two_ways(source, start, text, "one level of groups", "two (use brackets)")
    if "\n" in text and not re.search(r"[,;|] *+\n|\n *+[,;|]", text):
        long_lines = [line for line in text.split("\n") if len(line.replace(",", " ").split()) > 1]
        if len(long_lines) > 1:
            raise _two_ways(source, start, text, "one long row", "a group on each line (end each with ;)")


def refuse_doubtful_lines(source: Source, lines: list[re.Match[str]]) -> None:
    """Stop where the first line may be about the leaves below it: their depth, or the label of their root."""
    top = re.findall(r"[^\s,;|]+", lines[0][0][:200]) if len(lines) > 1 else []
    if len(top) not in (1, 2):
        return
    texts = [line[0].expandtabs(4).rstrip() for line in lines]
    indents = {len(text) - len(text.lstrip(" ,;")) for text in texts}
    if len(top) == 1 and len(indents) > 1 and (len(set(map(len, texts))) > 1 or max(indents) - min(indents) > 3):
        raise _two_ways(source, lines[0].start(), top[0], "a leaf", "the label of a node in an outline", BRACKETS)
    below = len(re.findall(r"[^\s,;|]+", source.text[lines[0].end() :]))
    if len(lines[1][0].replace(",", " ").split()) > len(top) and all(re.fullmatch(r"\d{1,7}", word) for word in top):
        sizes = [int(word) for word in top]
        if any({*sizes} <= {b, below, *([d, d + 1] if d > 1 else [])} for b, d in full_shapes(below)):
            raise _two_ways(source, lines[0].start(), texts[0], "leaves", "the size of the tree below", BRACKETS)


def full_shapes(leaves: int) -> list[tuple[int, int]]:
    """The branching and the depth of each full tree with so many leaves, deepest first."""
    return [(b, d) for d in range(23, 0, -1) if (b := round(leaves ** (1 / d))) ** d == leaves]


def refuse_inner_labels(source: Source) -> None:
    """Stop at qtree's [.7 7 15 ], where .7 labels the node."""
    text = source.text
    if "[." in text and "," not in text and text.count("[.") == text.count("[") and re.search(r"\s[^\s.\[\]]", text):
        label = re.search(r"\[(\.[^\s\[\]]*)", text)
        assert label
        raise _two_ways(source, label.start(1), label[1], "a leaf", "a label, as in LaTeX's qtree", BRACKETS)


def _two_ways(source: Source, offset: int, text: str, one: str, other: str, advice: str = "") -> GameTreeError:
    return GameTreeError(
        f"{quote(text.strip())} {source.place(offset)} could be {one}, or {other}. Write the one that you mean.{advice}"
    )
