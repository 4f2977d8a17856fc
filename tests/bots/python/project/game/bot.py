from rules.pick import first


def move(board):
    return first([cell for cell, mark in enumerate(board) if mark == "."])
