# customtkinter. The level is on a menu that starts at Easy, and a radio button says who starts.
import customtkinter as ctk

import engine


def put(cell, mark):
    engine.board[cell] = mark
    cells[cell].configure(text=mark, state="disabled")
    return not engine.over()


def answer():
    put((engine.rules if level.get() == "Hard" else engine.first_free)(), "O")


def click(cell):
    if not engine.over() and put(cell, "X"):
        root.after(300, answer)


def start():
    menu.pack_forget()
    game.pack()
    if starter.get() == "Computer":
        answer()


root = ctk.CTk()
menu, game, starter = ctk.CTkFrame(root), ctk.CTkFrame(root), ctk.StringVar(value="Me")
level = ctk.CTkOptionMenu(menu, values=["Easy", "Hard"])
level.pack()
for name in ("Me", "Computer"):
    ctk.CTkRadioButton(menu, text=name, variable=starter, value=name).pack()
ctk.CTkButton(menu, text="Start", command=start).pack()
cells = [ctk.CTkButton(game, text="", width=80, height=80, command=lambda cell=cell: click(cell)) for cell in range(9)]
for cell, button in enumerate(cells):
    button.grid(row=cell // 3, column=cell % 3, padx=4, pady=4)
menu.pack()
root.mainloop()
