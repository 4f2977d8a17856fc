# `good` gives the recorded moves of a bot that never loses.
import csv

MOVES = {
    row["board"]: [int(cell) - 1 for cell in row["moves"].split()] for row in csv.DictReader(open("slow-to-win.csv"))
}


def free(board):
    return [cell for cell in range(len(board)) if board[cell] == "."]


def good(board):
    return MOVES.get(board, free(board))
