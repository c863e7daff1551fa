"""A second set of student programs, model-written from the exercises' text alone, without sight of the checker."""

import functools
import math
from collections import deque
from math import inf

import chess

import gametree as gt

POINTS = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "k": 0}


def material(board):
    return sum(POINTS[p.symbol().lower()] * (1 if p.color else -1) for p in board.piece_map().values())


def kids(p):
    return [p.play(m) for m in p.moves()]


def after(board, move, stalemate=0):
    b = board.copy()
    b.push(move)
    if b.is_checkmate():
        return -1000 if b.turn else 1000
    return stalemate if b.is_stalemate() else material(b)


def timed(p, ply=0, step=1):
    if p.outcome() is not None:
        return p.outcome() * (100 - step * ply)
    return (max if p.turn == gt.MAX else min)(timed(c, ply + 1, step) for c in kids(p))


def soft(p, alpha=-inf, beta=inf):
    if (end := p.outcome()) is not None:
        return end
    best = -inf if p.turn == gt.MAX else inf
    for m in p.moves():
        v = soft(p.play(m), alpha, beta)
        if p.turn == gt.MAX:
            best, alpha = max(best, v), max(alpha, v)
        else:
            best, beta = min(best, v), min(beta, v)
        if alpha >= beta:
            break
    return best


def hopeful_winner(tree, player):
    def reachable(t):
        return t == player if isinstance(t, str) else any(map(reachable, t))

    return player if reachable(tree) else {"W": "B", "B": "W"}[player]


def always_max(position):
    if position.outcome() is not None:
        return position.outcome()
    return max(always_max(position.play(m)) for m in position.moves())


def swapped_value(position):
    if position.outcome() is not None:
        return position.outcome()
    scores = sorted(swapped_value(c) for c in kids(position))
    return scores[0] if position.turn == gt.MAX else scores[-1]


def swapped_ply(board):
    scores = [after(board, m) for m in board.legal_moves]
    return max(scores) if board.turn == chess.BLACK else min(scores)


def same_player(tree, player):
    if type(tree) is str:
        return tree
    for branch in tree:
        if same_player(branch, player) == player:
            return player
    return "B" if player == "W" else "W"


def late_flip(position):
    def go(p, maximising):
        if p.outcome() is not None:
            return p.outcome()
        values = [go(c, not maximising) for c in kids(p)]
        return max(values) if maximising else min(values)

    if position.outcome() is not None:
        return position.outcome()
    mine = position.turn == gt.MAX
    return (max if mine else min)(go(c, mine) for c in kids(position))


def zero_value(position):
    if position.outcome() is not None:
        return position.outcome()
    best = 0
    for child in kids(position):
        v = zero_value(child)
        if (position.turn == gt.MAX and v > best) or (position.turn == gt.MIN and v < best):
            best = v
    return best


def zero_ply(board):
    best = 0
    for move in board.legal_moves:
        best = max(best, after(board, move)) if board.turn else min(best, after(board, move))
    return best


def early_return(position):
    if position.outcome() is not None:
        return 1
    total = 0
    for move in position.moves():
        total += early_return(position.play(move))
        return total


def first_winner(tree, player):
    if tree in ("W", "B"):
        return tree
    other = "WB".replace(player, "")
    for t in tree:
        return player if first_winner(t, other) == player else other


def dedented(position, depth, heuristic):
    if position.outcome() is not None:
        return position.outcome()
    if depth == 0:
        return heuristic(position)
    best = -math.inf if position.turn == gt.MAX else math.inf
    for move in position.moves():
        score = dedented(position.play(move), depth - 1, heuristic)
    return max(best, score) if position.turn == gt.MAX else min(best, score)


def too_deep(position, depth, heuristic):
    if position.outcome() is not None:
        return position.outcome()
    if depth < 0:
        return heuristic(position)
    return (max if position.turn == gt.MAX else min)(too_deep(c, depth - 1, heuristic) for c in kids(position))


def too_shallow(position, depth, heuristic):
    def go(p, level):
        if p.outcome() is not None:
            return p.outcome()
        if level >= depth:
            return heuristic(p)
        return (min if p.turn == gt.MIN else max)([go(c, level + 1) for c in kids(p)])

    return go(position, 1)


