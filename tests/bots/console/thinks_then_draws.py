import random

from engine import free, play


def bot():
    if len(free()) < 8:
        return free()[0]
    print("Thinking", sum(range(2_000_000)))
    return random.choice(free())


play(bot)
