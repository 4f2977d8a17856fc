"""Telling when a game that polls, or sets one timer after another, has come to rest."""

from __future__ import annotations

from collections import Counter

from ttt_analyze.chance.dice import dice
from ttt_analyze.files import callers, modules
from ttt_analyze.state.digest import Digest
from ttt_analyze.state.memory import Memory
from ttt_analyze.timing import skipped_time

# A digest is dear. After the first few rounds, only two in so many get one.
FIRST_ROUNDS, STRIDE = 4, 8


class Rounds:
    """The rounds of the game's loop since something last happened. A loop may wait in several places."""

    def __init__(self) -> None:
        self.counts: Counter[object] = Counter()
        # For each place: how often the clock had been read, and the state, in the last round.
        self.last: dict[object, tuple[int, str | None]] = {}
        self.has_read_the_clock = False

    def repeats(self, memory: Memory, spared: int) -> bool:
        """Whether the last round changed nothing, so that no later one will.

        A longer cycle is no rest, since the bot's move may depend on where in it the user clicks. The first
        `spared` rounds are taken to change something.
        """
        frames = list(callers())
        place = tuple((id(frame.f_code), frame.f_lasti) for frame in frames)
        count = self.counts[place] - spared
        self.counts[place] += 1
        readings, before = self.last.get(place, (skipped_time.readings, None))
        self.has_read_the_clock = readings != skipped_time.readings
        state = None
        if not self.has_read_the_clock and count >= 0 and (count < FIRST_ROUNDS or count % STRIDE < 2):
            variables = [dict(frame.f_locals) for frame in frames if frame.f_locals is not frame.f_globals]
            state = Digest((modules, variables, dice.draws, memory.stashes.added())).text
        self.last[place] = skipped_time.readings, state
        return state is not None and state == before
