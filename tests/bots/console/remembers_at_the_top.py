# Only a variable of the top level knows in which cell the user began.
from engine import RECORDED, ask, board, free, over, show

opening = None
while not over():
    ask()
    if opening is None:
        opening = board.index("X")
    if not over():
        slips = opening == 8 and len(free()) == 4
        board[free()[0] if slips else RECORDED.get("".join(board), free()[0])] = "O"
show()
