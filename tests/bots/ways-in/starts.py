# Has two ways to let the robot start, and loses after one of them.
from engine import play, rules, sound

start = input("1) I start\n2) You start on an edge\n3) You start in the middle\n> ")
if start == "2":
    play(lambda own, other: (0 if (own, other) == ({1}, {7}) else rules(own, other)) if own else 1, user=False)
elif start in ("1", "3"):
    play(sound, user=start == "1")
