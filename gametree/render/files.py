"""Saving a picture without destroying anyone's work."""

from collections.abc import Collection
from hashlib import sha256
from os import PathLike
from pathlib import Path
from zlib import crc32

from ..errors import GameTreeError
from .palette import SIGNATURE

COMMENTS = {
    ".tex": "% {}\n",
    ".pdf": "% {}\n",
    ".dot": "// {}\n",
    ".svg": "\n<!-- {} -->\n",
    ".html": "\n<!-- {} -->\n",
}


def file_format(path: str | PathLike[str], formats: Collection[str]) -> str:
    """The format that a file's name asks for."""
    form = Path(path).suffix.lower().lstrip(".")
    if form not in formats:
        raise GameTreeError(f"'{path}' must end in one of {', '.join('.' + name for name in formats)}.")
    return form


def save(path: str | PathLike[str], data: bytes) -> None:
    """Write a file. An earlier picture of ours is replaced unless it has been edited, and nothing else is."""
    file = Path(path)
    try:
        if file.is_file() and (old := file.read_bytes()) and not is_untouched(file):
            why = (
                "has been changed since gametree drew it"
                if SIGNATURE.encode() in old
                else "exists and gametree did not draw it"
            )
            raise GameTreeError(f"'{path}' {why}. Choose another name, or delete it.")
        file.parent.mkdir(parents=True, exist_ok=True)
        place = _place(file, data)
        file.write_bytes(data[:place] + _seal(file, data) + data[place:])
    except OSError as error:
        raise GameTreeError(f"'{path}' cannot be written: {error.strerror}.") from None


def is_untouched(file: Path) -> bool:
    """Whether a file is just as `save` wrote it."""
    data = file.read_bytes()
    end = _place(file, data)
    start = end - len(_seal(file, b""))
    return data[start:end] == _seal(file, data[:start] + data[end:])


def _seal(file: Path, data: bytes) -> bytes:
    """A comment that holds the checksum of the rest of the file."""
    words = f"{SIGNATURE}, checksum {sha256(data).hexdigest()[:16]}"
    if comment := COMMENTS.get(file.suffix.lower()):
        return comment.format(words).encode()
    chunk = b"tEXtComment\0" + words.encode()
    return (len(chunk) - 4).to_bytes(4) + chunk + crc32(chunk).to_bytes(4)


def _place(file: Path, data: bytes) -> int:
    """Where the seal goes: as near the end as the format allows."""
    return {".png": len(data) - 12, ".pdf": data.rfind(b"startxref")}.get(file.suffix.lower(), len(data))
