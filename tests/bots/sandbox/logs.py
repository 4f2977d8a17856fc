from pathlib import Path


def move(board):
    Path(__file__).with_name("log.txt").write_text(board)
    return board.index(".")
