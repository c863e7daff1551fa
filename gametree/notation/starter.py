"""Who moves first, where a typed tree says so itself."""

import re
from collections.abc import Mapping
from typing import Any

from ..errors import GameTreeError
from ..position import Player, read_player

WHO = r"(white|black|max|min)(?:imi[sz]er)?"
STATEMENT = re.compile(
    rf"\b{WHO}(?: player)? (?:(?:moves |moving |goes |plays |is )?first|starts|begins|(?:is )?to (?:move|play|start))\b"
    rf"|\b(?:first(?: player)?|root|turn|to move)\s*(?:[:=,;\t]|is)\s*(?:a )?{WHO}\b"
)
TREE_STARTS = re.compile(r'[\[{]|^\(|^"?(?:parent|from|source)\b', re.MULTILINE)
TITLE = 2_000  # characters


def stated_starter(text: str) -> Player | None:
    """By a title such as "Black moves first" or "first: min". The names in a tree or a table do not count."""
    title = TREE_STARTS.split(text[:TITLE].casefold(), maxsplit=1)[0]
    named = {read_player(one or other) for one, other in STATEMENT.findall(title)}
    if len(named) > 1:
        raise GameTreeError("The title has both players moving first. Say which does, with --first or first=.")
    return next(iter(named), None)


def recorded_starter(root: Mapping[Any, Any]) -> Player | None:
    """By a record as programs write them: {"type": "min", "children": [...]}."""
    words = (str(root.get(key)).casefold() for key in ("type", "player", "turn") if "children" in root)
    return next((read_player(found[1]) for word in words if (found := re.fullmatch(WHO, word))), None)
