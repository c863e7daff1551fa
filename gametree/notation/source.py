"""The text of a tree, less what surrounds it: comments, a title, `tree =`."""

import re
from difflib import get_close_matches
from itertools import islice

from ..errors import GameTreeError
from ..limits import MAX_TITLE
from .leaves import is_winner, read_number

QUOTED = r""""(?:[^"\\\n]|\\.){0,500}"|'[^'\n]{0,500}'|“[^”\n]{0,500}”|‘[^’\n]{0,500}’"""
# A spreadsheet's errors (#N/A, ####) are not comments: skipping one would lose leaves.
COMMENT = re.compile(rf"{QUOTED}|((?:(?<![\w#])#(?= )|(?<!\S)#(?![#A-Z][#A-Z/])|//|^```).*)", re.MULTILINE)
ASSIGNMENT = r"[^\W\d][\w .\[\]:<>,]{0,80}="
LEAD_IN = re.compile(rf"\s*(?:{ASSIGNMENT}|[^\W\d][\w .]{{0,80}}:|\(?\w{{1,2}}[.)](?=\s+[\[{{])|)\s*+")
ARRAY = re.compile(r"(?:np\.|numpy\.)?array\(")
WORD = re.compile(r"""[^\s,;|()"]+""")


class Source:
    """Text being read. What is skipped is overwritten with spaces, so that places in it stay true.

    `flat` says that the caller will regroup the leaves, so that it does not matter how they are grouped here.
    """

    def __init__(self, text: str, flat: bool) -> None:
        if "#" in text or "//" in text or "`" in text:
            text = COMMENT.sub(lambda match: " " * len(match[0]) if match[1] else match[0], text)
        if not WORD.search(text) and "(" not in text:
            raise GameTreeError("There is no tree here: the text is empty.")
        start = _start_of_brackets(text)
        if start is None:
            start = _start_of_rows(text)
        elif array := ARRAY.match(text, start):
            start, text = array.end(), text.rstrip().removesuffix(")")
        self.text, self.flat = re.sub(".", " ", text[:start]) + text[start:], flat

    def place(self, offset: int) -> str:
        """An offset, as a person would look for it."""
        line, column = self.text.count("\n", 0, offset) + 1, offset - self.text.rfind("\n", 0, offset)
        return f"at line {line}, column {column}"


def _lines(text: str) -> list[re.Match[str]]:
    """The first lines that have anything in them."""
    found = (line for line in re.finditer(".+", text) if line[0].strip(' \t,;"'))
    return list(islice(found, MAX_TITLE))


def _start_of_brackets(text: str) -> int | None:
    """Where a tree in brackets opens, if all above it is a title: words, or a number such as '2.'."""
    for line in _lines(text):
        lead_in = LEAD_IN.match(text, *line.span())
        assert lead_in
        rest = text[lead_in.end() : line.end()]
        aside = re.match(r"\((?:[a-z]|[\w ]+ (?:marks?|points?))\)", rest) and text[line.end() :].strip()
        if (rest.startswith(("[", "(", "{")) and not aside) or ARRAY.match(rest):
            return lead_in.end()
        balanced = all(line[0].count(opener) == line[0].count(closer) for opener, closer in ("[]", "{}"))
        if not (balanced and re.search(r"[^\W\d]|^\W*$|^\s*\d+[.)]\s*$", line[0])) or "[" in rest:
            break
    return None


def _start_of_rows(text: str) -> int:
    """Where rows of leaves start, below any title."""
    lines = _lines(text)
    while len(lines) > 1 and _is_title(lines[0][0], sample=lines[-1][0]):
        del lines[0]
    lead_in = re.compile(rf"\s*(?:{ASSIGNMENT}|[^\W\d][\w ]{{0,80}}:)").match(text, *lines[0].span())
    only_line = not text[: lines[0].start()].strip() and len(lines) == 1
    if lead_in and ("=" in lead_in[0] or only_line) and WORD.search(text, lead_in.end()):
        return lead_in.end()
    return lines[0].start()


def _is_title(line: str, sample: str) -> bool:
    """Whether a line is words about the tree. A row like the sample, with a slip in it, must not pass for one."""
    words, leaves = WORD.findall(line[:500]), WORD.findall(sample[:500])
    if re.fullmatch(r"[-=_*\s]+", line):
        return True
    if any(map(is_winner, leaves)):
        like_winners = [w for w in words if is_winner(w) or get_close_matches(w.lower(), ("white", "black", "draw"))]
        same_shape = list(map(len, words)) == list(map(len, leaves))
        return 2 * len(like_winners) < len(words) and not same_shape and bool(re.search(r"[^\W\d]{3}|\w\d", line))
    numbers = [word for word in words if read_number(word) is not None]
    prose = [w for w in words if w not in numbers and re.match(r"(?!(?i:nan|n/?a|null)\b|[lIO]\d)[^\W\d]", w)]
    return 2 * len(numbers) <= len(words) and any(len(word) > 1 or not numbers for word in prose)
