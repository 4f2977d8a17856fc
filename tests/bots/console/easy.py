from engine import play, weak

play(weak)
