"""What all parts of the driver share."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

IS_PYTHON_2 = sys.version_info[0] == 2
PATH = sys.argv[1]
# A source that is given words is itself an interpreter, such as Vyxal's, and they name its program.
WORDS = sys.argv[2:-1]
Text = type(b"".decode())


class UnfitError(Exception):
    """The arguments cannot be had in an entry's types, or a warm run might differ from a plain one."""


def as_bytes(text):
    # type: (Any) -> Any
    return text.encode("utf-8")
