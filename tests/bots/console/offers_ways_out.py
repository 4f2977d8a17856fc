import sys

from engine import board, free, play, rules, show


def ask():
    show()
    names = {f"{cell // 3 + 1},{cell % 3 + 1}": cell for cell in free()}
    while (typed := input("Row,column, 'h' for help or 'q' to stop: ")) not in names:
        if typed == "q":
            sys.exit()
        print("As in 1,2." if typed == "h" else "No such cell.")
    board[names[typed]] = "X"


while input("1) Play\n2) Records\n> ") != "1":
    while input("There are none. Go back? (y/n) ") != "y":
        pass
play(rules, user=False, ask=ask)