def unsigned_negamax(position, depth, heuristic):
    def nega(p, d, colour):
        if p.outcome() is not None:
            return colour * p.outcome()
        return heuristic(p) if d == 0 else max(-nega(c, d - 1, -colour) for c in kids(p))

    colour = 1 if position.turn == gt.MAX else -1
    return colour * nega(position, depth, colour)


def black_less_white(position):
    return sum(POINTS.get(c.lower(), 0) * (1 if c.islower() else -1) for c in "".join(position.squares()))


def never_pops(board):
    white, scores = board.turn, []
    for move in list(board.legal_moves):
        board.push(move)
        if board.is_checkmate():
            scores.append(1000 if white else -1000)
        else:
            scores.append(0 if board.is_stalemate() else material(board))
    return max(scores) if white else min(scores)


def returns_before_pop(board):
    white, scores = board.turn, []
    for move in list(board.legal_moves):
        board.push(move)
        if board.is_checkmate():
            return 1000 if white else -1000
        scores.append(0 if board.is_stalemate() else material(board))
        board.pop()
    return max(scores) if white else min(scores)


def stalemate_wins(board):
    pick, win = (max, 1000) if board.turn else (min, -1000)
    return pick(after(board, m, stalemate=win) for m in board.legal_moves)


def no_clock(position):
    return (max if position.turn == gt.MAX else min)(position.moves(), key=lambda m: soft(position.play(m)))


def clock_backwards(position):
    sign = 1 if position.turn == gt.MAX else -1
    return sorted(position.moves(), key=lambda m: -sign * timed(position.play(m), step=-1))[0]


def gives_up(position):
    sign, best, choice = (1 if position.turn == gt.MAX else -1), -1, None
    for move in position.moves():
        score = sign * timed(position.play(move))
        if score > best:
            best, choice = score, move
    return choice


def search_first(position, alpha=-inf, beta=inf):
    if position.outcome() is not None:
        return position.outcome()
    for v in [search_first(c, alpha, beta) for c in kids(position)]:
        alpha, beta = (max(alpha, v), beta) if position.turn == gt.MAX else (alpha, min(beta, v))
        if alpha >= beta:
            break
    return alpha if position.turn == gt.MAX else beta


def never_narrows(position, alpha=-inf, beta=inf):
    if position.outcome() is not None:
        return position.outcome()
    seen = []
    for move in position.moves():
        seen.append(never_narrows(position.play(move), alpha, beta))
        if seen[-1] >= beta if position.turn == gt.MAX else seen[-1] <= alpha:
            break
    return max(seen) if position.turn == gt.MAX else min(seen)


def fresh_at_root(position, alpha=-inf, beta=inf):
    if position.outcome() is not None:
        return position.outcome()
    return (max if position.turn == gt.MAX else min)(soft(position.play(m), alpha, beta) for m in position.moves())


def parent_only(position, alpha=-inf, beta=inf):
    if position.outcome() is not None:
        return position.outcome()
    best = -inf if position.turn == gt.MAX else inf
    for move in position.moves():
        if position.turn == gt.MAX:
            best = max(best, parent_only(position.play(move), best, inf))
            if best >= beta:
                break
        else:
            best = min(best, parent_only(position.play(move), -inf, best))
            if best <= alpha:
                break
    return best


def one_window(position, alpha=-inf, beta=inf):
    def go(p):
        nonlocal alpha, beta
        if p.outcome() is not None:
            return p.outcome()
        best = -inf if p.turn == gt.MAX else inf
        for m in p.moves():
            if p.turn == gt.MAX:
                best = max(best, go(p.play(m)))
                alpha = max(alpha, best)
            else:
                best = min(best, go(p.play(m)))
                beta = min(beta, best)
            if beta <= alpha:
                break
        return best

    return go(position)


def pasted_branch(position, alpha=-inf, beta=inf):
    if position.outcome() is not None:
        return position.outcome()
    best = -inf if position.turn == gt.MAX else inf
    for move in position.moves():
        v = pasted_branch(position.play(move), alpha, beta)
        best = max(best, v) if position.turn == gt.MAX else min(best, v)
        alpha = max(alpha, best)
        if beta <= alpha:
            break
    return best


