"""The command for worksheets."""

import argparse
from typing import Any
from unicodedata import normalize

from ..core.grow import grow
from ..core.tree import Tree
from ..games import TicTacToe
from ..notation.names import read_player
from ..render.scenes.model import shorten
from ..support.errors import GameTreeError, quote
from .arguments import command, game_or_tree

FORMATS = {"pdf": "pdf", "latex": "latex", "tex": "latex", "moodle": "moodle", "qti": "qti"}
EXAMPLES = """
  gametree worksheet -o week3
  gametree worksheet -o quiz --roster class.csv --kind minimax,alphabeta --deep-cut
  gametree worksheet -o bank --students 30 --format moodle
  gametree worksheet -o exam --tree "3 12 8 | 2 4 6 | 14 5 2" --kind alphabeta --format latex"""


def add(commands: Any) -> None:
    """Declare it."""
    sub = command(commands, "worksheet", _worksheet, "write worksheets and their keys, or a question bank", EXAMPLES)
    option = sub.add_argument
    option("-o", "--output", required=True, metavar="DIR", help="no file of yours in it is overwritten")
    option("--students", type=int, metavar="N", help="so many numbered sheets; 1 by default")
    option("--roster", metavar="FILE", help="a sheet for each student in a CSV or .xlsx file, or a list of names")
    option("--seed", type=int, metavar="N", help="keep it secret; by default that of DIR, or else a random one")
    option("--format", default="pdf", metavar="F", help="pdf (the default), latex, moodle or qti")
    kinds = "winners, minimax, alphabeta, chance, hillclimbing or tictactoe; repeat it, or use commas; all by default"
    option("--kind", action="append", default=[], help=kinds)
    option("--tree", action="append", default=[], metavar="TREE|FILE", help="ask about your own tree; may be repeated")
    option("--depth", type=int, metavar="N", help="of the trees for winners, minimax and alphabeta")
    option("--branching", type=int, metavar="N", help="of the same; with --tree, gather its leaves N at a time")
    option("--first", metavar="PLAYER", help="who moves first: white or max (the default), black or min")
    option("--deep-cut", action="store_true", help="insist on a deep cut-off in alpha-beta")
    option("--strict", action="store_true", help="cut only when alpha > beta")
    option("--title", default="Game trees", metavar="TEXT", help="of each sheet, or of the bank")
    option("--paper", type=str.lower, choices=["a4", "letter"], default="a4", help="a4 by default")


def _worksheet(arguments: argparse.Namespace) -> None:
    from ..instructor.worksheets.questions.base import Options
    from ..instructor.worksheets.roster import numbered, open_roster
    from ..instructor.worksheets.variants import plan

    if (form := FORMATS.get(arguments.format.lower())) is None:
        raise GameTreeError(f"{quote(arguments.format)} is not a format. Use pdf, latex, moodle or qti.")
    if arguments.roster is None:
        students, notes = numbered(1 if arguments.students is None else arguments.students), list[str]()
    elif arguments.students is None:
        students, notes = open_roster(0 if arguments.roster == "-" else arguments.roster or ".")
    else:
        raise GameTreeError("Give --students or --roster, and not both.")
    first = read_player(arguments.first or "max")
    options = Options(arguments.depth, arguments.branching, first, arguments.strict, arguments.deep_cut)
    kinds = [name for names in arguments.kind for name in names.split(",")]
    asked = plan(kinds, [_tree(text, arguments) for text in arguments.tree], options)

    from ..instructor.worksheets.output_folder import write_worksheets

    title = shorten(normalize("NFC", arguments.title), 120).strip() or "Game trees"
    style = {"form": form, "seed": arguments.seed, "title": title, "paper": arguments.paper}
    print(*write_worksheets(arguments.output, students, asked, options, **style), *notes, sep="\n")


def _tree(text: str, arguments: argparse.Namespace) -> Tree:
    if isinstance(game := game_or_tree(text, arguments), Tree):
        return game
    if not isinstance(game, TicTacToe) or len(game.moves()) > 5:
        raise GameTreeError("Of the games, only an ending of tic-tac-toe fits on a sheet, as in tictactoe:XOXOX.O..")
    return grow(game)
