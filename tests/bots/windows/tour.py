# Prints what a game can read back from Tk. Given the folder of our agent, it does so with our model of Tk.
import sys
import types

if sys.argv[1:]:
    sys.path.insert(0, sys.argv[1])
    from ttt_analyze.window.tkinter import display

    display.install(types.SimpleNamespace(take_frame=lambda: None))

import tkinter as tk
from tkinter import font, ttk


def show(*values):
    print(*map(repr, values))


def note(name):
    return lambda *_: print(name)


def fails(action):
    try:
        action()
    except tk.TclError:
        return True
    return False


root = tk.Tk()
frame = tk.Frame(root)
frame.pack()

button = tk.Button(frame, text="X", bg="red", command=note("command"), font=font.Font(size=9))
button.grid(row=1, column=2)
show(button["text"], button.cget("background"), button["state"], button["image"], button.winfo_class())
show(button.grid_info()["row"], button.grid_info()["column"], frame.grid_size(), frame.grid_slaves(1, 2) == [button])
button.invoke()
button["state"] = tk.DISABLED
button.invoke()
below = tk.Label(frame)
below.grid()
show(below.grid_info()["row"], below["text"], below["bg"], fails(tk.Label(frame).pack), len(frame.winfo_children()))
below.destroy()
show(below.winfo_exists(), fails(lambda: below.config(text="O")), fails(lambda: tk.Label(frame, image="none")))

word, number, flag = tk.StringVar(value="a b"), tk.IntVar(), tk.BooleanVar()
trace = word.trace_add("write", note("trace"))
label, entry = tk.Label(root, textvariable=word), tk.Entry(root, textvariable=word)
entry.insert(0, "c")
entry.delete(2, tk.END)
word.trace_remove("write", trace)
word.set(word.get() + "!")
show(label["text"], entry.get())
tk.Radiobutton(root, variable=number, value=3).invoke()
tk.Checkbutton(root, variable=flag).invoke()
show(number.get(), flag.get())

options = tk.OptionMenu(root, word, "Easy", "Very hard", command=show)
options["menu"].invoke(1)
menu = tk.Menu(root)
menu.add_command(label="New", command=note("new"))
menu.add_radiobutton(label="Two", variable=number, value=2)
menu.invoke(1)
menu.invoke("Two")
show(word.get(), number.get(), menu.index("end"), menu.entrycget(1, "label"))
box, spin, scale = ttk.Combobox(root, values=["A b", "C"]), tk.Spinbox(root, from_=2, to=4), tk.Scale(root, from_=1, to=9)
show(box.get(), box.current(), box.current(0), box.get(), spin.get(), scale.get(), scale.set(20), scale.get())
themed = ttk.Button(root, text="T")
themed.state(["disabled"])
show(themed.instate(["disabled"]), themed.instate(["!disabled"]), themed["text"], themed.winfo_class())

canvas = tk.Canvas(root, width=300, height=200, highlightthickness=0)
canvas.pack()
tile = canvas.create_rectangle(0, 0, 100, 100, fill="white", tags=("tile", "first"))
ring = canvas.create_rectangle((100, 0), (200, 100), tags="tile")
text = canvas.create_text(50, 50, text="O")
canvas.move("first", 5, 0)
show(canvas.coords(tile), canvas.gettags(tile), canvas.find_withtag("tile"), canvas.type(text))
show(canvas.itemcget(text, "text"), canvas.itemcget(ring, "fill"), canvas.find_closest(20, 20), canvas.find_closest(50, 50))
show(canvas.find_overlapping(150, 50, 150, 50), canvas.find_overlapping(20, 20, 20, 20), canvas.find_enclosed(99, -9, 250, 150))
canvas.tag_raise(tile)
canvas.delete(ring)
show(canvas.find_all(), canvas.coords(ring))
root.update()
show(canvas.winfo_width(), canvas.winfo_height(), canvas.canvasx(7), int(canvas["width"]))

canvas.bind("<1>", lambda event: show(event.x, event.y, event.widget is canvas))
canvas.bind("<Button-1>", note("added"), add="+")
root.bind("<Button>", note("window"))
canvas.event_generate("<ButtonPress-1>", x=3, y=4)
canvas.bind("<1>", lambda _: "break")
canvas.event_generate("<ButtonPress-1>")

root.bind_class("Extra", "<1>", note("extra"))
canvas.bindtags(("Extra", *canvas.bindtags()))
canvas.event_generate("<ButtonPress-1>")
show(canvas.bindtags()[::2], canvas.itemcget(text, "font"), button["compound"], fails(lambda: button["orient"]))

book, table = ttk.Notebook(root), ttk.Treeview(root, columns=["score"])
pages = [tk.Frame(book), tk.Frame(book)]
book.add(pages[0], text="One")
book.add(pages[1], text="Two")
show(book.index("current"), book.select(1), book.tab(book.select(), "text"), book.index("end"), book.index(pages[0]))
table.heading("score", text="Score")
table.delete(table.insert("", "end", values=[1]))
show(table.insert("", "end"), table.insert("", 0, iid="top"), table.get_children())

root.after_cancel(root.after(0, note("cancelled")))
root.after(0, show, 1, 2)
root.update()
other = tk.Toplevel(root)
other.withdraw()
show(other.state(), tk.Label(other).winfo_toplevel() is other, root.grid())
picture = tk.PhotoImage(width=8, height=6)
show(picture.width(), picture.zoom(2).height(), picture.subsample(2, 2).width(), root.title("Tour"), root.title())
