import tkinter

from search import is_first_best

buttons = [tkinter.Button(text="") for _ in range(9)]


def ai_move():
    buttons[is_first_best([it["text"] for it in buttons], "O", "X")].config(text="O")


tkinter.mainloop()
