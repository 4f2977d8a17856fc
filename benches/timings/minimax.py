"""A plain minimax in the layout of CS50's assignment, with no pruning and no cache.

As a script it is the baseline: it thinks once in each position that it reaches, and prints how many those are.
"""

import sys

X, O, EMPTY = "X", "O", None  # noqa: E741
LINES = [
    *([(row, column) for column in range(3)] for row in range(3)),
    *([(row, column) for row in range(3)] for column in range(3)),
    [(0, 0), (1, 1), (2, 2)],
    [(0, 2), (1, 1), (2, 0)],
]


def player(board):
    return X if sum(row.count(EMPTY) for row in board) % 2 else O


def actions(board):
    free = set()
    for row in range(3):
        for column in range(3):
            if board[row][column] is EMPTY:
                free.add((row, column))
    return free


def result(board, action):
    after = [list(row) for row in board]
    after[action[0]][action[1]] = player(board)
    return after


def winner(board):
    for (a, b), (c, d), (e, f) in LINES:
        if board[a][b] is not EMPTY and board[a][b] == board[c][d] == board[e][f]:
            return board[a][b]
    return None


def terminal(board):
    return winner(board) is not None or all(EMPTY not in row for row in board)


def value(board):
    if terminal(board):
        return {X: 1, O: -1, None: 0}[winner(board)]
    best = max if player(board) == X else min
    return best(value(result(board, action)) for action in actions(board))


def minimax(board):
    best = max if player(board) == X else min
    return best(actions(board), key=lambda action: value(result(board, action)))


def think_everywhere(board, mark, seen):
    if terminal(board) or (mark, str(board)) in seen:
        return
    if player(board) == mark:
        seen.add((mark, str(board)))
    for action in [minimax(board)] if player(board) == mark else actions(board):
        think_everywhere(result(board, action), mark, seen)


if __name__ == "__main__":
    positions = set()
    for mark in sys.argv[1:]:
        think_everywhere([[EMPTY] * 3 for _ in range(3)], mark, positions)
    print(len(positions))
