"""Reading answers as students type them. What cannot be read gets a message, and is not marked wrong."""

import re

from ..errors import GameTreeError, quote
from ..notation.leaves import WINNERS

NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
ORDINALS = ["zeroth", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
WHOLE = re.compile(r"(\d{1,3}(?:[,.'’_\s]\s?\d{3}){1,20}|\d{1,60})(?:[.,]0|st|nd|rd|th)?")
PADDING = re.compile(r"\b(?:the|at|iterations?|ply|(?:terminal )?nodes?|leaves|games|positions|ways|kinds|wins)\b")


def is_blank(answer: object) -> bool:
    """Whether the student has yet to answer."""
    return answer is None or answer is ... or (isinstance(answer, str) and not answer.strip(" .\n\t"))


def read_count(answer: object) -> int:
    """A whole number: 255168, "255,168", "255 168", "five" or "the 5th iteration"."""
    if isinstance(answer, int) and not isinstance(answer, bool):
        return answer
    if isinstance(answer, tuple):  # 255,168 without quotation marks
        answer = ",".join(map(str, answer))
    text = PADDING.sub("", str(answer).casefold()).strip().rstrip(". ")
    for words in (NUMBER_WORDS, ORDINALS):
        if text in words:
            return words.index(text)
    if whole := WHOLE.fullmatch(text):
        return int(re.sub(r"\D", "", whole[1]))
    raise GameTreeError(f"{quote(answer)} is not a whole number. Work it out and write it in digits, such as 1,024.")


def read_yes_no(answer: object) -> bool:
    """Yes or no, whatever follows it."""
    word = re.split(r"\W+", str(answer).strip().casefold())[0]
    if word in ("yes", "y", "true", "no", "n", "false"):
        return word[0] in "yt"
    raise GameTreeError(f"{quote(answer)} is neither yes nor no.")


def read_winners(answer: object, count: int) -> tuple[int, ...]:
    """A row of winners, +1 for White and -1 for Black: "WBW", "w, b, w" or ["White", "Black", "White"]."""
    words = re.findall(r"white|black|[^\s,;|/.()\[\]'\"-]", str(answer).casefold())
    if wrong := [word for word in words if word not in ("w", "b", "white", "black")]:
        raise GameTreeError(f"{quote(wrong[0])} in {quote(answer)} is not a winner. Write W for White and B for Black.")
    if len(words) != count:
        raise GameTreeError(f"This needs {count} of W and B, one for each node, but {quote(answer)} has {len(words)}.")
    return tuple(WINNERS[word] for word in words)
