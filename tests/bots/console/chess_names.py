from engine import board, play, rules


def show():
    print([{"X": 1, "O": 2, ".": 0}[mark] for mark in board])


def ask():
    show()
    input("[Enter]")
    name = input("> ")
    board[3 * (3 - int(name[1])) + "abc".index(name[0])] = "X"


play(rules, ask=ask, show=show)
