"""A slip in code is named for what it is, in every exercise in which it can be made, and no other is named."""

from contextlib import nullcontext

import pytest
import student_programs

from gametree.course.checks import run_student_code
from gametree.course.checks.registry import find
from gametree.workers.pickling import pack

pytestmark = pytest.mark.slow

# Under the exercises and the program: what feedback must say, and each change. "right" is to pass.
CHANGES = r"""
4.7 LOOP
right
draw is taken | is not None: => :
best value at 0 | low = inf => low = 0
wrong infinity | low = inf => low = -inf
however large | -inf => -9999 | = inf => = 9999
last child | max(best, f(p.play(m))) => f(p.play(m))
highest at every node | p.turn == gt.MAX => p.turn
comparison is the wrong way round | low = min( => low = max(
lowest at every node | gt.MAX => "MAX"
Only 1, 0 | is not None => in (1, 0, -1)
4.7 5.6 LISTED
right
draw is taken | is not None: => :
first move | p.moves() => p.moves()[1:]
5.6 LISTED
for each move in the loop | values.append(f(p.play(m), depth - 1 => depth -= 1; values.append(f(p.play(m), depth
one iteration short | depth == 0 => depth == 1
never runs out | depth - 1 => depth
finished games too | return p.outcome() => return h(p)
Look for the end before | if p.outcome() is not None => if depth and p.outcome() is not None
does not look for the end | if p.outcome() is not None => if False
judges drawn games | return p.outcome() => return p.outcome() or h(p)
passed in | h(p) => gt.open_lines(p)
4.7 5.6 6.7 NEGAMAX
right
player to move | return s * go => return go
best value at 0 | best = -inf => best = 0
maximiser moves first | s = 1 if p.turn == gt.MAX else -1 => s = 1
outcome is taken from the wrong side | s * p.outcome() => p.outcome()
minus before each call | -go(p.play => go(p.play
wrong order | -b, -a => -a, -b
6.7 SOFT
right | p.play(m) => copy.deepcopy(p).play(m)
right | alpha=-inf, beta=inf => alpha, beta
not passed down | (m), alpha, beta) => (m))
plain minimax | if alpha >= beta => if False
never updated | beta = min(beta, v) => pass
overwritten | max(alpha, v) => v | min(beta, v) => v
wrong way round | alpha >= beta => alpha <= beta
wrong order | (m), alpha, beta => (m), beta, alpha
α must start | alpha=-inf, beta=inf => alpha=0, beta=0
draw is taken | is not None: => :
swapped | == gt.MAX => == gt.MIN
6.7 HARD
right
on equality | >= => > | <= => <
returns the wrong bound | beta # end => alpha
one player's nodes | if beta <= alpha => if False
6.9a TIES
right
highest for Black | min(scores => max(scores
highest at every node | min(scores => max(scores | p.turn == gt.MAX => True
only one best move | == top] => == top][:1]
pruned nothing | if alpha >= beta => if False
on equality | alpha >= beta => alpha > beta
best value at 0 | -inf if white else inf => 0
6.9b TABLE
right
swapped in the table | "upper" if best <= a0 else "lower" => "lower" if best <= a0 else "upper"
wider window | flag == "exact" => True
only a bound | "upper" if best <= a0 else =>
after the loop | a0 else => a else | b0 else => b else
saves nothing | if p in table => if False
pruned nothing | if a >= b: => if False: | "upper" if best <= a0 else "lower" if best >= b0 else =>
4.8 MOVE
right
right | v > best => v >= best
slow win | (10 - ply) => 1
slow win | (10 - ply) => (10 - min(ply, 2))
same way for both | * (10 - ply) => * 10 - ply
outweighs | (10 - ply) => (1 - ply)
after other calls | return (max => return memo.get(p) or memo.setdefault(p, (max | moves()]) => moves()]))
after other calls | def f(p): => plain = score\ndef score(p, ply): return memo.setdefault(p, plain(p, ply))\ndef f(p):
highest for Black | sign * score => score
No move is returned from a lost | -inf, None => -1, None
best value at 0 | -inf, None => 0, None
draw is taken | is not None: => :
place in the list | return choice => return p.moves().index(choice)
what the move is worth | return choice => return best
1.7 ROUTE
right
depth-first | popleft => pop
states that it meets | return d => return n
one move too many | (start, 0) => (start, 1)
round in circles | if child not in seen => if True
return -1 | return -1 => return None
goal already | if state.is_goal() => if d and state.is_goal()
each child in the loop | queue.append((child, d + 1)) => d += 1; queue.append((child, d))
2.4 WINNER
right
swapped | any => all
turn never passes | f(t, other) => f(t, player)
tested with `if` | == player for => for
3.5 GAMES
right
every node | total = 0 => total = 1
draws are left out | is not None: => :
added up | return 1 => return p.outcome()
3.6 CENSUS
right
takes 1 away | abs(p.outcome()) => p.outcome()
terminal nodes are counted | nodes, wins = 1 => nodes, wins = 0
counted twice | += n => += n + 1
last child | wins += w => wins = w
7.6 MATERIAL
right
rook as 4 | def f(p): => POINTS["r"] = 4\ndef f(p):
Black's pieces are added | else -POINTS => else POINTS
only once in a rank | in rank: => in set(rank):
7.7 PLY
right
A mate has the wrong sign | -1000 if board.turn else 1000 => 1000 if board.turn else -1000
mate by Black | -1000 if board.turn else 1000 => 1000
check is taken for a mate | is_checkmate => is_check
stalemate as a win | is_checkmate => is_game_over
mate by its material | board.is_checkmate() => False
exactly 1000 | 1000 => inf
first child | list(board.legal_moves) => list(board.legal_moves)[:1]
8.6 FORK
right
only one colour | "Nn" => "N"
each piece | any => sum
own rooks | x.color == => x.color !=
A rook counts too | "RQrq" => "Qq"
king as a prize | "RQrq" => "RQKrqk"
first fork | return n => return min(n, 1)
no check | and b.is_check() =>
own side too | x.color == b.turn and =>
other pieces | in "Nn" => != ""
9.7 ELO
right
natural logarithm | log10 => log
multiplied by 400 | 400 * =>
10.7 STRIP
right
right | [i for => [[i, i + 1] for | return f( => i = i[0]; return f(
wrong sign | -1 if self.turn is gt.MAX else 1 => 1 if self.turn is gt.MAX else -1
right-hand end | - 1) => - 2)
covers only one | "##" + self.row[i + 2 => "#" + self.row[i + 1
same player always wins | -1 if self.turn is gt.MAX else 1 => 1
takes the squares out | + "##" =>
turn | gt.OPPONENT[self.turn] => self.turn
any | if self.moves() => if any(self.moves())
2.4 WINNER
only two children | for t in tree => for t in tree[:2]
1.7 ROUTE
with `continue` | if child not in seen: => if child in seen:\n                break\n            else:
from the start | state.play(m) => start.play(m)
5.6 LISTED
from the depth | p.turn is gt.MAX => depth % 2 == 0
6.9a TIES
places in the list | [m for m in scores if => [i for i, m in enumerate(scores) if
Every move is listed | == top => >= top
8.6 FORK
same square | n = 0 => n = {} | n += any( => n[m.to_square] = any( | return n => return sum(n.values())
"""
ALIKE = {"1.7": ["with `continue`"], "10.7": ["same player always wins"]}  # another slip does just the same


def changed():
    for line in CHANGES.strip().splitlines():
        if line[0].isdigit():
            *exercises, name = line.split()
            continue
        words, *changes = line.split(" | ")
        source = getattr(student_programs, name)
        for old, _, new in (change.partition(" =>") for change in changes):
            assert old in source
            source = source.replace(old, new.strip().replace(r"\n", "\n"))
        yield from (pytest.param(each, words, source, id=f"{each} {name} {words}") for each in exercises)


class Patient:
    """A runner's heartbeat that sets no limits."""

    def __call__(self, *_):
        pass

    def time_limit(self, _):
        return nullcontext()


def verdict(exercise, source):
    exec(student_programs.PRELUDE + source, names := {"__name__": "__main__"})
    question = find(exercise).question
    return question.judge(run_student_code.Trial(question, pack("It", names["f"]), Patient()))


@pytest.mark.parametrize(("exercise", "words", "source"), list(changed()))
def test_the_slip_that_was_made_is_named(exercise, words, source):
    found = verdict(exercise, source)
    assert found.right if words == "right" else found.right is False and words in found.message
    assert (" Or" in found.message) == (words in ALIKE.get(exercise, ()))
