# Replies even when the user's move has ended the game.
from engine import ask, board, over, rules, show

while not over():
    ask()
    board[rules()] = "O"
    show()
