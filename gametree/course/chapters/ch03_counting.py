"""The exercises of chapter 3, "Counting tic-tac-toe"."""

from collections.abc import Iterator
from math import comb, factorial, perm

from ...analysis.census import census
from ...analysis.graphs import layers
from ...core.grow import move_classes
from ...games import MNK, TicTacToe
from ..checks import terms
from ..checks.question_types import Question, Short
from ..checks.registry import Exercise
from .code.counting import PLAY_ON, POSITIONS, census_question, games_question

ENDGAME = "XOX/XO./O.."
SYMMETRY = "You have merged turns and flips of the board. Here they are different nodes."
NO_DRAWS = "You have left out the draws. A full board with no line ends the game too."
FIRST_END = "(?:first )?terminal node|iterations?|depth|ply|plies|level|moves?|turns?|after"
WINS = f"{terms.LEAVES}|games?|wins?|winning|won"


def exercise_12_2() -> Iterator[Exercise]:
    """Carter's five questions about the whole tree."""
    tree, merged = census(TicTacToe()), census(TicTacToe(), symmetry=True)
    first_end = next(number for number, tally in enumerate(tree.iterations) if tally.terminal)
    first_o_win = next(number for number, tally in enumerate(tree.iterations) if tally.min_wins)
    never_stopping = sum(perm(9, played) for played in range(10))
    last = tree.iterations[-1]
    question = Short(
        {tree.nodes_by_iteration[1]: "There is one node for each square that X can take."},
        {
            1: "That is the root, which is iteration 0. The first iteration is what one move generates.",
            merged.nodes_by_iteration[1]: SYMMETRY,
            tree.nodes_by_iteration[2]: "The depth is off by one. An iteration is one player's move, not one each.",
            sum(tree.nodes_by_iteration[:2]): "You have counted the root too, but it is iteration 0.",
        },
        "How many different moves can X make on the empty board?",
    )
    words = f"iteration 1|{terms.NODES}|{terms.BOARDS}|moves?|child(?:ren)?"
    yield Exercise("12.2a", "first_iteration_nodes", 1, question, words)
    question = Short(
        {first_end: "X needs three marks, and O moves twice between them."},
        {
            3: "You have counted only X's moves. O's moves are iterations too.",
            first_end - 1: "The depth is off by one. The empty board is iteration 0, and each mark adds one.",
            first_o_win: "The depth is off by one. Either you counted the empty board as iteration 1, or you "
            "found O's first win. Can X win sooner?",
            9: "You have let games go on until the board is full. A win ends the game immediately.",
        },
        "Play the shortest game that you can on paper, and count the marks.",
    )
    yield Exercise("12.2b", "first_terminal_iteration", 1, question, FIRST_END)
    question = Short(
        {
            tree.nodes: f"That counts the empty board. Leaving it out, {tree.nodes - 1:,} is right too.",
            tree.nodes - 1: "That leaves out the root, which is a fair reading. "
            f"This course counts it, which makes {tree.nodes:,}.",
        },
        {
            factorial(9): f"That is 9!, the orders in which nine squares can be filled. {PLAY_ON} "
            "And the question asks for the nodes of every iteration, not only the last.",
            **dict.fromkeys((never_stopping, never_stopping - 1), PLAY_ON),
            **dict.fromkeys((tree.positions, tree.positions - 1, merged.positions), POSITIONS),
            **dict.fromkeys((merged.nodes, merged.nodes - 1), SYMMETRY),
            **dict.fromkeys((tree.nodes - tree.draws, tree.nodes - tree.draws - 1), NO_DRAWS),
            3**9: "That is every way to fill the squares with X, O or nothing. It counts boards, not nodes, "
            "and most of them never arise.",
            tree.terminal: "Those are only the terminal nodes. Unfinished games are nodes too.",
            tree.nodes - tree.terminal: "You have left out the terminal nodes.",
        },
        "Add up the nodes of every iteration. The census in the chapter lists them.",
    )
    yield Exercise("12.2c", "all_nodes", 1, question, terms.NODES)
    question = Short(
        {tree.terminal: "Each terminal node ends a different game, so that is also the number of games."},
        {
            factorial(9): f"That is 9!. {PLAY_ON}",
            tree.wins: NO_DRAWS,
            **dict.fromkeys((tree.terminal_positions, merged.terminal_positions, tree.positions), POSITIONS),
            merged.terminal: SYMMETRY,
            last.nodes: "That is the last iteration alone. Some games end before it.",
            **dict.fromkeys((tree.nodes, tree.nodes - 1), "That is every node. Count only those where a game ends."),
        },
        "A node is terminal if someone has won or the board is full. Add those up over all the iterations.",
    )
    yield Exercise("12.2d", "terminal_nodes", 1, question, f"{terms.LEAVES}|(?:possible |different |finished )?games?")
    question = Short(
        {tree.wins: f"X wins at {tree.max_wins:,} of them, and O at {tree.min_wins:,}."},
        {
            tree.terminal: "You have counted the draws as wins.",
            **dict.fromkeys((tree.max_wins, tree.min_wins), "Those are one player's wins. Count both players'."),
            tree.draws: "Those are the draws.",
            tree.terminal - last.nodes: "You have taken every full board for a draw, but the last move can win.",
            _winning_positions(False): POSITIONS,
            _winning_positions(True): POSITIONS,
            merged.wins: SYMMETRY,
            factorial(9): f"That is 9!. {PLAY_ON}",
        },
        "Every terminal node is a win for X, a win for O or a draw. Which of those does the question want?",
    )
    yield Exercise("12.2e", "winning_nodes", 2, question, WINS)


