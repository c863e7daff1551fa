"""The list of a student's stars, which keeps itself up to date."""

from html import escape

from ...support.errors import GameTreeError
from ..base.controls import box, button, note
from ..base.panel import Panel
from ..base.widget import action
from ..student import student
from . import store


class Stars(Panel):
    """The stars of one chapter, or of them all."""

    def __init__(self, chapter: int | None = None) -> None:
        if chapter is not None and chapter not in store.STARS:
            raise GameTreeError(f"Chapter {chapter!r} has no stars. These have: {', '.join(map(str, store.STARS))}.")
        self._chapters = list(store.STARS) if chapter is None else [chapter]
        super().__init__()
        self.refresh()
        student.watchers.append(self.refresh)

    @action
    def reload(self) -> None:
        """Look for stars that other notebooks have earned."""
        self.refresh()

    def view(self) -> str:
        """The list, and a word of warning if it cannot be saved."""
        unsaved = store.earned() - store.saved()
        where = "The file of stars cannot be written" if store.star_file() else "This is not in a course folder"
        warning = note(f"{where}, so new stars last only until the kernel stops.") if unsaved else ""
        return self.still() + warning + box("bar", button("Look again", "reload"))

    def still(self) -> str:
        """Each star, filled if it is earned."""
        earned, rows = store.earned(), []
        for chapter in self._chapters:
            for star, deed in store.STARS[chapter].items():
                cells = ["★ Earned" if star in earned else "☆ To do", deed]
                cells[:0] = [f"Chapter {chapter}"] * (len(self._chapters) > 1)
                look = f"text-align: left; padding: 2px 10px; font-weight: {'bold' if star in earned else 'normal'}"
                rows.append("".join(f'<td style="{look}">{escape(cell)}</td>' for cell in cells))
        table = "".join(f"<tr>{row}</tr>" for row in rows)
        return f'<p role="status"><b>{self._count()}</b></p><table style="font-size: 14px">{table}</table>'

    def _count(self) -> str:
        offered = {star for chapter in self._chapters for star in store.STARS[chapter]}
        return f"{len(offered & store.earned())} of {len(offered)} stars"

    def __repr__(self) -> str:
        return self._count()


def stars(chapter: int | None = None) -> Stars:
    """The stars that have been earned and those still to earn, in one chapter or in all."""
    return Stars(chapter)
