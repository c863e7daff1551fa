"""Reading a bare answer. Every word counts: one that is not understood gets a message, and is not marked wrong."""

import re
from collections.abc import Mapping

from ...core.values import Value
from ...notation.leaf_values import WINNERS, read_cell, read_number
from ...support.errors import GameTreeError, quote
from .number_words import in_digits

WHOLE = re.compile(r"\+?(\d{1,3}(?:[,.'’_\s]\s?\d{3}){1,20}|\d{1,60})(?:[.,]0+|st|nd|rd|th)?")
GAPS = r"\b(?:and|then)\b|-+>|=>|[\s,;|&→⇒()\[\]{}'\"]"
YES_NO = {"yes": "y", "true": "y", "yeah": "y", "yep": "y", "no": "n", "false": "n", "nope": "n"}
SIDES = {"white": 1, "x": 1, "black": -1, "o": -1}
LEADS = dict.fromkeys(("ahead", "up", "leads", "advantage", "favour", "favor"), 1) | {"behind": -1, "down": -1}


def is_blank(answer: object) -> bool:
    """Whether the student has yet to answer."""
    return answer is None or answer is ... or (isinstance(answer, str) and not answer.strip(" .\n\t"))


def unreadable(answer: object, form: str, word: str = "") -> GameTreeError:
    """The error for an answer that is neither right nor wrong, with the `form` that is wanted."""
    shown = " ".join(str(answer).replace(";", " ").split())
    where = f"{quote(word)} in " * (word.casefold() not in ("", shown.casefold()))
    return GameTreeError(f"{where}{quote(shown)} is not understood here. Write {form}.")


def as_text(answer: object) -> str:
    """A Python value as it would be typed."""
    if isinstance(answer, list | tuple | set | frozenset | range):
        return ", ".join(map(as_text, answer))
    return str(round(answer, 12) if isinstance(answer, float) else answer).strip()  # 0.1 * 3 is not quite 0.3


def _single(answer: object) -> str:
    return in_digits(re.sub(r"^[(\[{](.*)[)\]}]$", r"\1", as_text(answer)).casefold())


def read_count(answer: object) -> int:
    """A whole number: 255168, "255,168", "255 168", "five" or "5th"."""
    if isinstance(answer, int) and not isinstance(answer, bool):
        return answer
    if whole := WHOLE.fullmatch(_single(answer)):
        return int(re.sub(r"\D", "", whole[1]))
    raise unreadable(answer, "one whole number, in digits, such as 1,024")


def read_amount(answer: object) -> Value:
    """One number: -3, "+1", "0,2" or "three tenths"."""
    if (number := read_number((text := _single(answer)).replace(",", "."))) is None:
        raise unreadable(answer, "one number, in digits, such as 3, -2 or 0.5")
    read_cell(text, "as an answer", ",")  # which refuses 1,000, since that could be two numbers
    return number


def read_value(answer: object) -> Value:
    """What a position is worth to White: a number, a result ("draw", "X wins") or a lead ("Black is 2 ahead")."""
    words = re.sub(r"['’]s\b|\b(?:an?|is|has|by|in|of)\b|[;()]|,(?!\d)", " ", _single(answer)).split()
    if (result := re.sub(r"^wins? (?:for )?| wins?$", "", " ".join(words))) in WINNERS:
        return WINNERS[result]
    sides, leads = ([known[word] for word in words if word in known] for known in (SIDES, LEADS))
    rest = [word for word in words if word not in SIDES | LEADS and not (sides and word in ("for", "gets"))]
    if len(rest) == 1 and len(sides) < 2 and len(leads) < 2:
        number, sign = read_amount(rest[0]), (sides or [1])[0] * (leads or [1])[0]
        if number < 0 and (sign < 0 or not leads):  # the words only repeat the sign
            return number
        if number >= 0 and (sign > 0 or leads or "for" in words or rest[0].startswith("+")):
            return sign * number
    raise unreadable(answer, "one number, in digits, such as 3, -2 or 0.5")


