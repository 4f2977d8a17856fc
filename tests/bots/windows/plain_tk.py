# Nine buttons, and a bot that answers at once.
import tkinter as tk

import engine


def put(cell, mark):
    engine.board[cell] = mark
    buttons[cell].config(text=mark)


def answer():
    put(engine.rules(), "O")


def click(cell):
    if cell in engine.free() and not engine.over():
        put(cell, "X")
        if not engine.over():
            answer()


root = tk.Tk()
buttons = [tk.Button(root, width=4, command=lambda cell=cell: click(cell)) for cell in range(9)]
for cell, button in enumerate(buttons):
    button.grid(row=cell // 3, column=cell % 3)
root.mainloop()
