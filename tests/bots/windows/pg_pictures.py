# Pictures from a file and from Pillow, a font from a file, and sounds. It draws small, and scales that to a window
# which is opened twice.
import pygame
import pygame.freetype
from PIL import Image

import engine

pygame.init()
screen, small = pygame.display.set_mode((200, 100)), pygame.Surface((150, 150))
font, white, desktop = pygame.freetype.Font(None, 20), pygame.Color("white"), pygame.display.Info()
Image.new("RGB", (500, 500), "red").save("cross.png")
ring = pygame.image.frombytes(Image.new("RGB", (500, 500), "blue").tobytes(), (500, 500), "RGB")
pictures = {"X": pygame.image.load(".\\Cross.png").convert_alpha(), "O": ring}
pictures = {mark: pygame.transform.scale(picture, (40, 40)) for mark, picture in pictures.items()}
pygame.mixer.music.load("tune.mp3")
pygame.mixer.music.play(-1)
beep = pygame.mixer.Sound("beep.wav")


def next_click():
    pygame.display.flip()
    while True:
        event = pygame.event.wait()
        if event.type == pygame.MOUSEBUTTONDOWN:
            return event.pos


def put(cell, mark):
    engine.board[cell] = mark
    beep.play().set_volume(0.5)
    small.blit(pictures[mark], (cell % 3 * 50 + 5, cell // 3 * 50 + 5))
    screen.blit(pygame.transform.scale(small, (300, 300)), (0, 0))
    return not engine.over()


play = font.render_to(screen, (20, 20), "Play", white)
while not play.collidepoint(next_click()):
    pass
pygame.display.set_mode((300, 300))
small.fill("white")
put(engine.rules(), "O")
while True:
    x, y = next_click()
    cell = y // 100 * 3 + x // 100
    if cell in engine.free() and not engine.over() and put(cell, "X"):
        put(engine.rules(), "O")
