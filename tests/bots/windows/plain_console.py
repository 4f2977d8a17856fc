# The yardstick for `plain_tk.py` and `plain_pygame.py`, which have the same bot.
import engine

while not engine.over():
    for row in range(3):
        print(" | ".join(engine.board[3 * row : 3 * row + 3]))
    cell = int(input("Your move (1-9): ")) - 1
    if cell in engine.free():
        engine.board[cell] = "X"
        if not engine.over():
            engine.board[engine.rules()] = "O"
for row in range(3):
    print(" | ".join(engine.board[3 * row : 3 * row + 3]))
