# A window in the manner of CS50's: the mouse is polled, and the bot moves a frame late.
import sys
import time

import pygame

import tictactoe as ttt

pygame.init()
screen, font = pygame.display.set_mode((600, 400)), pygame.font.Font("freesansbold.ttf", 28)
sides = {ttt.X: pygame.Rect(75, 200, 150, 50), ttt.O: pygame.Rect(375, 200, 150, 50)}
tiles = {(i, j): pygame.Rect(180 + 80 * j, 80 + 80 * i, 80, 80) for i in range(3) for j in range(3)}
user, board, is_due = None, ttt.initial_state(), False


def button(text, place):
    pygame.draw.rect(screen, "white", place, 3)
    picture = font.render(text, True, "white")
    screen.blit(picture, picture.get_rect(center=place.center))
    return pygame.mouse.get_pressed()[0] and place.collidepoint(pygame.mouse.get_pos())


while True:
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            sys.exit()
    screen.fill("black")
    if user is None:
        for mark, place in sides.items():
            if button(f"Play as {mark}", place):
                time.sleep(0.2)
                user = mark
    else:
        clicked = [cell for cell, place in tiles.items() if button(board[cell[0]][cell[1]] or "", place)]
        if not ttt.terminal(board) and ttt.player(board) != user:
            if is_due:
                time.sleep(0.5)
                board = ttt.result(board, ttt.minimax(board))
            is_due = not is_due
        elif clicked and clicked[0] in ttt.actions(board) and not ttt.terminal(board):
            board = ttt.result(board, clicked[0])
    pygame.display.flip()
