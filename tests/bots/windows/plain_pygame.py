# A board that is drawn anew for each frame, and a bot that answers at once.
import pygame

import engine

SIZE = 200


def draw(mark, place):
    if mark == "O":
        pygame.draw.circle(screen, "blue", place.center, 70, 10)
    elif mark == "X":
        pygame.draw.line(screen, "red", place.topleft, place.bottomright, 10)
        pygame.draw.line(screen, "red", place.topright, place.bottomleft, 10)


def answer():
    engine.board[engine.rules()] = "O"


def click(cell):
    if cell in engine.free() and not engine.over():
        engine.board[cell] = "X"
        if not engine.over():
            answer()


pygame.init()
screen, clock = pygame.display.set_mode((3 * SIZE, 3 * SIZE)), pygame.time.Clock()
while True:
    for event in pygame.event.get():
        if event.type == pygame.MOUSEBUTTONDOWN:
            click(event.pos[1] // SIZE * 3 + event.pos[0] // SIZE)
    screen.fill("white")
    for step in (SIZE, 2 * SIZE):
        pygame.draw.line(screen, "black", (step, 0), (step, 3 * SIZE), 5)
        pygame.draw.line(screen, "black", (0, step), (3 * SIZE, step), 5)
    for cell, mark in enumerate(engine.board):
        draw(mark, pygame.Rect(cell % 3 * SIZE + 30, cell // 3 * SIZE + 30, 140, 140))
    pygame.display.flip()
    clock.tick(60)
