"""The scenes for boards: one alone, several side by side, and a chess diagram."""

from collections.abc import Sequence
from typing import Any

from ...core.extras import Appearance, side
from ...core.position import Move, Position
from ...notation.names import result
from .model import Arrow, Scene, position_node, shorten


def gallery_scene(positions: list[tuple[Any, Position]], per_row: int) -> Scene:
    """Boards side by side, each above its caption."""
    nodes = [position_node(p, i // per_row, shorten(note)) for i, (note, p) in enumerate(positions)]
    for node in nodes:
        node.shape, node.text = "end", "" if node.board else node.text
    described = "; ".join(f"{note} {position}".strip() for note, position in positions)
    return Scene(nodes, summary=shorten(f"Boards, row by row: {described}", 600))


def board_scene(position: Any) -> Scene:
    """One board. In a game whose board does not tell whose turn it is, or who has won, a line under it does."""
    scene = gallery_scene([("", position)], 1)
    if (node := scene.nodes[0]).look and node.board:
        node.square = max(9, min(22, 320 // len(node.board[0])))
        if (outcome := position.outcome()) is None:
            node.note = f"{side(position, position.turn)} to move. {Appearance(position).remark}".strip()
        else:
            node.note = Appearance(position).verdict or f"It is {result(position, outcome)}."
        scene.summary += f". {node.note}"
    return scene


def diagram_scene(position: Any, line: Sequence[Move], flipped: bool, size: int) -> Scene:
    """One large board, with the moves of a line as arrows."""
    node = position_node(position, 0, position.verdict or f"{side(position, position.turn)} to move")
    node.shape, node.text, node.square, node.flipped = "end", "", size, flipped
    summary = f"A chess board: {position}." + (f" Arrows show {position.line_name(line)}." if line else "")
    for number, move in enumerate(line, 1):
        start, end = position.clicks(move)
        node.arrows += (Arrow(start - 1, end - 1, position.turn, str(number) * (len(line) > 1)),)
        position = position.after(move)
    return Scene([node], summary=summary)
