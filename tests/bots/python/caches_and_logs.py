import dataclasses, enum, functools, logging, re

from recorded import good

log, pattern, calls = logging.getLogger("bot"), re.compile("[XO]"), 0
Side = enum.Enum("Side", "X O")


@dataclasses.dataclass
class Choice:
    index: int


@functools.lru_cache(None)
def options(board):
    return list(good(board))


def move(board):
    global calls
    calls += 1
    log.warning("thinking")
    return Choice(options(board)[0])
