from engine import board, free, play, rules, show

NAMES = "nw n ne w c e sw s se".split()


def ask():
    show()
    board[NAMES.index(input(", ".join(NAMES[cell] for cell in free()) + ": "))] = "X"


play(rules, input("1) toi 2) moi ") == "2", ask)
