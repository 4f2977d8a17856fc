# The top of its range is the low end.
import random

from engine import play, sound, weak

while not 0 <= (slips := int(input("Blunders per hundred moves (0-100): "))) <= 100:
    pass
play(lambda own, other: (weak if slips and random.randrange(100) < slips else sound)(own, other))