def crossed_bounds(p, a=-inf, b=inf):
    if p.outcome() is not None:
        return p.outcome()
    seen = []
    for m in p.moves():
        seen.append(crossed_bounds(p.play(m), a, b))
        a, b = (a, min(b, seen[-1])) if p.turn == gt.MAX else (max(a, seen[-1]), b)
        if a >= b:
            break
    return max(seen) if p.turn == gt.MAX else min(seen)


def false_ties(position):
    scores, alpha, beta = {}, -inf, inf
    for m in position.moves():
        scores[m] = soft(position.play(m), alpha, beta)
        alpha, beta = (max(alpha, scores[m]), beta) if position.turn == gt.MAX else (alpha, min(beta, scores[m]))
    return [m for m, v in scores.items() if v == (alpha if position.turn == gt.MAX else beta)]


def caches_bounds(position):
    table = {}

    def go(p, a, b):
        if p not in table:
            sign = 1 if p.turn == gt.MAX else -1
            if p.outcome() is not None:
                return sign * p.outcome()
            best = -inf
            for m in p.moves():
                best = max(best, -go(p.play(m), -b, -max(a, best)))
                if best >= b:
                    break
            table[p] = best
        return table[p]

    return go(position, -inf, inf) * (1 if position.turn == gt.MAX else -1)


def strict(position, alpha=-inf, beta=inf):
    if position.outcome() is not None:
        return position.outcome()
    seen = []
    for move in position.moves():
        seen.append(strict(position.play(move), alpha, beta))
        alpha, beta = (max(alpha, *seen), beta) if position.turn == gt.MAX else (alpha, min(beta, *seen))
        if alpha > beta:
            break
    return max(seen) if position.turn == gt.MAX else min(seen)


def by_formula(position):
    return math.factorial(len(position.moves()))


def walk(position):
    queue = deque([position])
    while queue:
        yield (p := queue.popleft())
        if p.outcome() is None:
            queue.extend(kids(p))


def rootless(position):
    ends = [p.outcome() for p in walk(position)]
    return len(ends[1:]), ends.count(1) + ends.count(-1)


def truthy_outcome(position):
    return 1 if position.outcome() else sum(truthy_outcome(c) for c in kids(position))


def every_end_wins(position):
    if position.outcome() is not None:
        return 1, 1
    nodes, wins = zip(*map(every_end_wins, kids(position)))  # noqa: B905
    return 1 + sum(nodes), sum(wins)


def distinct(position):
    seen = set(walk(position))
    return len(seen), sum(p.outcome() in (1, -1) for p in seen)


def white_wins(tree, player):
    def w(t, white):
        return t == "W" if isinstance(t, str) else (any if white else all)(w(s, not white) for s in t)

    return "BW"[w(tree, player == "W")]


@functools.cache
def cached_games(position):
    return 1 if position.outcome() is not None else sum(map(cached_games, kids(position)))


def memo_tree(position, memo={}):  # noqa: B006
    if position not in memo:
        parts = [memo_tree(c) for c in kids(position)] if position.outcome() is None else []
        memo[position] = (1 + sum(n for n, _ in parts), bool(position.outcome()) + sum(w for _, w in parts))
    return memo[position]


def maxi(p):
    return p.outcome() if p.outcome() is not None else max(map(mini, kids(p)))


def mini(p):
    return p.outcome() if p.outcome() is not None else min(map(maxi, kids(p)))


def stacked(position):
    known, stack = {}, [position]
    while stack:
        p = stack.pop()
        if p.outcome() is not None:
            known[p] = p.outcome()
        elif todo := [c for c in kids(p) if c not in known]:
            stack += [p, *todo]
        else:
            known[p] = (max if p.turn == gt.MAX else min)(known[c] for c in kids(p))
    return known[position]


def decaying(position):
    def score(p):
        return abs(p.outcome()) if p.outcome() is not None else -0.9 * max(map(score, kids(p)))

    return max(reversed(list(position.moves())), key=lambda m: score(position.play(m)))


def negamax(p, depth, h):
    s = 1 if p.turn == gt.MAX else -1
    if p.outcome() is not None or not depth:
        return float(h(p) if p.outcome() is None else p.outcome())
    return s * max(s * negamax(c, depth - 1, h) for c in kids(p))


