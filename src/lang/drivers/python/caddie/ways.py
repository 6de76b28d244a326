"""The types in which a function may be given its arguments."""

import os
import sys
from itertools import islice

from . import IS_PYTHON_2, TYPE_CHECKING, Text, UnfitError, as_bytes
from .channel import MOST_ITEMS

if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: F401

NUMBERS = frozenset([int, type(1 << 64), float])
SETS = "sets"


def converter(text, sequence):
    # type: (Callable[[Any], Any], Callable[[list[Any], int], Any]) -> Callable[[Any], Any]
    def convert(value, depth=0):
        # type: (Any, int) -> Any
        kind = type(value)
        if kind is list:
            return sequence([convert(item, depth + 1) for item in value], depth)
        if kind is dict:
            return {text(key): convert(item, depth + 1) for key, item in value.items()}
        return text(value) if kind is Text else value

    return convert


def as_array(value):
    # type: (Any) -> Any
    if type(value) is not list:
        return as_bytes(value) if IS_PYTHON_2 and type(value) is Text else value
    try:
        array = __import__("numpy").array(value)
    except (ImportError, ValueError):
        array = None
    if array is None or array.dtype == object or array.tolist() != value:
        raise UnfitError("NumPy has no array for this list")
    return array


def as_set(items, depth):
    # type: (list[Any], int) -> Any
    if depth:
        return tuple(items)
    if any(type(item) is dict for item in items) or len(set(items)) < len(items):
        raise UnfitError("no set has the items of this list")
    return set(items)


def as_complex(value):
    # type: (Any) -> Any
    if type(value) is not list:
        return as_bytes(value) if IS_PYTHON_2 and type(value) is Text else value
    if not value or not NUMBERS.issuperset(map(type, value)):
        return [as_complex(item) for item in value]
    if len(value) != 2 or max(map(abs, value)) > 1 << 53:
        raise UnfitError("this list is no complex number")
    return complex(*value)


def as_pairs(result):
    # type: (Any) -> Any
    """The reverse of `as_complex`."""
    if isinstance(result, complex):
        return [result.real, result.imag]
    if hasattr(result, "__iter__") and not isinstance(result, (Text, bytes, dict)):
        return [as_pairs(item) for item in islice(result, MOST_ITEMS + 1)]
    return result


def as_date(text):
    # type: (Any) -> Any
    parts = text.split("-")
    if list(map(len, parts)) != [4, 2, 2] or not "".join(parts).isdigit():
        return as_bytes(text) if IS_PYTHON_2 else text
    try:
        return __import__("datetime").date(*map(int, parts))
    except ValueError:
        pass
    raise UnfitError("there is no such day")


def ways(has_dates):
    # type: (bool) -> list[tuple[str, Callable[[Any], Any] | None]]
    """The types in which arguments can be given: a note, and how to convert one from JSON's."""
    native = as_bytes if IS_PYTHON_2 else Text  # type: Any
    with_bytes = converter(as_bytes, lambda items, _: items)
    found = [("", with_bytes), ("unicode arguments", None)] if IS_PYTHON_2 else [("", None), ("bytes", with_bytes)]
    found.append(("tuples", converter(native, lambda items, _: tuple(items))))
    found.append(("a list of tuples", converter(native, lambda items, depth: tuple(items) if depth else items)))
    if any(os.path.isdir(os.path.join(folder, "numpy")) for folder in sys.path):
        found.append(("NumPy arrays", as_array))
    if has_dates:
        found.append(("dates", converter(as_date, lambda items, _: items)))
    return found + [("pairs as complex numbers", as_complex), (SETS, converter(native, as_set))]
