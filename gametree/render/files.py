"""Saving a picture without destroying anyone's work."""

from collections.abc import Collection
from os import PathLike
from pathlib import Path

from ..errors import GameTreeError
from .palette import SIGNATURE


def file_format(path: str | PathLike[str], formats: Collection[str]) -> str:
    """The format that a file's name asks for."""
    form = Path(path).suffix.lower().lstrip(".")
    if form not in formats:
        raise GameTreeError(f"'{path}' must end in one of {', '.join('.' + name for name in formats)}.")
    return form


def save(path: str | PathLike[str], data: bytes) -> None:
    """Write a file. An earlier picture of ours is replaced, but nothing else is."""
    file = Path(path)
    try:
        if file.is_file() and (old := file.read_bytes()) and SIGNATURE.encode() not in old:
            raise GameTreeError(f"'{path}' exists and gametree did not draw it. Choose another name, or delete it.")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    except OSError as error:
        raise GameTreeError(f"'{path}' cannot be written: {error.strerror}.") from None
