"""Numbers that are written in English words."""

import re

SMALL = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
ORDINALS = ["zeroth", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
WORTH = {word: n for n, word in enumerate(SMALL)} | {word: 10 * n for n, word in enumerate(TENS, 2)}

_PATTERN = rf"(?:(?:{'|'.join(TENS)})(?:[- ](?:{'|'.join(SMALL[1:10])}))?|{'|'.join(SMALL)})\b"
for _scale in ("hundred", "thousand"):
    _PATTERN = rf"{_PATTERN}(?: {_scale}(?:,? (?:and )?{_PATTERN})?)?"


def in_digits(text: str) -> str:
    """Lower-case text with -81 for "minus eighty-one", 3/10 for "three tenths" and 5th for "fifth"."""
    text = re.sub(rf"\b{_PATTERN}\b", lambda words: str(_number(words[0])), text)
    text = re.sub(
        rf"\b(a|\d+)[- ]({'|'.join(ORDINALS[3:])})s?\b",
        lambda part: f"{part[1].replace('a', '1')}/{ORDINALS.index(part[2])}",
        text,
    )
    text = re.sub(rf"\b(?:{'|'.join(ORDINALS)})\b", lambda word: f"{ORDINALS.index(word[0])}th", text)
    text = re.sub(r"(?<=\d) point (?=\d)", ".", text)
    text = re.sub(r"\b(?:minus|negative)\s+", "-", re.sub(r"\b(?:plus|positive)\s+", "+", text))
    return re.sub(r"(?<!\S)([-+−–])\s+", r"\1", text)


def _number(words: str) -> int:
    for scale, worth in (("thousand", 1000), ("hundred", 100)):
        many, found, rest = words.partition(scale)
        if found:
            return _number(many) * worth + _number(rest)
    return sum(WORTH.get(word, 0) for word in re.split(r"\W+", words))
