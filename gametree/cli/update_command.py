"""The command that carries a student's work over to newer notebooks."""

import argparse
from pathlib import Path
from typing import Any

from ..course.launch import DEFAULT_FOLDER, update_course
from .arguments import command


def add(commands: Any) -> None:
    """Declare it."""
    example = "\n  gametree update my-course"
    update = command(commands, "update", _update, "get the newer notebooks, with your answers in them", example)
    update.add_argument(
        "folder", nargs="?", type=Path, metavar="DIR", help=f"{DEFAULT_FOLDER}, or else this one; old files are kept"
    )


def _update(arguments: argparse.Namespace) -> None:
    print(update_course(arguments.folder or Path(DEFAULT_FOLDER if Path(DEFAULT_FOLDER).is_dir() else ".")))
