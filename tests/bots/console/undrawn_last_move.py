from engine import ask, board, over, rules

while True:
    board[:] = "." * 9
    while not over():
        ask()
        if not over():
            board[rules()] = "O"
    if input("Again? (y/n) ") != "y":
        break
