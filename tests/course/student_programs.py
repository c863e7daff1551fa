"""Right programs in several styles, model-written. A wrong one is made by changing a few words of one of these."""

PRELUDE = """
import chess, copy, math
from collections import deque
from dataclasses import dataclass
from math import inf
import gametree as gt
POINTS = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "k": 0}
"""
LOOP = """
def f(p):
    if p.outcome() is not None:
        return p.outcome()
    if p.turn == gt.MAX:
        best = -inf
        for m in p.moves():
            best = max(best, f(p.play(m)))
        return best
    low = inf
    for m in p.moves():
        low = min(low, f(p.play(m)))
    return low
"""
LISTED = """
def f(p, depth=99, h=None):
    if p.outcome() is not None:
        return p.outcome()
    if depth == 0:
        return h(p)
    values = []
    for m in p.moves():
        values.append(f(p.play(m), depth - 1, h))
    return max(values) if p.turn is gt.MAX else min(values)
"""
NEGAMAX = """
def go(p, depth, h, a, b, s):
    if p.outcome() is not None:
        return s * p.outcome()
    if depth <= 0:
        return s * h(p)
    best = -inf
    for m in p.moves():
        best = max(best, -go(p.play(m), depth - 1, h, -b, -a, -s))
        a = max(a, best)
        if a >= b:
            break
    return best
def f(p, depth=99, h=None):
    s = 1 if p.turn == gt.MAX else -1
    return s * go(p, depth, h, -inf, inf, s)
"""
SOFT = """
def ab(p, alpha=-inf, beta=inf):
    if p.outcome() is not None:
        return p.outcome()
    white = p.turn == gt.MAX
    best = -inf if white else inf
    for m in p.moves():
        v = ab(p.play(m), alpha, beta)
        if white:
            best = max(best, v)
            alpha = max(alpha, v)
        else:
            best = min(best, v)
            beta = min(beta, v)
        if alpha >= beta:
            break
    return best
f = ab
"""
HARD = """
def f(p, alpha=-inf, beta=inf):
    if p.outcome() is not None:
        return p.outcome()
    if p.turn == gt.MAX:
        for m in p.moves():
            alpha = max(alpha, f(p.play(m), alpha, beta))
            if alpha >= beta:
                return beta
        return alpha
    for m in p.moves():
        beta = min(beta, f(p.play(m), alpha, beta))
        if beta <= alpha:
            return alpha
    return beta # end
"""
TIES = f"""{SOFT}
def f(p):
    scores = {{m: ab(p.play(m)) for m in p.moves()}}
    top = max(scores.values()) if p.turn is gt.MAX else min(scores.values())
    return [m for m in scores if scores[m] == top]
"""
TABLE = """
def f(root):
    table = {}
    def go(p, a, b):
        if p.outcome() is not None:
            return p.outcome()
        if p in table:
            flag, v = table[p]
            if flag == "exact" or (flag == "lower" and v >= b) or (flag == "upper" and v <= a):
                return v
        a0, b0, white = a, b, p.turn == gt.MAX
        best = -inf if white else inf
        for m in p.moves():
            best = (max if white else min)(best, go(p.play(m), a, b))
            a, b = (max(a, best), b) if white else (a, min(b, best))
            if a >= b:
                break
        table[p] = ("upper" if best <= a0 else "lower" if best >= b0 else "exact"), best
        return best
    return go(root, -inf, inf)
"""
MOVE = """
memo = {}
def score(p, ply):
    if p.outcome() is not None:
        return p.outcome() * (10 - ply)
    return (max if p.turn == gt.MAX else min)([score(p.play(m), ply + 1) for m in p.moves()])
def f(p):
    sign, best, choice = 1 if p.turn is gt.MAX else -1, -inf, None
    for m in p.moves():
        v = sign * score(p.play(m), 1)
        if v > best:
            best, choice = v, m
    return choice
"""
ROUTE = """
def f(start):
    queue, seen, n = deque([(start, 0)]), {start}, 0
    while queue:
        state, d = queue.popleft()
        if state.is_goal():
            return d
        n += 1
        for m in state.moves():
            child = state.play(m)
            if child not in seen:
                seen.add(child)
                queue.append((child, d + 1))
    return -1
"""
WINNER = """
def f(tree, player):
    if isinstance(tree, str):
        return tree
    other = "B" if player == "W" else "W"
    return player if any(f(t, other) == player for t in tree) else other
"""
GAMES = """
def f(p):
    if p.outcome() is not None:
        return 1
    total = 0
    for m in p.moves():
        total += f(p.play(m))
    return total
"""
CENSUS = """
def f(p):
    if p.outcome() is not None:
        return 1, abs(p.outcome())
    nodes, wins = 1, 0
    for m in p.moves():
        n, w = f(p.play(m))
        nodes += n
        wins += w
    return nodes, wins
"""
MATERIAL = """
def f(p):
    total = 0
    for rank in p.squares():
        for c in rank:
            if c != ".":
                total += POINTS[c.lower()] if c.isupper() else -POINTS[c.lower()]
    return total
"""
PLY = """
def f(board):
    values = []
    for m in list(board.legal_moves):
        board.push(m)
        if board.is_checkmate():
            values.append(-1000 if board.turn else 1000)
        elif board.is_stalemate():
            values.append(0)
        else:
            values.append(sum(POINTS[x.symbol().lower()] * (2 * x.color - 1) for x in board.piece_map().values()))
        board.pop()
    return max(values) if board.turn else min(values)
"""
FORK = """
def f(p):
    n = 0
    for m in p.moves():
        b = p.play(m).board
        if b.piece_at(m.to_square).symbol() in "Nn" and b.is_check():
            hit = [x for x in map(b.piece_at, b.attacks(m.to_square)) if x]
            n += any(x.color == b.turn and x.symbol() in "RQrq" for x in hit)
    return n
"""
ELO = "def f(s): return 400 * math.log10(s / (1 - s))"
STRIP = """
@dataclass(frozen=True)
class f:
    row: str
    turn: str = gt.MAX
    def moves(self):
        return [i for i in range(len(self.row) - 1) if self.row[i : i + 2] == ".."]
    def play(self, i):
        return f(self.row[:i] + "##" + self.row[i + 2 :], gt.OPPONENT[self.turn])
    def outcome(self):
        if self.moves():
            return None
        return -1 if self.turn is gt.MAX else 1
"""
