from engine import board, free, play, rules, show


def ask():
    show()
    names = {"mark " + "abc"[cell // 3] + str(cell % 3 + 1): cell for cell in free()}
    while (typed := input("> ")) not in names:
        print(f"I do not know {typed}.")
    board[names[typed]] = "X"


play(rules, user=False, ask=ask)
