# The marks are labels with Pillow's pictures, which are put over a canvas. Their files are named as on Windows.
import os
import tkinter as tk
import winsound

from PIL import Image, ImageTk

import engine

SIZE = 100


def put(cell, mark):
    engine.board[cell] = mark
    winsound.PlaySound("click.wav", winsound.SND_ASYNC)
    tk.Label(root, image=pictures[mark]).place(x=cell % 3 * SIZE + 10, y=cell // 3 * SIZE + 10)
    return not engine.over()


def click(event):
    cell = event.y // SIZE * 3 + event.x // SIZE
    if cell in engine.free() and not engine.over() and put(cell, "X"):
        put(engine.rules(), "O")


root, pictures = tk.Tk(), {}
os.makedirs("art", exist_ok=True)
for mark, colour in ("X", "red"), ("O", "blue"):
    Image.new("RGB", (8, 8), colour).save(f"art/{mark}.png")
    pictures[mark] = ImageTk.PhotoImage(Image.open(f"Art\\{mark}.PNG").resize((80, 80)))
canvas = tk.Canvas(root, width=3 * SIZE, height=3 * SIZE)
canvas.pack()
canvas.bind("<Button-1>", click)
put(engine.rules(), "O")
root.mainloop()
