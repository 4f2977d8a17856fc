"""How objects are stored, and so how to take them apart."""

from __future__ import annotations

import collections
import functools
import gc
import re
import sys
import types
import weakref
from collections.abc import Callable
from itertools import chain
from typing import Any

from ttt_analyze.files import modules
from ttt_analyze.patches import Replacement

HEAP_TYPE, IMMUTABLE_TYPE = 1 << 9, 1 << 8

# What the interpreter keeps in a module or a class for itself.
BOOKKEEPING = {
    *("__builtins__", "__loader__", "__spec__", "__warningregistry__", "__dict__", "__weakref__", "__slotnames__"),
    *("__annotations__", "__annotations_cache__", "__annotate_func__", "__dataclass_fields__", "_abc_impl"),
}

# Objects of these packages and types hold nothing that a bot would decide by.
INERT_PACKAGES = {"logging", "typing", "__future__", "colorama", "rich"}
INERT_TYPES = {
    *("lock", "RLock", "getset_descriptor", "member_descriptor", "_tuplegetter", "GenericAlias", "UnionType"),
    *("Surface", "Font", "Clock", "Sound", "Channel", "ellipsis", "NotImplementedType", "_Environ"),
}


# What an instance of each compiled type holds. Whenever that changes, so does what the garbage collector sees of it.
CONTENTS: dict[type, Callable[[Any], object]] = {
    object: lambda _: None,
    types.SimpleNamespace: lambda _: None,
    int: int.__int__,
    float: float.hex,
    str: lambda text: str.encode(text, errors="surrogatepass"),
    dict: lambda mapping: list(dict.items(mapping)),
    collections.OrderedDict: lambda mapping: list(collections.OrderedDict.items(mapping)),
    collections.defaultdict: lambda mapping: (mapping.default_factory, list(dict.items(mapping))),
    collections.deque: lambda queue: (queue.maxlen, list(collections.deque.__iter__(queue))),
    list: list.copy,
    tuple: lambda row: list(tuple.__iter__(row)),
    set: lambda members: list(set.__iter__(members)),
    frozenset: lambda members: list(frozenset.__iter__(members)),
    functools.partial: lambda call: (call.func, call.args, call.keywords),
    re.Pattern: lambda pattern: (pattern.pattern, pattern.flags),
    weakref.ref: weakref.ref.__call__,
    types.MethodType: lambda method: (method.__func__, method.__self__),
    types.BuiltinFunctionType: lambda function: (function.__qualname__, function.__self__),
    types.CodeType: lambda code: (code.co_name, code.co_firstlineno, code.co_code, code.co_consts, code.co_names),
    type(functools.lru_cache(len)): lambda _: None,
    **dict.fromkeys((types.CellType, types.MappingProxyType, property, staticmethod, classmethod), gc.get_referents),
    **dict.fromkeys((type({}.keys()), type({}.values()), type({}.items())), gc.get_referents),
}


def is_compiled(kind: type) -> bool:
    if kind.__flags__ & (HEAP_TYPE | IMMUTABLE_TYPE) != HEAP_TYPE:
        return True
    compiled_methods = (types.MethodDescriptorType, types.WrapperDescriptorType)
    own = any(isinstance(it, compiled_methods) and it.__objclass__ is kind for it in vars(kind).values())
    return own or getattr(vars(kind).get("__new__"), "__self__", None) is kind


class Layout:
    """How the instances of a class are stored."""

    def __init__(self, kind: type) -> None:
        self.base = next(filter(is_compiled, kind.__mro__))
        written = [ancestor for ancestor in kind.__mro__ if not is_compiled(ancestor)]
        members = chain.from_iterable(vars(ancestor).values() for ancestor in written)
        self.slots = [member for member in members if isinstance(member, types.MemberDescriptorType)]
        self.has_dict = kind.__dictoffset__ != 0
        self.package = str(kind.__module__).partition(".")[0]
        is_inert = self.package in INERT_PACKAGES or kind.__name__ in INERT_TYPES
        self.is_inert = kind is Replacement or (is_inert and not is_users(kind))


layout_of: Callable[[type], Layout] = functools.lru_cache(maxsize=None)(Layout)


def is_users(kind: type) -> bool:
    home = sys.modules.get(kind.__module__)
    return home in modules or (home is None and not is_compiled(kind))


def slot_value(slot: Any, thing: object) -> tuple[object, ...]:
    try:
        return (slot.__get__(thing),)
    except (AttributeError, ValueError):
        return ()


def without_bookkeeping(namespace: Any) -> dict[str, object]:
    return {name: value for name, value in namespace.items() if name not in BOOKKEEPING}