def _winning_positions(symmetry: bool) -> int:
    return sum(bool(position.outcome()) for row in layers(TicTacToe(), symmetry=symmetry) for position in row)


def _leaves_question(turns: int, praise: str, more: dict[int, str]) -> Short:
    nodes = sum(3**iteration for iteration in range(turns + 1))
    mistakes = {
        3 * turns: "The choices multiply, they do not add: every branch splits in three again.",
        turns**3: "Branching and depth are swapped. It is the choices that are multiplied, once for each turn.",
        **dict.fromkeys((3 ** (turns - 1), 3 ** (turns + 1)), "The depth is off by one. Multiply once for each turn."),
        **dict.fromkeys((nodes, nodes - 1), "That counts the nodes of every iteration. The leaves are only the last."),
    }
    return Short(
        {3**turns: praise}, mistakes | more, "One turn gives 3 leaves. What does each further turn do to that?"
    )


def on_paper() -> Iterator[Exercise]:
    """The questions that need only a pencil."""
    two, merged = (census(TicTacToe(), 2, symmetry=symmetry).nodes_by_iteration for symmetry in (False, True))
    endgame = census(TicTacToe(ENDGAME))
    question: Question
    question = Short(
        {two[2]: "Each of X's moves leaves O one square fewer."},
        {
            9 * 9: "You have let O play on the square that X has just taken.",
            9 + 8: "The choices multiply, they do not add: O has all those replies to each of X's moves.",
            comb(9, 2): "You have counted pairs of squares, but it matters which of the two is X's.",
            merged[2]: SYMMETRY,
            sum(two): "You have added up the iterations. Each way to play two moves is one node of iteration 2.",
        },
        "How many choices does X have? After each of them, how many does O have?",
    )
    words = f"ways?|possibilities|combinations?|sequences?|games?|openings?|{terms.NODES}|{terms.BOARDS}"
    yield Exercise("3.1", "two_moves", 1, question, words)
    question = Short(
        {len(move_classes(MNK(4, 4, 4))): "They are the corners, the other edge squares, and the inner squares."},
        {
            4 * 4: "That is every square. Squares that a turn or a flip exchanges are one kind.",
            4: "You have turned the board but not flipped it. Look at an edge in a mirror.",
            2: "Can a turn or a flip ever take a corner to another kind of edge square?",
        },
        "Mark one square, then every square that turning and flipping take it to. Repeat until none is left.",
    )
    words = "kinds?|types?|classes|different|distinct|unique|openings?|(?:first )?moves?|ways?"
    yield Exercise("3.2", "kinds_of_opening", 2, question, words)
    question = _leaves_question(4, "Each turn multiplies the leaves by three.", {})
    yield Exercise("3.3a", "leaves_after_4", 1, question, f"{terms.LEAVES}|{terms.BOARDS}|games?")
    question = _leaves_question(
        8,
        "Twice the depth gives the square of the leaves.",
        {2 * 3**4: "Twice the depth is far more than twice the leaves."},
    )
    yield Exercise("3.3b", "leaves_after_8", 1, question, f"{terms.LEAVES}|{terms.BOARDS}|games?")
    question = Short(
        {endgame.nodes: f"That includes the root. {endgame.terminal} of them are terminal."},
        {
            endgame.nodes - 1: "The root is left out. The board that you start from is a node too.",
            **dict.fromkeys((sum(perm(3, n) for n in range(4)), sum(perm(3, n) for n in range(1, 4))), PLAY_ON),
            endgame.positions: POSITIONS,
            endgame.terminal: "Those are only the terminal nodes. Unfinished games are nodes too.",
        },
        "Draw it, one iteration at a time. Before you go on from a board, see whether someone has won.",
    )
    words = f"(?:counting|including|with) (?:the )?root|{terms.NODES}|boards?"
    yield Exercise("3.4", "endgame_nodes", 3, question, words)


