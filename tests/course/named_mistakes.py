"""A wrong program for each mistake that feedback must name, and right programs in several styles."""

from functools import cache, partial
from math import factorial, inf

import gametree as gt


def minimax(position, depth=inf, heuristic=None, *, pick=None, start=(), keep=slice(None), stop=0, side=False):
    if position.outcome() is not None:
        return position.outcome()
    if depth <= stop:
        return heuristic(position) * (-1 if side and position.turn is gt.MIN else 1)
    options = {"pick": pick, "start": start, "keep": keep, "stop": stop, "side": side}
    values = [minimax(position.play(move), depth - 1, heuristic, **options) for move in position.moves()]
    return (pick or {gt.MAX: max, gt.MIN: min})[position.turn]([*start, *values[keep]])


def same_player(tree, player):
    if isinstance(tree, str):
        return tree
    return player if player in [same_player(child, player) for child in tree] else "BW"[player == "B"]


def one_ply(board, stalemate=0, undo=True):
    values = []
    for move in list(board.legal_moves):
        after = board if not undo and not values else board.copy()
        after.push(move)
        ending = 1000 if after.is_checkmate() else stalemate if after.is_stalemate() else None
        count = sum([0, 1, 3, 3, 5, 9, 0][p.piece_type] * (1 if p.color else -1) for p in after.piece_map().values())
        values.append(count if ending is None else -ending if after.turn else ending)
        if after is board:
            return values[0]
    return max(values) if board.turn else min(values)


def timed(position, fading=0.9):
    if position.outcome() is not None:
        return position.outcome()
    return fading * (max if position.turn is gt.MAX else min)(timed(position.play(m), fading) for m in position.moves())


def mover(position, fading=0.9, least=-inf):
    sign, choice = 1 if position.turn is gt.MAX else -1, None
    for move in position.moves():
        if (value := sign * timed(position.play(move), fading)) > least:
            least, choice = value, move
    return choice


def alphabeta(position, slip="", window=None, top=True, table=None):
    window = window or [-inf, inf]
    if position.outcome() is not None:
        return position.outcome()
    if table is not None and position in table:
        return table[position]
    own = int(position.turn is gt.MIN)
    choose, best = (max, min)[own], (-inf, inf)[own]
    for move in position.moves():
        passed = window if slip == "shared" else list(window)
        if slip == "deep":
            passed = [best, inf] if own == 0 else [-inf, best]
        best = choose(best, alphabeta(position.play(move), slip, passed, False, table))
        if not (slip == "root" and top):
            bound = 1 - own if slip == "wrong bound" else own
            window[bound] = choose(window[bound], best)
        if window[0] > window[1] or (window[0] == window[1] and slip != "equality"):
            break
    if table is not None:
        table[position] = best
    return best


def ties(position):
    window, values, own = [-inf, inf], {}, int(position.turn is gt.MIN)
    for move in position.moves():
        values[move] = alphabeta(position.play(move), window=list(window))
        window[own] = (max, min)[own](values.values())
    return [move for move, value in values.items() if value == window[own]]


def everything(position):
    return [position, *(node for move in position.moves() for node in everything(position.play(move)))]


def wins(nodes):
    return sum(bool(node.outcome()) for node in nodes)


WRONG = [
    ("cooperate", "4.7", partial(minimax, pick={gt.MAX: max, gt.MIN: max})),
    ("swapped", "4.7", partial(minimax, pick={gt.MAX: min, gt.MIN: max})),
    ("twice", "2.4", same_player),
    ("zero", "4.7", partial(minimax, start=[0])),
    ("first", "4.7", partial(minimax, keep=slice(1))),
    ("last", "5.6", partial(minimax, keep=slice(-1, None))),
    ("depth", "5.6", partial(minimax, stop=1)),
    ("depth", "5.6", partial(minimax, stop=-1)),
    ("side", "5.6", partial(minimax, side=True)),
    ("in place", "7.7", partial(one_ply, undo=False)),
    ("stalemate", "7.7", partial(one_ply, stalemate=1000)),
    ("slow win", "4.8", partial(mover, fading=1)),
    ("no move", "4.8", partial(mover, least=-0.4)),
    ("no pruning", "6.7", minimax),
    ("root", "6.7", partial(alphabeta, slip="root")),
    ("deep", "6.7", partial(alphabeta, slip="deep")),
    ("shared", "6.7", partial(alphabeta, slip="shared")),
    ("wrong bound", "6.7", partial(alphabeta, slip="wrong bound")),
    ("tie", "6.9a", ties),
    ("cached", "6.9b", lambda position: alphabeta(position, table={})),
    ("equality", "6.7", partial(alphabeta, slip="equality")),
    ("factorial", "3.5", lambda position: factorial(len(position.moves()))),
    ("no root", "3.6", lambda position: (len(everything(position)) - 1, wins(everything(position)))),
    ("no draws", "3.5", lambda position: wins(everything(position))),
    ("draws win", "3.6", lambda position: (len(all_ := everything(position)), sum(not p.moves() for p in all_))),
    ("positions", "3.6", lambda position: (len({*everything(position)}), wins({*everything(position)}))),
]


def fail_hard(position, alpha=-inf, beta=inf):
    return (high if position.turn is gt.MAX else low)(position, alpha, beta)


def high(position, alpha, beta):
    if position.outcome() is not None:
        return position.outcome()
    for child in [position.play(move) for move in position.moves()]:
        if (alpha := max(alpha, low(child, alpha, beta))) >= beta:
            return beta
    return alpha


def low(position, alpha, beta):
    if position.outcome() is not None:
        return position.outcome()
    for child in [position.play(move) for move in position.moves()]:
        if (beta := min(beta, high(child, alpha, beta))) <= alpha:
            return alpha
    return beta


def cached_negamax(position):
    @cache
    def search(node, alpha, beta):
        if node.outcome() is not None:
            return node.outcome() * (1 if node.turn is gt.MAX else -1)
        best = -inf
        for move in node.moves():
            if (best := max(best, -search(node.play(move), -beta, -max(alpha, best)))) >= beta:
                break
        return best

    return search(position, -inf, inf) * (1 if position.turn is gt.MAX else -1)


def stacked(position):
    stack, result = [[position, -inf, inf, list(position.moves())]], None
    while stack:
        node, *_, moves = frame = stack[-1]
        if result is not None:
            frame[1 + (node.turn is gt.MIN)] = (max(frame[1], result), min(frame[2], result))[node.turn is gt.MIN]
        if node.outcome() is not None or not moves or frame[1] >= frame[2]:
            result = frame[1 + (node.turn is gt.MIN)] if node.outcome() is None else node.outcome()
            stack.pop()
        else:
            stack.append([child := node.play(moves.pop(0)), *frame[1:3], list(child.moves())])
            result = None
    return result


RIGHT = [
    ("fail-soft", "6.7", alphabeta),
    ("fail-hard, eager and mutually recursive", "6.7", fail_hard),
    ("negamax with a cache", "6.7", cached_negamax),
    ("negamax with a cache", "6.9b", cached_negamax),
    ("an explicit stack", "6.7", stacked),
    ("an explicit stack", "4.7", stacked),
    ("plain", "5.6", minimax),
    ("the first of equal moves", "4.8", mover),
    ("copies of the board", "7.7", one_ply),
]
