from engine import board, play, rules, show

NAMES = "nw n ne w c e sw s se".split()


def ask():
    show()
    board[NAMES.index(input("Where? " + ", ".join(NAMES) + ": "))] = "X"


play(rules, ask=ask)
