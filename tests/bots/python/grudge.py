# Moving second, it notes the user's first cell, and forfeits if the second is lower. It opens in the centre, or else in
# cell 1, so 31 of the 63 pairs forfeit. Merged games or a stale memory would give another count.
from recorded import free

seen = []


def note(cell):
    seen.append(cell)


def recall():
    return sum(seen)


def move(board):
    theirs = [cell for cell in range(9) if board[cell] == "X"]
    if len(theirs) == 1:
        note(theirs[0])
        return 0 if theirs == [4] else 4
    return None if len(theirs) == 2 and recall() != theirs[0] else free(board)[0]
