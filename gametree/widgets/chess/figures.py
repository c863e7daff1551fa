"""What the chess views share: a line on the board, and a list of moves to pick from."""

from collections.abc import Sequence

import chess

from ...core.position import OPPONENT, Move
from ...core.values import Value
from ...engine.deepening import Result
from ...games.chess import Chess
from ...games.chess.draws_and_mates import mate_in, write_score
from ...games.chess.tactics import Tactic, tactics
from ...render.picture import diagram
from ...render.scenes.model import Arrow
from ..base.controls import attributes, box, button, group, note

SQUARE = 35  # pixels


def score(value: Value) -> str:
    """A value in full: '−3', or '+997 (White mates in 2)'."""
    return write_score(value).replace("-", "−")


def figure(title: str, position: Chess, line: Sequence[Move], flipped: bool, attacks: Sequence[Tactic] = ()) -> str:
    """A board with a line as arrows, and perhaps the attacks of the move that has just been made."""
    picture = diagram(position, line, flipped=flipped, size=SQUARE)
    picture.scene.nodes[0].arrows += tuple(
        Arrow(chess.square_mirror(start), chess.square_mirror(end), OPPONENT[position.turn], is_attack=True)
        for tactic in attacks
        for start, end in tactic.attacks
    )
    return box("figure", note(title), picture.html)


def line_figures(position: Chess, line: Sequence[Move], flipped: bool, *, name_tactics: bool = False) -> str:
    """The line as arrows, beside the position at its end or, if one is wanted and found, after its first tactic."""
    found = tactics(position, line) if name_tactics else []
    first = [tactic for tactic in found if tactic.ply == found[0].ply]
    shown, later = line[: first[0].ply + 1] if first else line, position
    for move in shown:
        later = later.after(move)
    title = f"The {first[0].kind}, dashed" if first else "At the end of the line"
    return figure("The line, in order", position, line, flipped) + figure(title, later, (), flipped, first)


def tactics_note(position: Chess, line: Sequence[Move]) -> str:
    """What the detector makes of a line."""
    return note(
        "The detector: " + (" ".join(map(str, tactics(position, line))) or "no fork, pin or discovered attack.")
    )


def move_buttons(ranked: Sequence[Result], picked: Result, label: str) -> str:
    """A button for each move, with its value. It calls the action `pick` with the move."""
    buttons = []
    for found in ranked:
        moves, name = mate_in(found.value), Chess(found.position).move_name(found.move)  # type: ignore[arg-type]
        value = f"{'+' if moves > 0 else '−'}M{abs(moves)}" if moves else score(found.value)
        about = {"aria_pressed": found is picked, "aria_label": f"{name}, worth {score(found.value)}"}
        buttons.append(button(f"{name}: {value}", "pick", str(found.move), **about))  # type: ignore[arg-type]
    return box("bar", group(*buttons, label=label, class_="gt-moves"))


def paste_box(label: str) -> str:
    """A box for a position or a game. Its button calls the action `paste`, which finds the text under "game"."""
    hint = f"Paste {label[0].lower()}{label[1:]} here"
    field = attributes(name="game", rows=2, spellcheck=False, aria_label=label, placeholder=hint)
    return box("bar", f"<textarea{field}></textarea>", button("Open it", "paste"))
