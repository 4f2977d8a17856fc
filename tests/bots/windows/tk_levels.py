# Buttons in rows of frames. The level is on an OptionMenu that starts at Easy, and a dialog asks who starts.
import tkinter as tk
from tkinter import messagebox, ttk

import engine


def put(cell, mark):
    engine.board[cell] = mark
    cells[cell].config(text=mark, state="disabled")
    if engine.over():
        messagebox.showinfo("The end", "That is all")
        root.destroy()
    return not engine.over()


def answer():
    put((engine.rules if level.get() == "Hard" else engine.first_free)(), "O")


def click(cell):
    if put(cell, "X"):
        answer()


def start():
    menu.pack_forget()
    game.pack()
    if not messagebox.askyesno("Order", "Do you want to start?"):
        answer()


root = tk.Tk()
menu, game, level = ttk.Frame(root), ttk.Frame(root), tk.StringVar(value="Easy")
tk.OptionMenu(menu, level, "Easy", "Hard").pack()
ttk.Button(menu, text="Start", command=start).pack()
rows = [tk.Frame(game) for _ in range(3)]
cells = [tk.Button(rows[cell // 3], width=4, command=lambda cell=cell: click(cell)) for cell in range(9)]
for widget in rows:
    widget.pack()
for widget in cells:
    widget.pack(side="left")
menu.pack()
root.mainloop()
