"""Start here. This folder is the small package: it needs only the standard library and `support`.

Read it in this order.

1. `position`: the four members that make anything a game. `values` says what a node may be worth.
2. `tree`: a generation tree, stored one iteration at a time.
3. `grow`: from a game to its tree.
4. `label`: values for every node, from the bottom up, and the strategy that they show.
5. `minimax`: the same values by recursion, then with alpha-beta pruning, then with chance.
6. `sampling`: Monte Carlo tree search, which looks at random games in place of every move.
7. `puzzle`, `pathfinding` and `frontier`: searching with one player.

`extras` lists what else a game may offer. Nothing above needs any of it.
"""
