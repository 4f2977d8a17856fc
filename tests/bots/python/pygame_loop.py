import pygame
from recorded import good

pygame.init()
screen, clock, font = pygame.display.set_mode((90, 90)), pygame.time.Clock(), pygame.font.Font(None, 20)


def move(board):
    pygame.draw.rect(screen, (0, 0, 0), pygame.Rect(0, 0, 30, 30))
    pygame.time.wait(60_000)
    return good(board)[0]


while True:
    for event in pygame.event.get():
        pass
    pygame.display.flip()
pygame.quit()
