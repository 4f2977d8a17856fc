import tkinter as tk

from search import is_first_best

board = ["-"] * 9


def best_move(board):
    if board.count("-") == 9:
        raise ValueError("the user always starts")
    me, you = ("X", "O") if board.count("X") == board.count("O") else ("O", "X")
    return is_first_best(board, me, you)


def on_click(cell):
    board[cell] = "X"
    answer(best_move(board))


def answer(cell):
    board[cell] = "O"
    tk.Label(text="".join(board)).pack()
