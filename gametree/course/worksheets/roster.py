"""Who is in the class, from a list of names or a table that a spreadsheet or a learning system saved."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple
from unicodedata import normalize

from ...errors import GameTreeError, TooLarge, quote
from ...limits import MAX_STUDENTS, MAX_TITLE, check_count, check_length
from ...notation.tables import Cells, read_cells
from ...scene import shorten
from ...values import plural
from ..names import file_stem

# What a heading may say, once all but its letters and digits are gone. Of the IDS, the first that is filled in counts.
HEADINGS = {
    "first": r"(student)?(first|given|fore)names?|first|vorname|pr[ée]nom|nombres?|voornaam",
    "last": r"(student)?(last|family|sur)names?|last|nachname|nom(defamille)?|apellidos?|achternaam",
    "name": r"(students?|pupil|learner|participant)?(full|display|sortable)?names?|students?|pupil|learner|naam|nome",
    "email": r"(student|school)?e?mail(address?e?|id)?|(adressede)?courriel|correo(electr[óo]nico)?",
    "id": r"(student|sisuser|user|candidate|roll|reg|registration|matric|enroll?ment)(id|number|no)"
    r"|(orgdefined|net)id|idnumber|matrikelnummer|identifier",
    "login": r"username|(sis)?login(id)?",
    "row": r"id",
}
IDS = ("email", "id", "login", "row")
NOBODY = (
    r"points( possible)?|student, test|test student|class average|average|total:? ?\d*|date|due date|.*_previewuser"
)
LONGEST = 80  # characters of a name


class Student(NamedTuple):
    """The `identity` decides the questions. A student who is only a number has no name."""

    identity: str
    name: str = ""
    code: str = ""  # an ID, an address or a number, to tell namesakes apart

    @property
    def label(self) -> str:
        """What a sheet is headed with."""
        return f"{self.name} ({self.code})" if self.name and self.code else self.name or f"Sheet {self.code}"

    @property
    def stem(self) -> str:
        """For a file's name, which nobody else's can change."""
        if not self.name:
            return f"sheet-{self.code:0>3}"
        name = self.name.encode(encoding := sys.getfilesystemencoding(), "ignore").decode(encoding)
        words = "-".join(re.findall(r"\w+", file_stem(name, 40))) or "student"
        return f"{words}-{sha256(self.identity.encode()).hexdigest()[:8]}"


def numbered(count: int) -> list[Student]:
    """A class with no names."""
    check_count("--students", count)
    _check_size(count)
    return [Student(f"number {number}", code=str(number)) for number in range(1, count + 1)]


def read_roster(text: str) -> tuple[list[Student], list[str]]:
    """The students, and notes on what was made of the file."""
    check_length(text)
    if "\0" in text:
        raise GameTreeError("The roster is not UTF-8 text. Save it as 'CSV UTF-8'.")
    lines = [
        "" if re.match(r"\s*(# |//|```)", line) or not line.strip('-=|:+ \t,;"') else line for line in text.split("\n")
    ]
    _check_size(sum(map(bool, lines)) // 10)  # before any slow work, allowing for rows that repeat
    students: dict[str, Student] = {}
    notes, seen = list[str](), Counter[str]()
    for line, name, code in _from_table(lines, notes):
        if re.fullmatch(NOBODY, name, re.IGNORECASE) and (
            not code or name.casefold().startswith(("student", "test", "total"))
        ):
            notes.append(f"Line {line}, {quote(name)}, is not taken for a student.")
        elif not code:
            seen[identity := f"name {name.casefold()}"] += 1
            if (nth := seen[identity]) > 1:
                notes.append(f"{quote(name)} comes up again on line {line}, and gets another sheet.")
                identity, code = f"{nth} {identity}", str(nth)
            students[identity] = Student(identity, shorten(name, LONGEST), code)
        elif not code.casefold().endswith("_previewuser"):
            student = Student(
                f"id {code.casefold()}", shorten(name or code, LONGEST), shorten(code, LONGEST) * bool(name)
            )
            if (other := students.setdefault(student.identity, student)).name.casefold() != student.name.casefold():
                raise GameTreeError(
                    f"{quote(other.name)} and {quote(name)} (line {line}) have the same ID, {quote(code)}."
                )
    if not students:
        raise GameTreeError("The roster names no students.")
    _check_size(len(students))
    return list(students.values()), notes


def _from_table(lines: list[str], notes: list[str]) -> Iterator[tuple[int, str, str]]:
    """Each row's line, name and ID."""
    headers = [
        (_header(line, d), n, d) for n, line in enumerate(lines[:MAX_TITLE], 1) if "@" not in line for d in "\t;,|"
    ]
    header, number, delimiter = max(headers, key=lambda found: len(set(found[0]) - {""}), default=([], 0, ""))
    if not any(header):
        yield from _from_list(lines)
        return
    if titles := sum(map(bool, lines[: number - 1])):
        notes.append(
            f"Line {number} is the roster's header, so what stands above it ({plural(titles, 'line')}) is left out."
        )
    if "name" in header and "first" in header and "last" not in header:
        header[header.index("name")] = "last"
    if not {"name", "first", "last"} & set(header) and not all(header):
        raise GameTreeError(f"Which column of the roster holds the names? Head it Name, on line {number}.")
    if len(header) == 1:  # then any comma is part of a name
        delimiter = "\t"
    for line, cells in read_cells(lines[number:], delimiter, number + 1):
        if any(cells[len(header) :]):
            raise GameTreeError(
                f"Line {line} of the roster has more cells than its header. Put quotes round a name with a comma."
            )
        row = {heading: _tidy(cell) for heading, cell in reversed([*zip(header, cells, strict=False)])}
        parts = " ".join(filter(None, [row.get("first"), row.get("last")]))
        name = parts if "first" in header and "last" in header else row.get("name") or parts
        code = next((row[heading] for heading in IDS if row.get(heading, "-") not in ("", "-")), "")
        if re.fullmatch(r"\d[.,]\d+E\+\d+", code):
            raise GameTreeError(f"A spreadsheet has rounded the ID on line {line} to {code}. Save that column as text.")
        code = re.sub(r"^(\d+)[.,]0$", r"\1", code)
        if (name or code) and list(map(_heading, cells)) != header:
            yield line, name, code


