"""Python loads this as it starts. Its own limits would leave most of the stack unused, and refuse long numbers."""

import _warnings
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

LEVELS = 100000


def let_c_recurse():
    # type: () -> None
    """From 3.12 a call through C, as by `map` or `cache`, has a limit that no setting reaches."""
    import _ctypes  # The whole of `ctypes` takes as long to import as Python does to start.
    import resource

    raw = _ctypes  # type: Any
    word, integer = [type("Number", (raw._SimpleCData,), {"_type_": code}) for code in "Pi"]  # type: Any, Any
    function = type("Function", (raw.CFuncPtr,), {"_flags_": raw.FUNCFLAG_PYTHONAPI | 1, "_restype_": word})
    python = raw.dlopen(None)
    state = function(raw.dlsym(python, "PyThreadState_Get"))()
    if sys.version_info < (3, 14):
        # In the thread's state, the count of C calls that are left follows the limit on Python's.
        fields = (integer * 16).from_address(state)
        fields[max(at for at in range(15) if fields[at] == LEVELS) + 1] = 2 * LEVELS
    else:
        # It would learn the size of its stack from /proc, which the sandbox hides, and so assumes 4 MB.
        size = resource.getrlimit(resource.RLIMIT_STACK)[0] * 15 // 16
        bottom = word.from_address(raw.dlsym(python, "__libc_stack_end")).value - size
        protect = function(raw.dlsym(python, "PyUnstable_ThreadState_SetStackProtection"))
        protect(word(state), word(bottom), word(size))


# Golf such as `1if` draws a warning, which would stand in every report, and in a result on stderr.
_warnings.filters.insert(0, ("ignore", None, SyntaxWarning, None, 0))
sys.setrecursionlimit(LEVELS)
getattr(sys, "set_int_max_str_digits", id)(0)
if sys.version_info >= (3, 12):
    try:
        let_c_recurse()
    except (AttributeError, ImportError, OSError, ValueError):  # Another kind of Python keeps its own limit.
        pass
