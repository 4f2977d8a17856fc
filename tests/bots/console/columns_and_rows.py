from engine import board, free, play, rules


def ask():
    for row in (0, 3, 6):
        print("|".join(f" {mark} ".replace(".", " ") for mark in board[row : row + 3]), "   you: X")
    while (cell := int(input("Spalte: ")) + 3 * int(input("Zeile: "))) not in free():
        pass
    board[cell] = "X"


play(rules, ask=ask)
