# A board in a corner of a canvas. The bot starts, and answers after a pause. A line and a banner end the game.
import tkinter as tk

import engine

LEFT, TOP, SIZE = 130, 20, 80


def middle(cell):
    return LEFT + SIZE * (cell % 3 + 0.5), TOP + SIZE * (cell // 3 + 0.5)


def put(cell, mark):
    engine.board[cell] = mark
    x, y = middle(cell)
    if mark == "O":
        canvas.create_oval(x - 30, y - 30, x + 30, y + 30)
    else:
        canvas.create_line(x - 30, y - 30, x + 30, y + 30)
        canvas.create_line(x - 30, y + 30, x + 30, y - 30)
    for line in engine.LINES:
        if all(engine.board[it] == mark for it in line):
            canvas.create_line(*middle(line[0]), *middle(line[2]), width=5)
            canvas.create_text(*middle(4), text="Three in a row")


def answer():
    put(engine.rules(), "O")


def click(event):
    column, row = (event.x - LEFT) // SIZE, (event.y - TOP) // SIZE
    is_users_turn = len(engine.free()) % 2 == 0
    if is_users_turn and 0 <= column < 3 and 0 <= row < 3 and 3 * row + column in engine.free() and not engine.over():
        put(3 * row + column, "X")
        if not engine.over():
            root.after(20, answer)


root = tk.Tk()
canvas = tk.Canvas(root, width=400, height=360)
canvas.pack()
for step in (SIZE, 2 * SIZE):
    canvas.create_line(LEFT + step, TOP, LEFT + step, TOP + 3 * SIZE)
    canvas.create_line(LEFT, TOP + step, LEFT + 3 * SIZE, TOP + step)
canvas.bind("<Button-1>", click)
answer()
root.mainloop()
