"""The errors that gametree raises on purpose."""


class GameTreeError(ValueError):
    """Bad input. The message names the cause and the place."""

    def _render_traceback_(self) -> list[str]:
        """Have a notebook show the message alone: the frames would be ours, and no help to a student."""
        return [f"{type(self).__name__}: {self}"]


class TooLarge(GameTreeError):
    """A request past one of the limits. The message says what to try instead."""


def quote(thing: object) -> str:
    """Someone's text, made short and printable enough for a message."""
    text = "".join(c if c.isprintable() else " " for c in str(thing)[:41])
    return f"'{text[:40]}...'" if len(text) > 40 else f"'{text}'"
