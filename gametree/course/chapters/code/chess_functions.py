"""Exercises 7.6, 7.7 and 8.6, in which students write code for chess."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from itertools import product
from typing import Any

import chess

from ....core.position import MAX, MIN
from ....games.chess import Chess
from ....games.chess.draws_and_mates import MATE
from ....render.picture import diagram
from ...checks.buggy_search import search
from ...checks.case_trees import TreePosition
from ...checks.code_question import CallFailure, Code, Figures
from ...checks.slips import MOVERS_VALUE, OF_LOOPS, OF_STARTS, programs
from ...checks.wrong_answers import OF_MINIMAX

COUNTED = (
    "4k3/p7/8/8/8/8/8/2B1K3 w",
    "7k/8/5K2/8/8/8/8/6Q1 w",
    "4k3/2p5/3n4/8/8/8/7P/3RK3 w",
    "4k3/8/2p5/3r4/p7/8/8/3QK3 w",
    "4kb2/8/8/8/8/8/8/1NB1K2R b K",
    "r3r1k1/pp3pp1/2n5/8/8/5Q2/PPP2PPP/6K1 b",
    "1q2k2r/2b2b2/Q7/1P4N1/2n2P2/8/Q5P1/R3K1NR w Qk",
    "6k1/5ppp/8/8/8/8/5PPP/r5K1 w",  # a mate
    chess.STARTING_FEN,
)
ONE_PLY = (
    "4k3/p7/8/8/8/8/8/2B1K3 w",
    "4k3/2p5/3n4/8/8/8/7P/3RK3 w",
    "3qk3/8/8/8/8/8/7P/4K3 w",  # behind, whatever is played
    "7k/5n2/8/8/2Q5/8/8/K7 w",  # a capture that stalemates
    "k7/2K5/8/1P6/8/8/8/8 w",
    "k7/P7/8/2K5/8/p7/P7/8 w",
    "kb6/p1p5/P1P5/8/8/8/8/7K w",  # behind, and any move stalemates
    "6k1/5ppp/8/8/8/8/8/R3K3 w",
    "7k/8/5K2/8/8/8/8/6Q1 w",
    "4k3/8/2p5/3r4/p7/8/8/3QK3 w",
    "3r2k1/5ppp/8/8/8/7q/q7/3RK3 w",  # behind, and a capture mates
    "8/P6p/7k/8/8/8/8/4K3 w",  # a promotion
    "4k3/7p/8/3pP3/8/8/8/4K3 w - d6",  # en passant, which is the last move
    "4k3/7p/8/8/8/8/P5n1/7K w",  # the capture is the first move
)
FORKS = (
    "2q1k3/8/8/8/4N3/8/7P/4K3 w",
    "r3k3/8/q7/3N4/8/8/7P/4K3 w",  # two prizes at once
    "r3k3/7p/8/3N4/8/8/7P/4K3 w",
    "R3k3/8/8/3N4/8/8/8/4K3 b",
    "4k3/8/8/3N3R/8/8/7P/4K3 w",  # its own rook
    "4k3/8/8/8/3n4/8/8/R3K1Q1 b",
    "6k1/6pp/8/r7/8/8/5PPP/3Q2K1 w",  # the queen forks
    "7k/8/1r6/8/8/2N5/8/4K3 w",  # no check
    "b3k3/7p/8/3N4/8/8/7P/4K3 w",  # a lesser prize
    "4k3/7p/8/3N4/8/8/7P/4K3 w",  # no prize
    "r3k3/8/8/3N3q/8/8/7P/4K3 w",  # two forks
    "4k3/8/q7/8/4N3/8/7P/4R1K1 w",  # the check is uncovered
    "r3k3/7p/8/1N1N4/8/8/7P/4K3 w",  # two knights, and one square
)
POINTS = dict(zip("PNBRQKpnbrqk", (1, 3, 3, 5, 9, 0, -1, -3, -3, -5, -9, 0), strict=True))
Count = Callable[[list[str], bool], int]  # given the ranks, and whether White is to move


def _count(
    ranks: list[str],
    _: bool = True,
    points: Mapping[str, int] = POINTS,
    read: Callable[[list[str]], Iterable[str]] = "".join,
) -> int:
    return sum(points.get(letter, 0) for letter in read(ranks))


def _worth(**points: int) -> Count:
    """A count in which some kinds of piece, by their capitals, are worth something else."""
    return partial(_count, points=POINTS | points | {letter.lower(): -value for letter, value in points.items()})


def _each(worth: Callable[[int], int]) -> Count:
    return partial(_count, points={letter: worth(value) for letter, value in POINTS.items()})


MISCOUNTS: dict[Count, str] = {
    _each(lambda value: -value): "You may have counted from the wrong side. It is White's minus Black's.",
    lambda ranks, white: _count(ranks) * (1 if white else -1): (
        "You may have taken the wrong side when Black is to move. It is always White's minus Black's."
    ),
    _worth(Q=10): "You may have counted a queen as 10. Here it is 9.",
    _worth(N=1, B=1, R=1, Q=1): "You may have counted the pieces, and not what they are worth.",
}


def _miscounts() -> dict[Count, str]:
    found: dict[Count, str] = {
        **MISCOUNTS,
        _each(abs): "Black's pieces are added. They must be taken away.",
        _each(lambda value: -abs(value)): "White's pieces are taken away too. They must be added.",
        _each(lambda value: max(value, 0)): "Only White's pieces are counted. Black's are the small letters.",
        _each(lambda value: min(value, 0)): "Only Black's pieces are counted. White's are the capitals.",
        _each(lambda value: 100 * value): "Here a pawn is worth 1, and not 100.",
        _worth(N=0, K=3): "The knight's letter is N. K is the king, which counts for nothing.",
        _worth(B=5, R=3): "The bishop and the rook are swapped. A bishop is 3, and a rook 5.",
        lambda ranks, _: abs(_count(ranks)): "The sign is lost. When Black is ahead, the value is below 0.",
        partial(_count, read=lambda ranks: {*"".join(ranks)}): "Each kind of piece is counted only once.",
        partial(_count, read=lambda ranks: [letter for rank in ranks for letter in {*rank}]): (
            "Each kind of piece is counted only once in a rank."
        ),
        partial(_count, read=lambda ranks: ranks[0]): "Only the first rank is counted. Is a return inside the loop?",
        partial(_count, read=lambda ranks: ranks[-1]): "Only the last rank is counted. Is the total reset in the loop?",
        partial(_count, points={letter: max(value, -1) for letter, value in POINTS.items()}): (
            "Each of Black's pieces counts as 1. Are brackets missing round White's number less Black's?"
        ),
        partial(_count, read=list): "Nothing is ever counted. Each string is a whole rank: go through its letters.",
    }
    for some in (slice(7), slice(1, 8)):
        for ranks_read, files_read in ((some, slice(8)), (slice(8), some), (some, some)):
            read = partial(lambda r, f, ranks: "".join(rank[f] for rank in ranks[r]), ranks_read, files_read)
            found[partial(_count, read=read)] = "An edge of the board is left out. There are 8 ranks, of 8 squares."
    for letter, value in product("PNBRQ", range(13)):
        name, right = chess.piece_name(chess.Piece.from_symbol(letter).piece_type), POINTS[letter]
        found[_worth(**{letter: value})] = f"You may have counted a {name} as {value}. Here it is {right}."
    return found


def _figure(_yours: object, _right: object, position: Chess | chess.Board) -> Figures:
    return [("The position", diagram(Chess(position), size=30))]


def _both_sides(fens: Iterable[str]) -> list[chess.Board]:
    return [each for board in map(chess.Board, fens) for each in (board, board.mirror())]


def material_question() -> Code:
    """Exercise 7.6."""

    def program(count: Count, position: Chess) -> int:
        return count(position.squares(), position.turn is MAX)

    def mistakes() -> dict[Callable[..., Any], str]:
        found: dict[Callable[..., Any], str] = {partial(program, count): cause for count, cause in _miscounts().items()}
        for letter, value in product(POINTS, range(-10, 11)):
            cause = f"It counts each `{letter}` as {value}, and not as {POINTS[letter]}."
            found[partial(program, partial(_count, points=POINTS | {letter: value}))] = cause
        found[lambda position: _count([position.fen])] = "The letters after the board in a FEN are counted as pieces."
        return found

    return Code(
        lambda: ((Chess(board),) for board in _both_sides(COUNTED)),
        partial(program, _count),
        mistakes,
        "Pass it to gt.search or gt.Robo as the heuristic, and it plays chess.",
        _figure,
    )


@cache
def _children(fen: str) -> list[tuple[str, list[str]]]:
    """For each move: whether it gives a mate, a stalemate, a check or nothing, and the ranks after it."""
    board, found = chess.Board(fen), []
    for move in list(board.legal_moves):
        board.push(move)
        ends = ("", "check") if any(board.legal_moves) else ("stalemate", "mate")
        found.append((ends[board.is_check()], str(board).replace(" ", "").split()))
        board.pop()
    return found


def _one_ply(slips: str, board: chess.Board, count: Count = _count, **ends: tuple[int, int] | None) -> Any:
    """`ends` are what a mate and the like are worth after a move by Black and by White, if they are not counted."""
    ends = {"mate": (-MATE, MATE), "stalemate": (0, 0)} | ends
    values = [
        worth[board.turn] if (worth := ends.get(end)) else count(ranks, not board.turn)
        for end, ranks in _children(board.fen())
    ]
    return search(slips, TreePosition(values, MAX if board.turn else MIN)).value


def _one_ply_mistakes() -> dict[Callable[..., Any], str]:
    def judged(**options: Any) -> Callable[..., Any]:
        return partial(_one_ply, "", **options)

    choices = {
        f"{OF_MINIMAX['swapped']} After a `push`, `board.turn` is the other player's.": ["swapped"],
        "It picks the highest for Black too, as if Black would cooperate. Black wants it low.": ["swapped:min"],
        "It picks the lowest for White too, as if White would cooperate. White wants it high.": ["swapped:max"],
        MOVERS_VALUE: ["negated:min"],
    }
    won, lost, sign = (-MATE, MATE), (MATE, -MATE), "After the move, `board.turn` is the side that has lost."
    return {
        **programs(choices | OF_LOOPS | OF_STARTS, [""], _one_ply),
        **{judged(count=count): cause for count, cause in _miscounts().items()},
        judged(stalemate=won): "You may have counted a stalemate as a win. With no move and no check, it is a draw.",
        judged(stalemate=lost): "You may have counted a stalemate as a loss. It is a draw, worth 0.",
        judged(stalemate=None): "You may have judged a stalemate by its material. It is a draw, worth 0.",
        judged(mate=None): "You may have judged a mate by its material. Look for the end first.",
        judged(mate=None, stalemate=None): (
            "It only counts, and sees no mate or stalemate. Look for those first, on the board after the move."
        ),
        judged(mate=(0, 0)): "A mate is counted as a draw. It is worth 1000 to the winner.",
        judged(mate=lost): f"A mate has the wrong sign. {sign}",
        judged(mate=(MATE, MATE)): f"A mate by Black has the wrong sign: it is worth −1000. {sign}",
        judged(mate=(-MATE, -MATE)): f"A mate by White has the wrong sign: it is worth 1000. {sign}",
        judged(mate=(1 - MATE, MATE - 1)): "The engine takes off a point for the ply, but here a mate is 1000.",
        judged(mate=(-1, 1)): "A mate is counted as 1, which is only a pawn. Here it is worth 1000.",
        judged(check=won): "A check is taken for a mate. Ask `is_checkmate()`.",
        lambda board: _count(str(board).split()): "It judges the board as it stands. Judge it after each move.",
    }


def one_ply_question() -> Code:
    """Exercise 7.7."""
    return Code(
        lambda: ((board,) for board in _both_sides(ONE_PLY)),
        partial(_one_ply, ""),
        _one_ply_mistakes,
        "Let it call itself in place of counting, and it looks as far ahead as you like.",
        _figure,
        symptoms={
            lambda got, _: got == CallFailure("changed"): "Every push needs its pop.",
            lambda got, _: isinstance(got, chess.Move): "It returns a move. Return what the best move is worth.",
            lambda got, board: abs(right := _one_ply("", board)) == MATE and got / right > 0.05: (
                "It sees the mate, but here a mate is worth exactly 1000 or −1000."
            ),
        },
    )


def _forks(slips: str, position: Chess) -> int:
    """The function of exercise 8.6, with some slips."""
    has, before, found = {slip.strip() for slip in slips.split(",")}, position.board, 0
    squares = set()
    kinds = next((slip.removeprefix("prizes ") for slip in has if slip.startswith("prizes ")), "rq")
    enemy = not before.turn
    sides = {"own": [not enemy], "either": chess.COLORS, "black prizes": [chess.BLACK], "white prizes": [chess.WHITE]}
    colors = next((sides[slip] for slip in has & {*sides}), [enemy])
    for move in position.moves():
        if before.piece_type_at(move.from_square) != chess.KNIGHT and "any piece" not in has:
            continue
        after = position.after(move).board
        seen, square = (before, move.from_square) if "from" in has else (after, move.to_square)
        attacks = (before if "old board" in has else seen).attacks(square)
        prizes = [p for p in map(after.piece_at, attacks) if p and p.color in colors and p.symbol().lower() in kinds]
        is_check = (
            bool(attacks & after.pieces(chess.KING, enemy))
            if "direct" in has
            else after.is_check() or "no check" in has
        )
        if "or" in has:
            found += is_check or bool(prizes)
        elif is_check and not ("squares" in has and move.to_square in squares):
            squares.add(move.to_square)
            found += len(prizes) if "each prize" in has else bool(prizes) or "no prize" in has
    blind = "white only" in has if enemy else "black only" in has
    return 0 if blind else min(found, 1) if "one" in has else found


def fork_question() -> Code:
    """Exercise 8.6."""
    slips = {
        "You may have counted moves by other pieces too.": ["any piece"],
        "You may have counted moves that give no check.": ["no check"],
        "You may have counted every check by a knight, whatever else it attacks.": ["no prize"],
        "You may have counted the king as a prize. The knight must attack a rook or a queen.": ["prizes rqk"],
        "You may have counted lesser pieces as prizes. Only a rook or a queen is one.": ["prizes rqbnp", "prizes rqbn"],
        "Only attacks on a queen are counted. A rook counts too.": ["prizes q"],
        "Only attacks on a rook are counted. A queen counts too.": ["prizes r"],
        "You may have counted attacks on the knight's own side too.": ["either"],
        "It looks for the knight's own rooks and queens. After the move, `board.turn` is the enemy's colour.": ["own"],
        "It works for only one colour. Either side may be to move, and Black's pieces have small letters.": [
            *("white only", "black only", "black prizes", "white prizes")
        ],
        "A move is counted once for each piece that it attacks. Count each move once.": ["each prize"],
        "It stops at the first fork, or says only whether there is one. Count them all.": ["one"],
        "It looks from the square that the knight has left. Use `to_square`.": ["from"],
        "A check counts even if the knight only uncovers it. Ask `is_check()`.": ["direct"],
        "A move is counted if it gives check or attacks a prize. It must do both.": ["or"],
        "It counts squares, and not moves. Two knights may be able to go to the same square.": ["squares"],
        "No fork is ever found. Does it ask the board after the move, about the piece on `to_square`?": ["old board"],
    }
    return Code(
        lambda: ((Chess(board),) for board in _both_sides(FORKS)),
        partial(_forks, ""),
        lambda: programs(slips, [""], _forks),
        "You had to spell out what a fork is. The search never needed to.",
        _figure,
    )
