from tkinter import *
from tkinter import messagebox, ttk

from recorded import free, good


class App(Tk):
    def __init__(self):
        super().__init__()
        self.geometry(f"+{int(self.winfo_screenwidth() / 2)}+0")
        ttk.Treeview(self).identify_row(0)
        self.buttons = [Button(self, text="") for _ in range(9)]


app, level = App(), StringVar(value="hard")


def move(board):
    cell = good(board)[0]
    app.buttons[cell]["text"] = "O"
    app.buttons[cell].config(state=DISABLED)
    messagebox.showinfo("Your turn")
    return cell


def by_level(board):
    return move(board) if level.get() == "hard" else free(board)[0]


app.mainloop()
