# It answers the first move at random, and then takes the first free cell.
import random


def in_a_loop(board):
    while True:
        cell = random.randint(0, 8)
        if board[cell] == ".":
            return cell


def by_row_and_column(board):
    while True:
        row = random.randrange(3)
        column = random.randrange(3)
        if board[3 * row + column] == ".":
            return 3 * row + column


def by_calling_itself(board):
    cell = random.choice(range(9))
    if board[cell] != ".":
        return by_calling_itself(board)
    return cell


def die():
    return int(random.random() * 9)


def through_a_helper(board):
    cell = die()
    while board[cell] != ".":
        cell = die()
    return cell


def after_thinking(board):
    sum(range(5_000_000))
    return random.choice([cell for cell in range(9) if board[cell] == "."])


def move(board):
    return in_a_loop(board=board) if board.count(".") == 8 else board.index(".")
