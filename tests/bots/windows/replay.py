# Plays a game of `tk_drawn.py` in the real Tk, by events from its canvas's corner, and prints the moves of both sides.
import runpy
import sys
import time
import tkinter

import engine


def note_moves():
    moves.extend(cell + 1 for cell in range(9) if cell not in engine.free() and cell + 1 not in moves)


def play(root):
    (canvas,) = root.winfo_children()
    for number in sys.argv[1:]:
        while len(engine.free()) % 2:
            time.sleep(0.01)
            root.update()
        note_moves()
        row, column = divmod(int(number) - 1, 3)
        root.update()
        canvas.event_generate("<Button-1>", x=170 + 80 * column, y=60 + 80 * row)
        note_moves()


moves = []
tkinter.Tk.mainloop = play
runpy.run_path("tk_drawn.py")
print(*moves)
