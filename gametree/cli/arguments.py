"""What the commands share: how one is declared, and how its subject is read."""

import argparse
import os
import re
import sys
from collections.abc import Callable
from typing import Any

from ..core.tree import Tree
from ..notation import read_with_note
from ..support.errors import GameTreeError
from ..support.files import read_file


def command(
    commands: Any, name: str, run: Callable[[Any], None], summary: str, examples: str
) -> argparse.ArgumentParser:
    """Add a command to argparse's subparsers."""
    sub: argparse.ArgumentParser = commands.add_parser(
        name,
        help=summary,
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog=f"examples:{examples}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    sub.set_defaults(run=run)
    return sub


def file_or_text(text: str) -> str:
    """What is in the file or on the standard input that a text names, or else the text itself."""
    if text == "-" or os.path.exists(text):  # noqa: PTH110 (Path.exists fails on a long text)
        return read_file(0 if text == "-" else text)
    if re.fullmatch(r"[^][(){}\n]*\.[A-Za-z]{2,4}", text):
        raise GameTreeError(f"There is no file '{text}'.")
    return text


def typed_tree(text: str, arguments: argparse.Namespace) -> Tree:
    """The tree in a text, with --branching and --first applied."""
    tree, note = read_with_note(text, arguments.branching, arguments.first)
    if note:
        print(note, file=sys.stderr)
    return tree