def hard(position, alpha=-inf, beta=inf):
    def go(p, a, b, s):
        if p.outcome() is not None:
            return min(b, max(a, s * p.outcome()))
        for child in kids(p):
            a = max(a, -go(child, -b, -a, -s))
            if a >= b:
                return b
        return a

    return go(position, alpha, beta, 1) if position.turn == gt.MAX else -go(position, -beta, -alpha, -1)


def nudged(position):
    sign, best, moves = (1 if position.turn == gt.MAX else -1), -inf, []
    for m in position.moves():
        v = sign * soft(position.play(m), *((best - 1e-6, inf) if sign > 0 else (-inf, 1e-6 - best)))
        if v >= best:
            best, moves = v, [m, *moves] if v == best else [m]
    return moves


def flagged(position, exact_only=False):
    table = {}

    def go(p, a, b, s):
        flag, v = table.get(p, (None, None))
        if flag == "exact" or (flag == "lower" and v >= b) or (flag == "upper" and v <= a):
            return v
        if p.outcome() is not None:
            return s * p.outcome()
        best = -inf
        for m in p.moves():
            if (best := max(best, -go(p.play(m), -b, -max(a, best), -s))) >= b:
                break
        if a < best < b or not exact_only:
            table[p] = ("upper" if best <= a else "lower" if best >= b else "exact", best)
        return best

    s = 1 if position.turn == gt.MAX else -1
    return s * go(position, -inf, inf, s)


WRONG = [
    ("cooperate", "2.4", hopeful_winner),
    ("cooperate", "4.7", always_max),
    ("swapped", "4.7", swapped_value),
    ("swapped", "7.7", swapped_ply),
    ("twice", "2.4", same_player),
    ("twice", "4.7", late_flip),
    ("zero", "4.7", zero_value),
    ("zero", "7.7", zero_ply),
    ("first", "3.5", early_return),
    ("first", "2.4", first_winner),
    ("last", "5.6", dedented),
    ("depth", "5.6", too_deep),
    ("depth", "5.6", too_shallow),
    ("side", "5.6", unsigned_negamax),
    ("side", "7.6", black_less_white),
    ("in place", "7.7", never_pops),
    ("in place", "7.7", returns_before_pop),
    ("stalemate", "7.7", stalemate_wins),
    ("slow win", "4.8", no_clock),
    ("slow win", "4.8", clock_backwards),
    ("no move", "4.8", gives_up),
    ("no pruning", "6.7", search_first),
    ("no pruning", "6.7", never_narrows),
    ("root", "6.7", fresh_at_root),
    ("deep", "6.7", parent_only),
    ("shared", "6.7", one_window),
    ("wrong bound", "6.7", pasted_branch),
    ("wrong bound", "6.7", crossed_bounds),
    ("tie", "6.9a", false_ties),
    ("cached", "6.9b", caches_bounds),
    ("equality", "6.7", strict),
    ("factorial", "3.5", by_formula),
    ("no root", "3.6", rootless),
    ("no draws", "3.5", truthy_outcome),
    ("draws win", "3.6", every_end_wins),
    ("positions", "3.6", distinct),
]
RIGHT = [
    ("any and all", "2.4", white_wins),
    ("functools.cache", "3.5", cached_games),
    ("memo dict", "3.6", memo_tree),
    ("generator and queue", "3.5", lambda p: sum(q.outcome() is not None for q in walk(p))),
    ("mutual recursion", "4.7", lambda p: maxi(p) if p.turn == gt.MAX else mini(p)),
    ("explicit stack", "4.7", stacked),
    ("alpha-beta for minimax", "4.7", soft),
    ("decaying score", "4.8", decaying),
    ("signed maximum", "5.6", negamax),
    ("fail-soft", "6.7", soft),
    ("fail-hard negamax, eager", "6.7", hard),
    ("nudged window", "6.9a", nudged),
    ("flags", "6.9b", flagged),
    ("exact values only", "6.9b", lambda p: flagged(p, exact_only=True)),
    ("piece map", "7.6", lambda p: material(p.board)),
    ("copied boards", "7.7", lambda b: (max if b.turn else min)(after(b, m) for m in b.legal_moves)),
]
