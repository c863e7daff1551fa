"""Reading answers as students type them. What cannot be read gets a message, and is not marked wrong."""

import re

from ..errors import GameTreeError, quote
from ..notation.leaves import WINNERS, read_cell, read_leaf, read_number
from ..values import Value

NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
ORDINALS = ["zeroth", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
WHOLE = re.compile(r"(\d{1,3}(?:[,.'’_\s]\s?\d{3}){1,20}|\d{1,60})(?:[.,]0|st|nd|rd|th)?")
PADDING = re.compile(r"\b(?:the|at|iterations?|ply|(?:terminal )?nodes?|leaves|games|positions|ways|kinds|wins)\b")

# A number with words round it, such as "about six years". Words that would change the number are not passed over.
AMOUNT = re.compile(rf"(?:about|roughly|around|~)?\s*(.*\d|{'|'.join(NUMBER_WORDS)})((?:\s+[a-z]+){{0,2}})\.?")
ARITHMETIC = re.compile(
    rf"illion|hundred|thousand|dozen|half|third|fifth|tenth|per|factorial|square|cube|\b(?:k|m|bn|{'|'.join(NUMBER_WORDS)})\b"
)


def without_units(answer: object) -> str:
    """ "6" for "about six years". Anything else comes back in lower case."""
    text = re.sub(r"^minus\s+", "-", str(answer).rpartition("=")[2].strip().casefold())  # "9 × 8 = 72" is 72
    if not (amount := AMOUNT.fullmatch(text)) or ARITHMETIC.search(amount[2]):
        return text
    return str(NUMBER_WORDS.index(amount[1])) if amount[1] in NUMBER_WORDS else amount[1]


def is_blank(answer: object) -> bool:
    """Whether the student has yet to answer."""
    return answer is None or answer is ... or (isinstance(answer, str) and not answer.strip(" .\n\t"))


def read_count(answer: object) -> int:
    """A whole number: 255168, "255,168", "255 168", "five" or "the 5th iteration"."""
    if isinstance(answer, int) and not isinstance(answer, bool):
        return answer
    if isinstance(answer, tuple):  # 255,168 without quotation marks
        answer = ",".join(map(str, answer))
    text = PADDING.sub("", without_units(answer)).strip().rstrip(". ")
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


def read_value(answer: object) -> Value:
    """One value: -3, "+1", "0,2", "x = 4", or a result such as "draw" or "X wins"."""
    answer = round(answer, 12) if isinstance(answer, float) else answer  # 0.1 * 3 is not quite 0.3
    text = re.sub(r"\b(?:an?|wins?|for|squares?)\b|\.$", "", without_units(answer))
    text = re.sub(r"^([-+−])\s+", r"\1", text.strip())
    if read_leaf(text.replace(",", ".")) is None:
        raise GameTreeError(f"{quote(answer)} is not one number. Write it in digits, such as 3, -2 or 0.5.")
    value = read_cell(text, "as an answer", ",")
    if isinstance(value, str) and value not in WINNERS:
        raise GameTreeError(f"This needs one value, and {quote(answer)} is several.")
    return WINNERS[value] if isinstance(value, str) else value


def read_share(answer: object) -> float:
    """A part of the whole: 0.2, "1/5", "1 in 5", "20%", "20 per cent", or a bare 20."""
    text = "/".join(map(without_units, re.split(r"\s+(?:in|out of)\s+", str(answer).casefold())))
    text, percentages = re.subn(r"%|per\s*cent", "", text)
    share = float(read_value(text))
    return round(share / 100 if percentages or share > 1 else share, 9)


def read_values(answer: object, count: int | None = None) -> tuple[Value, ...]:
    """Several numbers, with spaces or commas between them: "3 -2 8" or [3, -2, 8]. "none" is no numbers."""
    text = re.sub(r"(?i)\b(?:and|then|squares?|moves?|leaves|leaf|none)\b|\.\s*$|->|→", " ", str(answer))
    words = re.findall(r"[^\s,;|()\[\]{}'\"]+", re.sub(r"(?<!\S)([-+−])\s+", r"\1", text))
    numbers = [read_number(word) for word in words]
    if None in numbers:
        raise GameTreeError(f"{quote(words[numbers.index(None)])} in {quote(answer)} is not a number.")
    if count is not None and len(numbers) != count:
        raise GameTreeError(f"This needs {count} numbers with spaces between, but {quote(answer)} has {len(numbers)}.")
    return tuple(number for number in numbers if number is not None)


def read_set(answer: object) -> frozenset[Value]:
    """Several numbers, in any order."""
    return frozenset(read_values(answer))
