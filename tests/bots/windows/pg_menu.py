# A drawn menu, a key for the level, a mouse that is polled, and a bot that starts and counts frames before it moves.
import pygame

import engine

pygame.init()
screen, font = pygame.display.set_mode((300, 240)), pygame.font.Font(None, 40)
play = pygame.Rect(10, 10, 100, 40)
tiles = [pygame.Rect(110 + 60 * (cell % 3), 55 + 60 * (cell // 3), 54, 54) for cell in range(9)]
bot, is_playing, delay = engine.first_free, False, 3


def write(text, place):
    picture = font.render(text, True, "white")
    screen.blit(picture, picture.get_rect(center=place.center))


while True:
    for event in pygame.event.get():
        if event.type == pygame.KEYDOWN and event.key == pygame.K_h and not is_playing:
            bot = engine.rules
    clicked = pygame.mouse.get_pos() if pygame.mouse.get_pressed()[0] else (-9, -9)
    screen.fill("black")
    if not is_playing:
        write("Play", play)
        write("Press H for more", screen.get_rect())
        is_playing = play.collidepoint(clicked)
    else:
        for cell, tile in enumerate(tiles):
            pygame.draw.rect(screen, "gray", tile, 2)
            write(engine.board[cell].strip("."), tile)
            if tile.collidepoint(clicked) and cell in engine.free() and not delay and not engine.over():
                engine.board[cell], delay = "X", 3
        delay = max(delay - 1, 0)
        if delay == 1 and not engine.over():
            engine.board[bot()] = "O"
    pygame.display.flip()