def on_other_boards() -> Iterator[Exercise]:
    """The same questions, about games that the chapter does not count."""
    board, row = MNK(4, 4, 4), census(MNK(4, 1, 2))
    early, first_end = census(board, 3).iterations, 2 * 4 - 1
    question = Short(
        {early[3].nodes: "Nobody can win so early, so the choices just multiply."},
        {
            16**3: "You have let a player take a square that is not free. Each move leaves one square fewer.",
            16 + 15 + 14: "The choices multiply, they do not add.",
            **dict.fromkeys((early[2].nodes, perm(16, 4)), "The depth is off by one. The empty board is iteration 0."),
            early[3].positions: POSITIONS,
            sum(tally.nodes for tally in early): "You have added up the iterations. Count only iteration 3.",
            perm(9, 3): "That is for a board of 3 by 3. This one has 16 squares.",
        },
        "How many choices are there for the first move, for the second, and for the third?",
    )
    yield Exercise("3.7a", "larger_board_nodes", 1, question, f"iteration 3|{terms.NODES}", extra=True)
    question = Short(
        {early[3].positions: "X's two marks can be made in either order, so each position is at two nodes."},
        {
            early[3].nodes: "You have counted nodes. Two orders of moves that give the same board are one position.",
            comb(16, 3): "You have counted sets of three squares, but it matters which of them is O's.",
            early[2].positions: "The depth is off by one. Iteration 3 has two Xs and one O.",
        },
        "Take one board with two Xs and one O. In how many orders could the marks have been made?",
    )
    words = f"iteration 3|different|distinct|{terms.BOARDS}"
    yield Exercise("3.7b", "larger_board_positions", 2, question, words, extra=True)
    question = Short(
        {first_end: "X needs four marks, and O moves three times between them."},
        {
            4: "You have counted only X's moves. O's moves are iterations too.",
            5: "That is for three in a line. Here it takes four.",
            first_end + 1: "The depth is off by one. The empty board is iteration 0, and X can win before O.",
            16: "You have let games go on until the board is full. A win ends the game immediately.",
        },
        "Play the shortest game that you can on paper, and count the marks.",
    )
    yield Exercise("3.7c", "larger_board_first_end", 1, question, FIRST_END, extra=True)
    never_stopping = sum(perm(4, played) for played in range(5))
    question = Short(
        {row.nodes: "Half of the games end in iteration 3, and the rest go on to iteration 4."},
        {
            row.nodes - 1: "The root is left out. The empty board is a node too.",
            **dict.fromkeys((never_stopping, never_stopping - 1), PLAY_ON),
            row.positions: POSITIONS,
            row.terminal: "Those are only the terminal nodes. Unfinished games are nodes too.",
            row.nodes - row.draws: NO_DRAWS,
            row.nodes - row.iterations[-1].nodes: "You have left out iteration 4. X does not win every game.",
        },
        "Count each iteration in turn. Before you go on from iteration 3, see where X has won.",
    )
    yield Exercise("3.8a", "row_game_nodes", 3, question, terms.NODES, extra=True)
    question = Short(
        {row.wins: f"X wins at {row.max_wins} of them, and O at {row.min_wins}."},
        {
            row.terminal: "You have counted the draws as wins.",
            row.max_wins: "Those are one player's wins. Can the other player win too?",
            row.draws: "Those are the draws.",
        },
        "Count X's wins in iteration 3. Then look at the other games: when are O's two marks side by side?",
    )
    yield Exercise("3.8b", "row_game_wins", 2, question, WINS, extra=True)


def exercises() -> Iterator[Exercise]:
    """In the order of the notebook."""
    yield from exercise_12_2()
    yield from on_paper()
    yield Exercise("3.5", "count_games", 3, games_question())
    yield Exercise("3.6", "count_tree", 4, census_question())
    yield from on_other_boards()
