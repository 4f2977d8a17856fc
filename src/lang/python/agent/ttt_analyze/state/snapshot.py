"""Putting plain Python objects back as they were, which is several times cheaper than a fork."""

from __future__ import annotations

import collections
import contextlib
import operator
from types import CellType
from typing import Any

from ttt_analyze.state.digest import Digest
from ttt_analyze.state.layout import layout_of, slot_value, without_bookkeeping

# A set that is filled again may lie in another order. The others keep an order of their own.
UNRESTORABLE = (set, collections.OrderedDict, collections.deque)


def can_restore(digest: Digest) -> bool:
    if digest.text is None or digest.compiled or digest.buffers or digest.reached(set, bytearray):
        return False
    return not any(issubclass(type(holder), UNRESTORABLE) for holder in digest.holders)


class Snapshot:
    """A shallow copy of each changeable object that a digest reached. Whatever is made later hangs from one of them."""

    def __init__(self, digest: Digest) -> None:
        self.classes = [(kind, without_bookkeeping(vars(kind))) for kind in digest.classes]
        self.dicts: list[tuple[Any, dict[object, object]]] = []
        self.lists: list[tuple[Any, list[object]]] = []
        self.slots: list[tuple[Any, object, tuple[object, ...]]] = []
        for thing in [*digest.holders, *digest.reached(list, dict)]:
            kind = type(thing)
            if issubclass(kind, dict):
                self.dicts.append((thing, dict(dict.items(thing))))
            elif issubclass(kind, list):
                self.lists.append((thing, list.copy(thing)))
            slots = [vars(CellType)["cell_contents"]] if kind is CellType else layout_of(kind).slots
            self.slots += [(slot, thing, slot_value(slot, thing)) for slot in slots]

    def restore(self) -> None:
        # Classes go first, and through `setattr`, or the interpreter would not drop what it has cached about them.
        for kind, attributes in self.classes:
            restore_class(kind, attributes)
        for mapping, entries in self.dicts:
            restore_dict(mapping, entries)
        for sequence, items in self.lists:
            list.__setitem__(sequence, slice(None), items)
        for slot, thing, value in self.slots:
            if value:
                slot.__set__(thing, *value)
            else:
                with contextlib.suppress(AttributeError):
                    slot.__delete__(thing)


def restore_class(kind: type, attributes: dict[str, object]) -> None:
    for name in without_bookkeeping(vars(kind)).keys() - attributes.keys():
        type.__delattr__(kind, name)
    for name, value in attributes.items():
        if name not in vars(kind) or vars(kind)[name] is not value:
            type.__setattr__(kind, name, value)


def restore_dict(mapping: dict[object, object], entries: dict[object, object]) -> None:
    """Keeps the keys where it can, since code that reads a module's globals is specialised to them."""
    if dict.__len__(mapping) != len(entries) or not all(map(operator.is_, dict.keys(mapping), entries)):
        dict.clear(mapping)
    dict.update(mapping, entries)
