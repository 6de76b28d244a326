"""Reading the source, and the module that it runs in."""

import _ast
import io
import os
import sys

from . import IS_PYTHON_2, PATH, TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401

BUILTINS = sys.modules["__builtin__" if IS_PYTHON_2 else "builtins"]
# Python 2 would empty this module once the answer has taken its name.
DRIVER = sys.modules["__main__"]


def read_source():
    # type: () -> tuple[bytes, Any]
    """Its bytes and its tree. Refuses the bytes that the interpreter refuses in a file, as `compile` does not."""
    with io.open(PATH, "rb") as file:
        source = file.read()
    if not source.startswith(b"\xef\xbb\xbf") and not any(b"coding" in line for line in source.split(b"\n", 2)[:2]):
        try:
            source.decode("ascii" if IS_PYTHON_2 else "utf-8")
        except UnicodeDecodeError as error:
            place = (PATH, source.count(b"\n", 0, error.start) + 1, None, None)
            raise SyntaxError("a byte that is not %s, and no encoding is declared" % error.encoding, place)  # noqa: B904
    return source, compile(source, PATH, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)


def fresh_main():
    # type: () -> dict[str, Any]
    """Makes a `__main__` as the interpreter would for the source, and returns its globals."""
    module = sys.modules["__main__"] = type(sys)("__main__")
    names = vars(module)
    names.update(__builtins__=BUILTINS, __package__=None, __file__=PATH)
    if not IS_PYTHON_2:
        names["__file__"] = os.path.abspath(PATH) if sys.version_info >= (3, 9) else PATH
        names.update({name: vars(DRIVER)[name] for name in ("__loader__", "__cached__") if name in vars(DRIVER)})
        if "__annotations__" in vars(DRIVER):
            names["__annotations__"] = {}
    return names


def nodes(node, closed=()):
    # type: (Any, tuple[type, ...]) -> Iterator[Any]
    """The node and all below it, but nothing below one of a closed type."""
    pending = [node]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            pending.extend(node)
        elif isinstance(node, _ast.AST):
            yield node
            if not isinstance(node, closed):
                pending.extend([getattr(node, field, None) for field in node._fields])
