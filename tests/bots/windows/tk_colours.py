# Labels whose marks are only colours, on a page that is raised over one which asks for a word.
import tkinter as tk

import engine


def put(cell, mark):
    engine.board[cell] = mark
    cells[cell]["bg"] = "red" if mark == "X" else "blue"


def click(cell):
    if cell in engine.free() and not engine.over():
        put(cell, "X")
        if not engine.over():
            put(engine.rules(), "O")


def start():
    if word.get() == "me":
        game.tkraise()
        put(engine.rules(), "O")


root = tk.Tk()
game, menu = tk.Frame(root), tk.Frame(root)
for page in (game, menu):
    page.grid(row=0, column=0, sticky="nsew")
tk.Label(menu, text="Who starts? (you/me)").pack()
word = tk.Entry(menu)
word.pack()
tk.Button(menu, text="Go", command=start).pack()
cells = [tk.Label(game, width=6, height=3, bg="white") for _ in range(9)]
for cell, label in enumerate(cells):
    label.place(x=60 * (cell % 3), y=60 * (cell // 3), width=56, height=56)
    label.bind("<1>", lambda _, cell=cell: click(cell))
root.mainloop()
