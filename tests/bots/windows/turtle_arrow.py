# The bot starts, and the turtle stays on the latest mark.
import turtle

import engine


def stroke(*points):
    turtle.penup()
    for point in points:
        turtle.goto(point)
        turtle.pendown()


def put(cell, mark):
    engine.board[cell] = mark
    x, y = 100 * (cell % 3 - 1), 100 * (1 - cell // 3)
    if mark == "O":
        stroke((x, y - 30))
        turtle.circle(30)
    else:
        stroke((x - 30, y - 30), (x + 30, y + 30), (x, y), (x - 30, y + 30), (x + 30, y - 30))


def click(x, y):
    cell = 3 * int((150 - y) // 100) + int((150 + x) // 100)
    if cell in engine.free() and not engine.over():
        put(cell, "X")
        if not engine.over():
            put(engine.rules(), "O")


for at in (-50, 50):
    stroke((at, -150), (at, 150))
    stroke((-150, at), (150, at))
put(engine.rules(), "O")
turtle.onscreenclick(click)
turtle.done()
