"""Where a frame can go from where it stands, by its bytecode: which variables are dead, and whether it is in a loop."""

from __future__ import annotations

import dis
import functools
from collections.abc import Callable, Iterator
from types import CodeType

STORES = {"STORE_FAST", "STORE_NAME", "STORE_FAST_STORE_FAST"}
# After any other instruction the next may run, for all we know.
NEVER_FALL_THROUGH = {
    *("RETURN_VALUE", "RETURN_CONST", "RAISE_VARARGS", "RERAISE"),
    *("JUMP_ABSOLUTE", "JUMP_FORWARD", "JUMP_BACKWARD", "JUMP_BACKWARD_NO_INTERRUPT"),
}
JUMPS = {*dis.hasjrel, *dis.hasjabs}


class Flow:
    """Instructions go by their index."""

    def __init__(self, code: CodeType) -> None:
        bytecode = dis.Bytecode(code)
        self.instructions = list(bytecode)
        self.index = {instruction.offset: index for index, instruction in enumerate(self.instructions)}
        # Each handler, and the offsets that it covers. Before Python 3.11 only the handlers can be told.
        self.handlers = [(range(it.start, it.end), it.target) for it in getattr(bytecode, "exception_entries", ())]
        setups = (it for it in self.instructions if it.opname.startswith("SETUP_") and it.opcode in JUMPS)
        self.handlers += [(range(len(code.co_code)), it.argval) for it in setups]
        # Python 3.8 comes back from a `finally` by no jump.
        self.is_known = all(it.opname != "CALL_FINALLY" for it in self.instructions)

    def at(self, offset: int) -> int:
        return self.index[max(start for start in self.index if start <= offset)]

    def successors(self, index: int) -> Iterator[int]:
        instruction = self.instructions[index]
        if instruction.opname not in NEVER_FALL_THROUGH and index + 1 < len(self.instructions):
            yield index + 1
        if instruction.opcode in JUMPS:
            yield self.index[instruction.argval]
        yield from (self.index[handler] for covered, handler in self.handlers if instruction.offset in covered)

    def reached(self, start: int, stops: Callable[[int], bool]) -> set[int]:
        found: set[int] = set()
        pending = [start]
        while pending:
            fresh = set(self.successors(pending.pop())) - found
            found |= fresh
            pending += [index for index in fresh if not stops(index)]
        return found

    def mentions(self, index: int, name: str) -> bool:
        value = self.instructions[index].argval
        return name in (value if type(value) is tuple else (value,))

    def is_dead(self, name: str, start: int) -> bool:
        """Whether each way on sets it before it is read, if it comes to it at all."""
        reached = self.reached(start, lambda index: self.mentions(index, name))
        return all(self.instructions[index].opname in STORES for index in reached if self.mentions(index, name))


flow_of = functools.lru_cache(maxsize=None)(Flow)


def names_inside(code: CodeType) -> set[str]:
    inner = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return {name for it in inner for name in (*it.co_names, *names_inside(it))}


def dead_variables(code: CodeType, offset: int) -> set[str]:
    """Its locals, or the globals of a module that no other code names."""
    flow = flow_of(code)
    if code.co_name == "<module>":
        own = {it.argval for it in flow.instructions if it.opname == "STORE_NAME"} - names_inside(code)
    else:
        own = set(code.co_varnames) - set(code.co_cellvars)
    return {name for name in own if flow.is_known and flow.is_dead(name, flow.at(offset))}


@functools.lru_cache(maxsize=None)
def is_in_a_loop(code: CodeType, offset: int) -> bool:
    flow = flow_of(code)
    return flow.at(offset) in flow.reached(flow.at(offset), lambda _: False)
