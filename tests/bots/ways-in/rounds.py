# Goes straight on to a second round, which the robot starts.
from engine import play, sound

play(sound)
print("Round two")
play(lambda own, other: min(set(range(9)) - own - other), user=False)
