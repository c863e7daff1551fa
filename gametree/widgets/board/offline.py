"""A small game against Robo as HTML that needs no kernel: every board that can come up, worked out beforehand."""

import re
from collections.abc import Sequence
from typing import Any

from ...analysis.census import census
from ...core.extras import side
from ...core.position import MAX, MIN, Player, Position
from ...core.tree import has_chance
from ...players.agent import Agent
from ...render.scenes.model import board_of
from ...support.errors import TooLarge
from ..base.assets import fragment, script, style
from ..base.controls import box, button, choice, group
from .board_html import board_html, clicks, landing, picked_out
from .commentary import standing, thought_news

MAX_TABLED = 6_000  # positions of a game that can be played with no kernel


def playable_html(start: Position, robos: Sequence[Agent], robo: Agent, you: Player, still: str) -> str:
    """The game, or only `still` if it is large, may not go the same way twice, or takes two clicks to a move."""
    if has_chance(start) or any(each.seconds or each.depth == 0 for each in robos):
        return still
    try:
        census(start, progress=lambda *_: None, limit=MAX_TABLED)
        pieces: dict[str, int] = {}
        tables = [{player.value: _table(start, each, player, pieces) for player in (MAX, MIN)} for each in robos]
    except TooLarge:
        return still
    bar = box(
        "bar",
        choice("Your opponent", {place: each.name for place, each in enumerate(robos)}, None, "robo"),
        choice("Your side", {player.value: f"Play as {side(start, player)}" for player in (MAX, MIN)}, None, "you"),
        group(button("Undo", "undo"), button("New game", "restart")),
    )
    state = {"bar": bar, "pieces": list(pieces), "tables": tables, "robo": robos.index(robo), "you": you.value}
    return fragment(script("playable"), style("panel"), state, still)


def _table(start: Position, robo: Agent, you: Player, pieces: dict[str, int]) -> list[dict[str, Any]]:
    """A row for the start and for each position that you can leave: what Robo makes of it, and your ways on.

    Boards have most of their HTML in common, so a row holds only the numbers of its `pieces`.
    """
    numbers, waiting, rows = {start: 0}, [start], []
    for left in waiting:
        before, position, news = None, left, []
        while position.outcome() is None and position.turn is not you:
            thought = robo.think(position, lambda _: None)
            news.append(f"{robo.name} {thought_news(position, thought)}")
            before, position = position, position.play(thought.move)
        moves, onward = clicks(position), dict[str, int]()
        for place, (move, path) in enumerate(moves.items()):
            if len(path) > 1:
                raise TooLarge("A move takes more than one click.")
            if (after := position.play(move)) not in numbers:
                numbers[after] = len(waiting)
                waiting.append(after)
            squares = range(1, len("".join(board_of(position) or ())) + 1)
            controls = [f"click {square}" for square in squares if (landing(position, square),) == path]
            onward |= dict.fromkeys(controls or [f"pick {place}"], numbers[after])
        html = board_html(position, moves=moves, last=picked_out(before, position))
        board = [pieces.setdefault(piece, len(pieces)) for piece in re.split("(?=<button|<svg|<small)", html)]
        rows.append({"board": board, "say": " ".join([*news, standing(position, you)]), "onward": onward})
    return rows