def read_share(answer: object) -> float:
    """A part of the whole: 0.2, "1/5", "1 in 5", "20%", "20 per cent", or a bare 20."""
    text, percentages = re.subn(r"%|per\s*cent", "", re.sub(r"\s*(?:\bin\b|\bout of\b|/)\s*", "/", _single(answer)))
    try:
        share = float(read_amount(text))
    except GameTreeError:
        raise unreadable(answer, "one number, in digits, such as 0.75 or 75%") from None
    return round(share / 100 if percentages or share > 1 else share, 9)


def split_list(answer: object) -> list[str]:
    """The items of a list, in lower case and with numbers in digits."""
    return re.sub(rf"\bthe\b|{GAPS}", " ", in_digits(as_text(answer).casefold().replace("->", " "))).split()


def read_values(answer: object, count: int | None = None) -> tuple[Value, ...]:
    """Several numbers, with spaces or commas between them: "3 -2 8" or [3, -2, 8]. "none" is no numbers."""
    if count == 1:
        return (read_value(answer),)
    words = split_list(answer)
    words = [] if words in (["none"], ["nothing"]) else words
    numbers = [read_number(re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", word)) for word in words]
    form = f"{count or 'the'} numbers, with spaces between"
    if re.fullmatch(r"\W?\d+(?: [-–] \d+)+", as_text(answer)):  # gaps, minus signs or a range?
        raise unreadable(answer, form, "-")
    if None in numbers:
        raise unreadable(answer, form, words[numbers.index(None)])
    if count is not None and len(numbers) != count:
        raise GameTreeError(f"This needs {form}, but {quote(answer)} has {len(numbers)}.")
    return tuple(number for number in numbers if number is not None)


def read_set(answer: object) -> frozenset[Value]:
    """Several numbers, in any order."""
    return frozenset(read_values(answer))


def read_letters(answer: object, names: Mapping[str, str], count: int, form: str) -> str:
    """A row of letters, each perhaps numbered, or written as one of its `names`."""
    one = "|".join([*sorted(names, key=len, reverse=True), *names.values()])
    letters: list[str] = []
    for word in re.findall(r"\d+|\D+?(?=\d|\s|$)", re.sub(rf"{GAPS}|[-–/.:]", " ", as_text(answer).casefold())):
        if (word := word.strip()) == str(len(letters) + 1) and len(letters) < count:
            continue
        if re.sub(one, "", word):
            raise unreadable(answer, form, word)
        letters += [names.get(name, name) for name in re.findall(one, word)]
    if len(letters) != count:
        raise GameTreeError(f"This needs {form}, but {quote(answer)} has {len(letters)}.")
    return "".join(letters)


def read_yes_no(answer: object) -> bool:
    """Yes or no. "No, it does not" only says no twice."""
    text = re.sub(r"(?i)^no[\s,;.]+(?:it )?(?:does|can|has) ?n?['’o]t$", "no", as_text(answer))
    return read_letters(text, YES_NO, 1, "one word, yes or no") == "y"


def read_winners(answer: object, count: int) -> tuple[int, ...]:
    """A row of winners, +1 for White and -1 for Black: "WBW", "w, b, w" or ["White", "Black", "White"]."""
    form = f"{count} letters, one for each node: W for White or B for Black"
    return tuple(WINNERS[letter] for letter in read_letters(answer, {"white": "w", "black": "b"}, count, form))


def read_order(answer: object, nodes: str) -> str:
    """Nodes that have a capital letter each: "S A B", "s, a, b" or "SAB"."""
    words = re.sub(rf"(?i){GAPS}|\bto\b|[-–—>/.:_+]", " ", as_text(answer)).split()
    for word in words:
        again = any("".join(words).upper().count(letter) > 1 for letter in word.upper())
        is_english = len(words) > 1 and len(word) > 1 and not word.isupper() and (again or words[0].isupper())
        if is_english or set(word.upper()) - set(nodes):
            raise unreadable(answer, "the nodes' letters in order, as in S A B", word)
    return "".join(words).upper()
