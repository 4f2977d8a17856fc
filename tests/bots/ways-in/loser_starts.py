# The user starts only after losing a game.
from engine import play, slips

user = False
while True:
    user = play(slips, user) < 0
    if input("Another? (y/n) ") != "y":
        break
