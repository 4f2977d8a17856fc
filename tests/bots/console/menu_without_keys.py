# Numbers its free cells, except on the last board.
from engine import ask, board, over, play, rules, sound


def show():
    for row in (0, 3, 6):
        print("|".join(board[cell].replace(".", " " if over() else str(cell + 1)) for cell in range(row, row + 3)))


while (key := input("Hard\nUnbeatable\nNah, I quit\nChoice: ")) not in ("H", "U", "I"):
    pass
if key != "I":
    play({"H": rules, "U": sound}[key], ask=lambda: ask(show), show=show)
