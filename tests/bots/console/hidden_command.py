# Starts on a command that no screen shows.
from engine import ask, board, over, rules, show, weak

PLAYERS = {"ich": None, "klug": rules, "dumm": weak}
while True:
    words = input("> ").split()
    if len(words) == 3 and words[0] == "los" and set(words[1:]) <= set(PLAYERS):
        board[:] = "." * 9
        for turn in range(9):
            bot = PLAYERS[words[1 + turn % 2]]
            if over():
                break
            if not bot:
                ask()
            else:
                board[bot()] = "O"
        show()
    else:
        print("Wie bitte?")
