"""Reading a user's file."""

from .errors import GameTreeError, quote
from .limits import MAX_TEXT


def read_file(file: str | int, errors: str = "strict") -> str:
    """The text in a file, given its path or, for standard input, 0."""
    name = quote(file) if file else "The input"
    try:
        with open(file, encoding="utf-8-sig", errors=errors, closefd=bool(file)) as stream:
            return stream.read(MAX_TEXT + 1)
    except UnicodeDecodeError:
        raise GameTreeError(f"{name} is not UTF-8 text. Save it as 'CSV UTF-8' or as plain text in UTF-8.") from None
    except OSError as error:
        raise GameTreeError(f"{name} cannot be read: {error.strerror}.") from None
