# Takes the first free cell, and forfeits when its condition holds.
# SETUP


def move(board):
    return None if CONDITION else board.index(".")  # noqa: F821
