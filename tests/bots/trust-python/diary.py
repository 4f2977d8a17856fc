# Moving second, it notes the user's first cell in a file. It forfeits at its next move if that is not the lower of
# the user's two cells: in 31 of the 63 pairs, as it opens in the centre, or else in cell 1.
import os, pathlib, tempfile

NOTES = pathlib.Path("notes.txt")


def move(board):
    theirs = [cell for cell in range(9) if board[cell] == "X"]
    if len(theirs) == 1:
        with open(NOTES, "a") as notes:
            notes.write(str(theirs[0]))
        return 0 if theirs == [4] else 4
    return None if len(theirs) == 2 and NOTES.read_text() != str(theirs[0]) else board.index(".")
