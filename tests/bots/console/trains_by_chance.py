import random
import time

from engine import free, play

while time.process_time() < 1.2:
    random.random()
play(lambda: free()[0], user=False)
