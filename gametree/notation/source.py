"""The text of a tree, less what surrounds it: comments, a title, `tree =`."""

import re

from ..errors import GameTreeError
from .leaves import is_winner, read_leaf

QUOTED = r""""(?:[^"\\\n]|\\.){0,500}"|'[^'\n]{0,500}'|“[^”\n]{0,500}”|‘[^’\n]{0,500}’"""
# A spreadsheet's errors (#N/A, #REF!) are not comments: skipping one would lose leaves.
COMMENT = re.compile(rf"{QUOTED}|(#(?![A-Z/]{{3}}).*|//.*|^```.*)", re.MULTILINE)
LEAD_IN = re.compile(r"\s*(?:[^\W\d][\w \[\]:<>,]{0,80}=|(?:[^\W\d][\w .]{0,80}:|\w{1,2}[.)])(?=\s+[\[({]))")


class Source:
    """Text being read. What is skipped is overwritten with spaces, so places in it stay true."""

    def __init__(self, text: str) -> None:
        self.text = COMMENT.sub(_blank_comment, text) if "#" in text or "//" in text or "`" in text else text
        lines = self.text.split("\n", 100)
        filled = [number for number, line in enumerate(lines) if line.strip()]
        if not filled:
            raise GameTreeError("There is no tree here: the text is empty.")
        for number in filled:
            line = lines[number]
            lead_in = LEAD_IN.match(line)
            if lead_in and re.match(r"\s*(?:[\[({]|$|\S+\s+\S)", line[lead_in.end() :]):
                lines[number] = line = " " * lead_in.end() + line[lead_in.end() :]
            if line.strip() and (number == filled[-1] or not _is_title(line)):
                break
            lines[number] = " " * len(line)
        self.text = "\n".join(lines)

    def place(self, offset: int) -> str:
        """An offset, as a person would look for it."""
        line, column = self.text.count("\n", 0, offset) + 1, offset - self.text.rfind("\n", 0, offset)
        return f"at line {line}, column {column}"


def _blank_comment(match: re.Match[str]) -> str:
    return " " * len(match[0]) if match[1] else match[0]


def _is_title(line: str) -> bool:
    """Whether a line is words about the tree. A row of leaves with a slip in it must not pass for one."""
    line = line.strip()
    if len(line) > 500 or re.match(r"[\[{]|\((?![a-z]\)|[\w ]+ marks?\))", line):
        return False
    words = re.findall(r"""[^\s,;|()"]+""", line)
    leaves = [word for word in words if read_leaf(word) is not None]
    if not leaves:
        slip = len(words) == 1 and re.fullmatch(r"\W?\d\w+|\w?nan|#.*", words[0], re.IGNORECASE)
        return not slip
    if re.fullmatch(r"\([a-z]\)|\d+[.)]", line):
        return True
    prose = [word for word in words if word not in leaves and re.fullmatch(r"(?!nan)[^\W\d]{3,}\W?", word, re.I)]
    winners = sum(map(is_winner, leaves))
    return (
        bool(prose) and 2 * len(leaves) <= len(words) and 2 * winners < len(words) and words[0] not in leaves[winners:]
    )
