from engine import ask, play, show

play(lambda: int(input("Other player: ")) - 1, ask=lambda: (ask(), show()))