def _from_list(lines: list[str]) -> Iterator[tuple[int, str, str]]:
    """With no header, a line holds one name in one or two cells, and perhaps an ID."""
    filled = [line for line in lines if line.strip()]
    delimiter = next((d for d in "\t;" if sum(d in line for line in filled) > len(filled) / 2), ",")
    rows = [_name_and_code(row) for row in read_cells(lines, delimiter)]
    if len(rows) > 2 and not rows[0][2] and all(code for *_, code in rows[1:]):
        raise GameTreeError(f"Is line {rows[0][0]} of the roster a heading or a student? Head the columns Name and ID.")
    return (row for row in rows if (row[1] or row[2]) and not row[1].endswith(":"))


def _name_and_code(row: Cells) -> tuple[int, str, str]:
    line, cells = row[0], [_tidy(cell) for cell in row[1] if cell]
    codes = [cell for cell in cells if re.fullmatch(r"[\w.+'-]+@[\w.-]+|[A-Za-z]{0,4}\d{4,}[A-Za-z]?", cell)]
    words = [cell for cell in cells if cell not in codes and not (cell.isdecimal() and len(cells) > 1)]
    if sum(not re.fullmatch(r"(?i)[js]r\.?|i+v?", word) for word in words) > 2:
        raise GameTreeError(
            f"Which part of line {line} of the roster is the name? Give each student a line, or add a header."
        )
    return line, ", ".join(words), next((code for code in codes if "@" in code), codes[0] if codes else "")


def _header(line: str, delimiter: str) -> list[str]:
    """What each column holds, if this line is a header."""
    try:
        return [_heading(cell) for _, cells in read_cells([line[:10_000]], delimiter) for cell in cells]
    except GameTreeError:
        return []


def _heading(cell: str) -> str:
    word = "".join(filter(str.isalnum, normalize("NFC", cell).casefold()))
    return next((name for name, pattern in HEADINGS.items() if re.fullmatch(pattern, word)), "")


def _tidy(cell: str) -> str:
    """One line, without the marks that cannot be seen."""
    return " ".join("".join(c for c in normalize("NFC", cell) if c.isprintable() or c.isspace()).split())


def _check_size(count: int) -> None:
    if count > MAX_STUDENTS:
        raise TooLarge(f"That is more than {MAX_STUDENTS:,} students, which is the limit. Split the class.")
