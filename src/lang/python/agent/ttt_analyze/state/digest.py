"""A digest of everything that some objects hold, and a quick way to see that none of it has changed since.

The digest is of a pickle that is never loaded. Objects are taken apart by their layout, and not by their own
`__getstate__`, which may leave things out.
"""

from __future__ import annotations

import _random
import gc
import io
import operator
import pickle
import sys
import types
from _blake2 import blake2b  # Unlike `hashlib` it loads no OpenSSL, which would slow each fork.
from collections.abc import Iterable
from itertools import chain
from typing import Any

from ttt_analyze.chance.fraction import OpenNumber
from ttt_analyze.chance.generators import SEEDED
from ttt_analyze.chance.numpy import numpy
from ttt_analyze.files import modules, scratch
from ttt_analyze.state.layout import CONTENTS, Layout, is_users, layout_of, slot_value, without_bookkeeping

TO_BYTES = operator.methodcaller("tobytes")


class Digest(pickle.Pickler):
    """`text` is None if something could not be seen into. The `dead` globals of `__main__` are left out."""

    def __init__(self, roots: object, dead: frozenset[str] = frozenset()) -> None:
        self.dead, stream = dead, io.BytesIO()
        super().__init__(stream, 4)
        # Objects whose changes the garbage collector sees, those that are bytes, and those that must be asked.
        self.holders: list[Any] = []
        self.buffers: list[Any] = []
        self.compiled: list[object] = []
        self.classes: list[type] = []
        self.text: str | None = None
        try:
            self.dump(roots)
        except Exception:
            return
        pickled = stream.getvalue()
        for folder in scratch:
            pickled = pickled.replace(folder, b"")
        self.text = blake2b(pickled, digest_size=16).hexdigest()

    def reducer_override(self, thing: Any) -> Any:
        """Called for all but the plain built-in values and containers."""
        return NotImplemented if thing is object else (object, (), self.take_apart(thing))

    def take_apart(self, thing: Any) -> object:
        kind = type(thing)
        if kind is types.FunctionType:
            return self.function(thing)
        if issubclass(kind, type):
            return self.a_class(thing)
        if issubclass(kind, types.ModuleType):
            return self.module(thing)
        if kind is OpenNumber:
            return float(thing)
        layout = layout_of(kind)
        if layout.is_inert or numpy.claim(thing):
            return kind.__name__
        self.holders.append(thing)
        attributes = object.__getattribute__(thing, "__dict__") if layout.has_dict else None
        slots = [slot_value(slot, thing) for slot in layout.slots]
        if layout.base in CONTENTS:
            return kind, attributes, slots, CONTENTS[layout.base](thing)
        if isinstance(thing, io.IOBase) and is_one_way(thing):
            return kind.__name__
        return kind, attributes, slots, self.compiled_contents(thing, layout)

    def function(self, function: types.FunctionType) -> object:
        self.holders.append(function)
        home = sys.modules.get(function.__globals__.get("__name__", ""))
        is_at_home = getattr(home, "__dict__", None) is function.__globals__
        scope = home if is_at_home else self.namespace(function.__globals__)
        parts = function.__defaults__, function.__kwdefaults__, vars(function), function.__closure__
        return code_digest(function.__code__), scope, parts

    def a_class(self, kind: type) -> object:
        if not is_users(kind):
            return kind.__module__, kind.__qualname__
        self.classes.append(kind)
        return kind.__qualname__, type(kind), kind.__bases__, without_bookkeeping(vars(kind))

    def module(self, module: types.ModuleType) -> object:
        is_imported = getattr(module, "__spec__", None) and module not in modules
        return module.__name__ if is_imported else self.namespace(vars(module))

    def namespace(self, names: dict[str, object]) -> object:
        self.holders.append(names)
        dead = self.dead if names.get("__name__") == "__main__" else ()
        return {name: value for name, value in without_bookkeeping(names).items() if name not in dead}

    def compiled_contents(self, thing: Any, layout: Layout) -> object:
        if layout.base is _random.Random and SEEDED not in vars(thing):
            return None
        if layout.package == "numpy" and hasattr(thing, "tobytes") and not thing.dtype.hasobject:
            self.buffers += [thing] if thing.shape else []
            self.compiled += [thing] if layout.base.__name__ == "ndarray" and not thing.shape else []
            return thing.dtype.str, thing.shape, thing.tobytes()
        self.compiled.append(thing)
        if layout.base is _random.Random:
            return _random.Random.getstate(thing)
        if layout.base.__name__ == "count" and layout.package == "itertools":
            return repr(thing)  # From Python 3.14 it has no reduction.
        reduction = thing.__reduce_ex__(4)
        if isinstance(reduction, str):
            return reduction
        return reduction[:3], [list(more or ()) for more in reduction[3:5]]

    def reached(self, *kinds: type) -> list[Any]:
        memo: Any = self.memo
        return [thing for _, thing in memo.copy().values() if type(thing) in kinds]


def is_one_way(file: io.IOBase) -> bool:
    """Whether nothing that the bot did to the file can come back to it."""
    return not hasattr(file, "getvalue") and (file.closed or not (file.readable() and file.seekable()))


code_digests: dict[int, tuple[types.CodeType, str | None]] = {}


def code_digest(code: types.CodeType) -> str | None:
    if id(code) not in code_digests:
        code_digests[id(code)] = code, Digest(code).text
    return code_digests[id(code)][1]


class Watch:
    """Tells, at the speed of compiled code, that what a digest covered is untouched."""

    def __init__(self, digest: Digest) -> None:
        class_dicts = gc.get_referents(*map(vars, digest.classes))
        self.holders = [*digest.holders, *class_dicts, *digest.reached(list, dict, set)]
        self.dicts = [holder for holder in self.holders if issubclass(type(holder), dict)]
        self.sized: list[Any] = [holder for holder in self.holders if type(holder) in (list, dict, set)]
        self.others = [holder for holder in digest.holders if type(holder) is not dict]
        self.bytearrays, self.buffers, self.compiled = digest.reached(bytearray), digest.buffers, digest.compiled
        self.held, self.measures = list(self.holdings()), self.measure()

    def holdings(self) -> Iterable[object]:
        # The collector passes over keys that are strings.
        return chain(gc.get_referents(*self.holders), chain.from_iterable(map(dict.keys, self.dicts)))

    def measure(self) -> object:
        contents = [*map(TO_BYTES, self.buffers), *map(bytes, self.bytearrays)]
        sizes = [*map(len, self.sized), *map(len, map(gc.get_referents, self.others))]
        return sizes, contents, self.compiled and Digest(self.compiled).text

    def is_untouched(self) -> bool:
        return self.measure() == self.measures and all(map(operator.is_, self.holdings(), self.held))
