"""The rule challenge: put rules in order, and have them tried against every possible opponent."""

from collections.abc import Iterable
from contextlib import suppress
from html import escape
from typing import Any

from ..core.position import MAX, MIN, Player
from ..games import TicTacToe
from ..notation.names import read_player
from ..players.rules_of_thumb import RULES, Rule, Trial, read_rule, read_rules, try_rules
from ..render.picture import gallery
from ..support.errors import GameTreeError
from .base.controls import attributes, box, button, choice, folded_answer, group, note, say
from .base.keeper import Keeper
from .base.panel import Panel
from .base.widget import action
from .board.board_html import board_html

PATTERNS = (
    "A pattern is a board, row by row: X, O, a dot for an empty square, ? for any square, and * for where to play. "
    "It also fits that board turned or flipped."
)


class RuleChallenge(Keeper, Panel):  # type: ignore[misc]
    """Rules for tic-tac-toe, to be ordered and tried. Each is a name, a pattern or a function of the position.

    `rules` and `trial` follow what is clicked.
    """

    def __init__(self, rules: Iterable[object] | str = (), player: str = "O") -> None:
        self.rules: list[Rule] = list(dict.fromkeys(read_rules(rules)))
        self.player = read_player(player)
        self.trial: Trial | None = None
        # Buttons name a rule by its place here, which never changes. The sorting gives no order away.
        self._known = list(dict.fromkeys([*sorted(RULES.values(), key=lambda rule: rule.text[::-1]), *self.rules]))
        self._step = 0
        self._patterns: list[str] = []  # as they were typed
        self._given = list(self.rules), self.player
        super().__init__()
        self.keep_as(*self._given[0], self.player.value)
        self.refresh()

    def work(self) -> dict[str, Any] | None:
        """The list, the side, and the patterns that have been typed."""
        if (self.rules, self.player) == self._given and not self._patterns:
            return None
        return {"rules": [rule.text for rule in self.rules], "player": self.player.value, "patterns": [*self._patterns]}

    def resume(self, work: dict[str, Any] | None) -> None:
        """Show that list, or the one that the cell gave."""
        self._patterns, self.rules, self.player = [], list(self._given[0]), self._given[1]
        if work:
            for pattern in work["patterns"]:
                self._learn(pattern)
            self.rules = [rule for text in dict.fromkeys(work["rules"]) for rule in self._known if rule.text == text]
            self.player = Player(work["player"])
        self._changed()

    def _learn(self, pattern: str) -> Rule:
        new = read_rule(pattern)
        self._patterns = list(dict.fromkeys([*self._patterns, pattern]))
        if all(rule.text != new.text for rule in self._known):
            self._known.append(new)
        return next(rule for rule in self._known if rule.text == new.text)

    @action
    def move(self, rule: int, places: int) -> None:
        """Move a rule down the list, or up it."""
        place = self.rules.index(self._known[rule])
        self.rules.insert(max(0, place + places), self.rules.pop(place))
        self._changed()

    @action
    def toggle(self, rule: int) -> None:
        """Add a rule at the end of the list, or take it out."""
        (self.rules.remove if self._known[rule] in self.rules else self.rules.append)(self._known[rule])
        self._changed()

    @action
    def write(self) -> None:
        """Put the pattern that has been typed at the top of the list."""
        if not (text := self.typed.get("pattern", "").strip()):
            raise GameTreeError(f"Type a pattern first. {PATTERNS}")
        self.rules = list(dict.fromkeys([self._learn(text), *self.rules]))
        self._changed()

    @action
    def change_side(self, player: str) -> None:
        """Have the rules play for this side."""
        if player != self.player:
            self.player = Player(player)
            self._changed()

    @action
    def run(self) -> None:
        """Try the list."""
        self.trial = try_rules(self.rules, self.player)
        self._step = len(self.trial.game)
        if not self.trial.losses and self.player is MIN:
            self.earn("never-lose")
        self.refresh()

    @action
    def step(self, moves: int) -> None:
        """Go forward through the lost game, or back."""
        self._step = max(0, min(self._step + moves, len(self.trial.game) if self.trial else 0))
        self.refresh()

    def _changed(self) -> None:
        self.trial = None
        self.refresh()

    def view(self) -> str:
        """The two lists, and the result of the last trial."""
        chosen = [self._entry(rule, place) for place, rule in enumerate(self.rules, 1)]
        spare = [self._entry(rule, 0) for rule in self._known if rule not in self.rules]
        empty = note("" if chosen else "No rules yet. Add some from the other list.")
        lists = box(
            "sides",
            box("wide", "<b>Your rules.</b> The first that applies decides.", f"<ol>{''.join(chosen)}</ol>", empty),
            box("wide", "<b>Other rules</b>", f"<ul>{''.join(spare)}</ul>"),
        )
        field = attributes(
            type="text", name="pattern", placeholder="X?? ?*? ???", data_enter="write", size=14, spellcheck=False
        )
        own = box("bar", f"<label>A pattern of your own <input{field}></label>", button("Add the pattern", "write"))
        sides: dict[object, str] = {MIN.value: "The rules play O", MAX.value: "The rules play X"}
        trying = box(
            "bar",
            button("Try them against every opponent", "run", class_="gt-main"),
            choice("The side that the rules play", sides, self.player.value, "change_side"),
            button(words, "swap") if (words := self.swap_words("Start again")) else "",
        )
        return lists + own + note(PATTERNS) + self.alert() + trying + say(_verdict(self.trial)) + self._replay()

    def _entry(self, rule: Rule, place: int) -> str:
        number = self._known.index(rule)
        text = f'<span class="gt-text">{f"{place}. " if place else ""}{escape(rule.text)}</span>'
        if not place:
            return f"<li>{text}{button('Add', 'toggle', number, aria_label=f'Add: {rule}')}</li>"
        buttons = group(
            button("↑", "move", number, -1, enabled=place > 1, aria_label=f"Move up: {rule}"),
            button("↓", "move", number, 1, enabled=place < len(self.rules), aria_label=f"Move down: {rule}"),
            button("×", "toggle", number, aria_label=f"Remove: {rule}"),
        )
        return f"<li>{text}{buttons}</li>"

    def _replay(self) -> str:
        if not self.trial or not (game := self.trial.game):
            return ""
        now, mistake = game[self._step - 1] if self._step else None, self.trial.mistake
        board = board_html(now.position if now else TicTacToe(), last=[now.move] if now else ())
        steps = group(
            button("‹ Back", "step", -1, enabled=self._step > 0, aria_label="Back one move"),
            button("On ›", "step", 1, enabled=self._step < len(game), aria_label="On one move"),
        )
        lines = []
        for turn in game:
            why = (
                f"Rule {turn.rule}: {self.rules[turn.rule - 1]}."
                if turn.rule
                else "No rule applies, so it may play anywhere."
            )
            words = f"{turn}. {why if turn.player is self.player else 'The opponent.'}" + (
                " ✗ This loses." if turn is mistake else ""
            )
            lines.append(f"<li{attributes(aria_current=turn is now)}>{escape(words)}</li>")
        return box("sides", f"<div>{board}{steps}</div>", box("wide", f'<ol aria-live="polite">{"".join(lines)}</ol>'))

    def still(self) -> str:
        """The list, with its verdict and the game that it loses folded away."""
        trial = None
        with suppress(Exception):  # a faulty rule is reported when the list is tried
            trial = try_rules(self.rules, self.player)
        boards = {str(turn): turn.position for turn in (trial.game if trial else ())} or {"": TicTacToe()}
        listed = "".join(f"<li>{escape(rule.text)}</li>" for rule in self.rules)
        shown = f"<ol>{listed}</ol>" if listed else note("No rules yet.")
        return shown + folded_answer(say(_verdict(trial)) + gallery(boards).html)

    def __repr__(self) -> str:
        return f"<RuleChallenge: {len(self.rules)} rules>"


def _verdict(trial: Trial | None) -> str:
    if trial is None:
        return "Not tried yet. If a rule allows several squares, the list must survive each of them."
    return f"✗ {trial} The game is lost at {trial.mistake}." if trial.losses else f"✓ {trial}"
