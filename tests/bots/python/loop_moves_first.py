# Forfeits if the move that its game loop asks for is counted.
from recorded import good

turns = 0


def move(board):
    global turns
    turns += 1
    return good(board)[0] if turns == (9 - board.count(".")) // 2 + 1 else None


while True:
    print(move("........."))
    input("Your move? ")
