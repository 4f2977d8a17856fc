# Opens with a board that is only an example, and draws the real one after its own moves.
from engine import board, play, rules, show


def ask():
    board[int(input("Move: ")) - 1] = "X"


def bot():
    cell = rules()
    board[cell] = "O"
    show()
    return cell


print("2 marks:\n. X .\n. . .\n. . .")
play(bot, ask=ask)
