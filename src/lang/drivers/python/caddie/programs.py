"""Serves runs of a whole program, each as if in a fresh interpreter."""

import _ast
import gc
import io
import os
import sys

from . import IS_PYTHON_2, PATH, TYPE_CHECKING, WORDS, UnfitError, as_bytes
from .channel import STDOUT, Channel, encoded, failure, flush_printed, scan, write
from .source import fresh_main, nodes, read_source

if TYPE_CHECKING:
    from types import CodeType  # noqa: F401
    from typing import Any, Callable, NoReturn  # noqa: F401

# With one of these in the source, what a program does may depend on how the interpreter takes itself apart.
NEEDS_PLAIN_RUN = (b"__del__", b"finally", b"exitfunc", b"excepthook", b"weakref", b"ctypes")
# Calling the public functions of these modules changes nothing that a later run could notice.
STATELESS = frozenset("bisect cmath collections functools heapq itertools json math re string sys".split())
# Importing these changes nothing else, so it can be done once for all runs.
PRELOADED = STATELESS.union("array copy datetime decimal fractions numpy operator statistics textwrap".split())
REFLECTIVE = frozenset(
    """breakpoint compile delattr eval exec getattr globals help license locals setattr vars update_wrapper wraps
    gi_frame cr_frame ag_frame register""".split()
)
RESET_IN_SYS = frozenset(["argv", "exit", "maxsize", "stdin", "stdout"])


def imports(tree):
    # type: (Any) -> set[str]
    modules = {node.module or "." for node in nodes(tree) if isinstance(node, _ast.ImportFrom)}
    return modules | {alias.name for node in nodes(tree) if isinstance(node, _ast.Import) for alias in node.names}


def leaves_no_trace(tree):
    # type: (Any) -> bool
    """Whether a program can change nothing but its globals and its streams, and so needs no process of its own."""
    if IS_PYTHON_2 or not imports(tree) <= STATELESS:
        return False
    barred = REFLECTIVE | (set(dir(sys)) - RESET_IN_SYS if "sys" in imports(tree) else {"sys"})
    for node in nodes(tree):
        if isinstance(node, _ast.Attribute) and (node.attr[0] == "_" or not isinstance(node.ctx, _ast.Load)):
            return False
        for name in filter(None, [getattr(node, field, None) for field in ("id", "attr", "name")]):
            if name in barred or (name.startswith("__") and name != "__name__"):
                return False
    return True


def refill_stdin(text):
    # type: (Any) -> None
    data = text.encode("utf-8")
    os.lseek(0, 0, os.SEEK_SET)
    os.ftruncate(0, len(data))
    while data:
        data = data[write(0, data) :]
    os.lseek(0, 0, os.SEEK_SET)


def exit_status(code, names):
    # type: (CodeType, dict[str, Any]) -> int
    try:
        eval(code, names)
    except SystemExit as ending:
        return ending.code & 255 if isinstance(ending.code, int) else int(ending.code is not None)
    except BaseException:
        return 1
    return 0


def forking_runner(code, channel):
    # type: (CodeType, Channel) -> Callable[[], int]
    names = fresh_main()
    # A child's collections would otherwise copy every page that it shares with this process.
    getattr(gc, "freeze", gc.collect)()

    def run():
        # type: () -> int
        child = os.fork()
        if not child:
            channel.close()
            exit_quickly(exit_status(code, names), names)
        status = os.waitpid(child, 0)[1]
        return -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)

    return run


def exit_quickly(status, names):
    # type: (int, dict[str, Any]) -> NoReturn
    """Takes only those steps of the interpreter's slow exit that a program can notice."""
    try:
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        if "atexit" in sys.modules:
            sys.modules["atexit"]._run_exitfuncs()
    finally:
        flush_printed()
        # This closes the files that the program left open.
        names.clear()
        os._exit(status)


def in_place_runner(code):
    # type: (CodeType) -> Callable[[], int]
    fresh = fresh_main()
    # A program closes a descriptor whenever it drops a file such as `open(0)`.
    spares = [os.dup(descriptor) for descriptor in range(3)]
    settings = {"encoding": STDOUT.encoding, "errors": STDOUT.errors, "newline": "\n", "closefd": False}

    def run():
        # type: () -> int
        names = dict(fresh)
        sys.stdin, sys.stdout = io.open(0, **settings), io.open(1, "w", **settings)
        status = exit_status(code, names)
        flush_printed()
        names.clear()
        sys.stdout = STDOUT
        for descriptor, spare in enumerate(spares):
            os.dup2(spare, descriptor)
        return status

    return run


def serve():
    # type: () -> None
    channel = Channel()
    try:
        source, tree = read_source()
        if any(word in source for word in NEEDS_PLAIN_RUN):
            raise UnfitError("it may run code as the interpreter ends")
        code = compile(tree, PATH, "exec", dont_inherit=True)
        for module in imports(tree) if WORDS else PRELOADED & imports(tree):
            __import__(module)
    except Exception:
        channel.send(encoded({"entries": [], "error": failure()[0]}))
        return
    channel.send('{"entries":[]}')
    run = in_place_runner(code) if leaves_no_trace(tree) else forking_runner(code, channel)
    for line in channel.requests:
        text, arguments = scan(line, 0)[0]
        refill_stdin(text)
        sys.argv[:] = [PATH] + WORDS + [as_bytes(argument) if IS_PYTHON_2 else argument for argument in arguments]
        channel.send("[%d]" % run())
