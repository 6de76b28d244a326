"""Requests and records, and results as JSON text."""

import io
import os
import sys
from itertools import islice

from . import IS_PYTHON_2, PATH, TYPE_CHECKING, Text

try:
    from _json import encode_basestring_ascii as quoted
    from _json import make_scanner
except ImportError:
    from json.encoder import encode_basestring_ascii as quoted
    from json.scanner import make_scanner

if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: F401

MOST_ITEMS = 1000000
MOST_DEPTH = 100
MOST_SHOWN = 300
MARK = os.environ.pop("CADDIE_MARK", "")
write = os.write
STDOUT = sys.stdout  # type: Any


def map_or_fraction(entries):
    # type: (dict[str, Any]) -> Any
    top, _, bottom = ("%s" % (entries.get("$"),)).partition("/")
    is_fraction = len(entries) == 1 and top.lstrip("-").isdigit() and bottom.isdigit()
    return __import__("fractions").Fraction(int(top), int(bottom)) if is_fraction else entries


class JsonSettings:
    strict = True
    encoding = "utf-8"
    object_hook = staticmethod(map_or_fraction)
    object_pairs_hook = None
    parse_int = int
    parse_float = parse_constant = float
    memo = {}  # type: dict[str, str]


scan = make_scanner(JsonSettings())  # type: ignore[arg-type]


class Channel:
    """The protocol's two pipes, on descriptors that the answer has no reason to touch."""

    def __init__(self):
        # type: () -> None
        self.requests = io.open(os.dup(3), encoding="utf-8", newline="\n")
        self.records = os.dup(1)
        os.close(3)
        write(self.records, MARK.encode())

    def send(self, text):
        # type: (str) -> None
        flush_printed()
        record = ("\0\x1e%s%s\n" % (MARK, text)).encode()
        while record:
            record = record[write(self.records, record) :]

    def close(self):
        # type: () -> None
        os.close(self.requests.fileno())
        os.close(self.records)


def flush_printed():
    # type: () -> None
    current, errors = sys.stdout, sys.stderr  # type: Any, Any
    for stream in (current, errors) if current is STDOUT else (current, STDOUT, errors):
        try:
            # Python 2 ends the line of a `print x,` when it exits.
            if IS_PYTHON_2 and stream.softspace:
                stream.softspace = 0
                stream.write("\n")
            stream.flush()
        except Exception:  # The answer closed or replaced it.
            pass


def decoded(data):
    # type: (Any) -> Any
    try:
        return data.decode("utf-8")
    except UnicodeError:
        return data.decode("latin-1")


def shown(describe, value):
    # type: (Callable[[Any], Any], Any) -> Any
    """A short text about the value, whatever its methods do."""
    try:
        text = describe(value)
    except Exception:
        text = type(value).__name__
    text = decoded(text) if isinstance(text, bytes) else text
    return text[:MOST_SHOWN].encode("utf-8", "replace").decode("utf-8")


def opaque(text):
    # type: (str) -> str
    return '{"$":' + quoted(text) + "}"


def encoded_text(text):
    # type: (Any) -> str
    json = quoted(text)
    if "\\ud" in json:
        try:
            text.encode("utf-16").decode("utf-16")
        except UnicodeError:  # Half of a surrogate pair.
            return opaque(shown(repr, text))
    return json


def encoded_float(number):
    # type: (float) -> str
    if number - number == 0:
        return repr(number)
    return opaque("NaN" if number != number else "Infinity" if number > 0 else "-Infinity")


SCALARS = {
    int: str,
    type(1 << 64): str,
    bool: {False: "false", True: "true"}.get,
    float: encoded_float,
    Text: encoded_text,
    bytes: lambda data: encoded_text(decoded(data)),
    type(None): lambda _: "null",
}  # type: dict[type, Callable[[Any], Any]]
ONLY_INTEGERS = frozenset([int]).issuperset


def encoded(value, depth=0):
    # type: (Any, int) -> str
    kind = type(value)
    if kind in SCALARS:
        return SCALARS[kind](value)
    if depth >= MOST_DEPTH:
        raise ValueError("the result is nested more than %d deep" % MOST_DEPTH)
    if kind is list and ONLY_INTEGERS(map(type, value)):
        return repr(value)
    if kind is list or kind is tuple:
        return "[" + ",".join([encoded(item, depth + 1) for item in value]) + "]"
    if isinstance(value, dict):
        fields = {key_text(key): encoded(item, depth + 1) for key, item in value.items()}
        return "{" + ",".join([key + ":" + fields[key] for key in fields]) + "}"
    if getattr(value, "is_Rational", kind.__name__ == "Fraction") is True:  # SymPy's, or the library's.
        return opaque("%s/%s" % (value.numerator, value.denominator))
    simpler = simplified(value)
    if simpler is value:
        return opaque("a function" if callable(value) else shown(repr, value))
    return encoded(simpler, depth + (type(simpler) is not list))


def key_text(key):
    # type: (Any) -> str
    json = encoded(key)
    return json if json[0] == '"' else quoted(json)


def simplified(value):
    # type: (Any) -> Any
    """The same value in JSON's types at its top level, or else the value itself."""
    if isinstance(value, (type, io.IOBase)):
        return value
    if isinstance(value, Text):
        return Text().join(value)
    if isinstance(value, (bytes, bytearray)):
        return bytes(value)
    if isinstance(value, complex):
        return value if value.imag else float(value.real)
    if hasattr(value, "isoformat"):  # A date or a time.
        return str(value)
    if hasattr(value, "tolist"):  # Arrays and scalars of NumPy, and matrices of SymPy.
        listed = value.tolist()
        return float(value) if type(listed) is type(value) else listed
    if hasattr(value, "__iter__"):
        items = list(islice(value, MOST_ITEMS + 1))
        if len(items) > MOST_ITEMS:
            raise ValueError("the result has more than a million items")
        return items
    try:
        if type(value).__name__ in ("BooleanTrue", "BooleanFalse"):  # SymPy's.
            return bool(value)
        if hasattr(value, "__float__"):
            return int(value) if value == int(value) else float(value)
    except (ArithmeticError, TypeError, ValueError):
        pass
    return value


def truth(value):
    # type: (Any) -> str
    try:
        return "1" if value else "0"
    except Exception:  # As for an array of NumPy.
        return "null"


def failure():
    # type: () -> tuple[str, int | None]
    """The exception being handled, and the last line of the answer that it came through."""
    _, error, trace = sys.exc_info()
    line = None
    while trace:
        if trace.tb_frame.f_code.co_filename == PATH:
            line = trace.tb_lineno
        trace = trace.tb_next
    message = shown(str, error)
    return type(error).__name__ + (message and ": " + message), line
