"""Loads an answer in Python 2.7 or 3 and calls it, or runs it as a warm program. README.md has the protocol.

Only modules that are built in or already loaded are imported. That keeps the start light, and leaves the answer an
interpreter in which nothing has been imported for it. Types are in comments, which Python 2 can read.
"""

import _ast
import gc
import io
import os
import sys
from itertools import islice

try:
    from _json import encode_basestring_ascii as quoted
    from _json import make_scanner
except ImportError:
    from json.encoder import encode_basestring_ascii as quoted
    from json.scanner import make_scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType  # noqa: F401
    from typing import Any, Callable, Iterator, NoReturn  # noqa: F401

IS_PYTHON_2 = sys.version_info[0] == 2
BUILTINS = sys.modules["__builtin__" if IS_PYTHON_2 else "builtins"]
# With its own copy of the builtins, the driver is safe from an answer that replaces them.
globals().update({name: value for name, value in vars(BUILTINS).items() if name[0] != "_"})
# Python 2 would empty this module once the answer has taken its name.
DRIVER = sys.modules["__main__"]
PATH = sys.argv[1]

MOST_ENTRIES = 64
MOST_ITEMS = 1000000
MOST_DEPTH = 100
MOST_SHOWN = 300
# As many calls as fit in the 64 MB stack.
MOST_RECURSION = 100000
# Readings are screened with fresh calls, and a wrong one may recurse without end.
MOST_RECURSION_AFRESH = 4000
REPORT_ARGUMENTS, RELOAD = 1, 2
BAD_DESCRIPTOR = 9

Text = type(b"".decode())
Long = type(1 << 64)
Function = type(lambda: 0)
Code = type((lambda: 0).__code__)  # type: type[CodeType]
write = os.write
STDOUT = sys.stdout  # type: Any


class UnfitError(Exception):
    """The arguments cannot be had in an entry's types, or a warm run might differ from a plain one."""


# Requests and records


class JsonSettings:
    strict = True
    encoding = "utf-8"
    object_hook = object_pairs_hook = None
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

    def send(self, text):
        # type: (str) -> None
        flush_printed()
        record = ("\0\x1e%s\n" % text).encode()
        while record:
            record = record[write(self.records, record) :]

    def close(self):
        # type: () -> None
        os.close(self.requests.fileno())
        os.close(self.records)


def flush_printed():
    # type: () -> None
    current = sys.stdout  # type: Any
    for stream in (current,) if current is STDOUT else (current, STDOUT):
        try:
            # Python 2 ends the line of a `print x,` when it exits.
            if IS_PYTHON_2 and stream.softspace:
                stream.softspace = 0
                stream.write("\n")
            stream.flush()
        except Exception:  # The answer closed or replaced it.
            pass


# Results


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
    Long: str,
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


# Arguments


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


def as_bytes(text):
    # type: (Any) -> Any
    return text.encode("utf-8")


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


def ways():
    # type: () -> list[tuple[str, Callable[[Any], Any] | None]]
    """The types in which arguments can be given: a note, and how to convert one from JSON's."""
    native = as_bytes if IS_PYTHON_2 else Text  # type: Any
    with_bytes = converter(as_bytes, lambda items, _: items)
    found = [("", with_bytes), ("unicode arguments", None)] if IS_PYTHON_2 else [("", None), ("bytes", with_bytes)]
    found.append(("tuples", converter(native, lambda items, _: tuple(items))))
    found.append(("a list of tuples", converter(native, lambda items, depth: tuple(items) if depth else items)))
    if any(os.path.isdir(os.path.join(folder, "numpy")) for folder in sys.path):
        found.append(("NumPy arrays", as_array))
    return found


# The source


def read_source():
    # type: () -> bytes
    """Refuses the bytes that the interpreter refuses in a file, though `compile` would take them."""
    with io.open(PATH, "rb") as file:
        source = file.read()
    if not source.startswith(b"\xef\xbb\xbf") and not any(b"coding" in line for line in source.split(b"\n", 2)[:2]):
        try:
            source.decode("ascii" if IS_PYTHON_2 else "utf-8")
        except UnicodeDecodeError as error:
            place = (PATH, source.count(b"\n", 0, error.start) + 1, None, None)
            raise SyntaxError("a byte that is not %s, and no encoding is declared" % error.encoding, place)  # noqa: B904
    return source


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


def nodes(node, is_skipped=lambda _: False):
    # type: (Any, Callable[[Any], bool]) -> Iterator[Any]
    """The node and all below it, but nothing below one that is skipped."""
    pending = [node]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            pending.extend(node)
        elif isinstance(node, _ast.AST):
            yield node
            if not is_skipped(node):
                pending.extend([getattr(node, field, None) for field in node._fields])


def is_definition(node):
    # type: (Any) -> bool
    return type(node).__name__ in ("FunctionDef", "AsyncFunctionDef", "ClassDef")


def bound_by(statement):
    # type: (Any) -> list[str]
    if isinstance(statement, _ast.Assign):
        return [node.id for node in nodes(statement.targets) if isinstance(node, _ast.Name)]
    outer = list(nodes(statement, lambda node: is_definition(node) or isinstance(node, _ast.Lambda)))
    names = [node.id for node in outer if isinstance(node, _ast.Name) and isinstance(node.ctx, _ast.Store)]
    return names + [node.name for node in outer if is_definition(node)]


def mentions(code):
    # type: (CodeType) -> set[str]
    """The global names in the code, and in the texts that a function of it may evaluate."""
    names = set(code.co_names)
    # In Python 2 `exec` is a statement, which shows only in that the function is not optimised.
    evaluates = code.co_name != "<module>" and (names & {"eval", "exec"} or not code.co_flags & 1)
    for constant in code.co_consts:
        if isinstance(constant, Code):
            names |= mentions(constant)
        elif evaluates and isinstance(constant, str):
            names.update("".join([mark if mark.isalnum() or mark == "_" else " " for mark in constant]).split())
    return names


def reached(uses, start):
    # type: (dict[Any, set[str]], Any) -> set[Any]
    found, pending = {start}, [start]
    while pending:
        new = uses.get(pending.pop(), set()) - found
        found |= new
        pending.extend(new)
    return found


def without_helpers(names, uses):
    # type: (list[str], dict[Any, set[str]]) -> list[str]
    """A helper is used by something that it does not use in turn."""

    def is_helper(name):
        # type: (str) -> bool
        own = reached(uses, name)
        return any(used & own and name in reached(uses, user) for user, used in uses.items() if user not in own)

    return list(islice((name for name in names if not is_helper(name)), MOST_ENTRIES))


def unwrapped(function):
    # type: (Any) -> Any
    return getattr(function, "__wrapped__", function)


def arity(function):
    # type: (Any) -> tuple[int, int | None]
    function = unwrapped(function)
    if not isinstance(function, Function):
        return 0, None
    count, has_rest = function.__code__.co_argcount, function.__code__.co_flags & 4
    return count - len(function.__defaults__ or ()), None if has_rest else count


class Answer:
    """A source that may define functions. The value of each top-level expression is kept under a name of its own."""

    UNNAMED = "<unnamed %d>"
    READS_INPUT = frozenset(["input", "raw_input", "stdin", "argv", "open", "fileinput"])

    def __init__(self):
        # type: () -> None
        tree = compile(read_source(), PATH, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)  # type: Any
        self.tree, self.statements = tree, list(tree.body)
        self.unnamed = []  # type: list[str]
        self.code = self.compiled([self.keeping_value(statement) for statement in self.statements])
        self.values = {}  # type: dict[str, Any]
        self.globals = {}  # type: dict[str, Any]

    def compiled(self, statements):
        # type: (list[Any]) -> CodeType
        self.tree.body = statements
        return compile(self.tree, PATH, "exec", dont_inherit=True)

    def keeping_value(self, statement):
        # type: (Any) -> Any
        if not isinstance(statement, _ast.Expr) or type(statement.value).__name__ in ("Str", "Constant"):
            return statement
        self.unnamed.insert(0, self.UNNAMED % len(self.unnamed))
        place = {field: getattr(statement, field) for field in statement._attributes}
        return _ast.Assign([_ast.Name(self.unnamed[0], _ast.Store(), **place)], statement.value, **place)

    def load(self):
        # type: () -> None
        self.globals = fresh_main()
        eval(self.code, self.globals)
        self.values = dict(self.globals)
        for name in self.unnamed:
            self.globals.pop(name, None)

    def functions(self):
        # type: () -> list[str]
        """The names of the values that may be the answer, the likeliest first."""
        unnamed = [name for name in self.unnamed if callable(self.values.get(name))]
        if unnamed:
            return unnamed
        if all(isinstance(statement, (_ast.Import, _ast.ImportFrom)) for statement in self.statements):
            imported = [alias.asname or alias.name for statement in self.statements for alias in statement.names]
            return [name for name in imported if callable(self.values.get(name))]
        # Packed code defines functions that no statement names.
        written = {name: unwrapped(value) for name, value in self.values.items() if self.is_written_here(value)}
        names, seen = [], set()
        for name in [name for statement in self.statements for name in bound_by(statement)][::-1] + sorted(written):
            if callable(self.values.get(name)) and name not in seen:
                seen.add(name)
                names.append(name)
        uses = self.uses() if len(self.statements) > 1 and names else {}
        for name, function in written.items():
            uses.setdefault(name, set()).update(mentions(function.__code__))
        found = without_helpers(names, uses)
        if found or mentions(self.code) & self.READS_INPUT:
            return found
        # It is no program, so what its top level calls is only being tried out.
        return without_helpers(names, {name: uses[name] for name in names if name in uses})

    def is_written_here(self, value):
        # type: (Any) -> bool
        return callable(value) and getattr(unwrapped(value), "__globals__", None) is self.globals

    def uses(self):
        # type: () -> dict[Any, set[str]]
        """The names that each name's definition mentions. Those of the other statements are under None."""
        uses = {}  # type: dict[Any, set[str]]
        futures = [statement for statement in self.statements if getattr(statement, "module", "") == "__future__"]
        for statement in self.statements:
            owners = bound_by(statement)  # type: list[Any]
            if not isinstance(statement, _ast.Assign):
                owners = [name for name in owners if callable(self.values.get(name))]
            used = mentions(self.compiled(futures + [statement])) - set(owners)
            for owner in owners or [None]:
                uses.setdefault(owner, set()).update(used)
        return uses


# Functions


def load_without_input(answer):
    # type: (Answer) -> None
    """Stdin cannot be read meanwhile, so a program stops at once, where it might loop on an empty input."""
    stdin, unreadable = os.dup(0), os.open(os.devnull, os.O_WRONLY)
    os.dup2(unreadable, 0)
    try:
        answer.load()
    finally:
        os.dup2(stdin, 0)
        os.close(stdin)
        os.close(unreadable)


def greet(channel):
    # type: (Channel) -> tuple[Answer, list[tuple[str, Any]]] | None
    """Loads the answer, and returns it with each entry's name and converter."""
    greeting = {"entries": []}  # type: dict[str, Any]
    answer, entries = None, []  # type: Any, list[tuple[str, Any]]
    try:
        answer, known_ways = Answer(), ways()
        load_without_input(answer)
        names = answer.functions()
        for (note, convert), name in islice(((way, name) for way in known_ways for name in names), MOST_ENTRIES):
            least, most = arity(answer.values[name])
            label = "" if name in answer.unnamed else name
            greeting["entries"].append({"name": label, "note": note, "least": least, "most": most})
            entries.append((name, convert))
    except BaseException as error:
        message, line = failure()
        if answer is None and isinstance(error, SyntaxError):
            message = type(error).__name__ + ": " + shown(str, error.msg)
            greeting.update(error=message, line=error.lineno, column=error.offset, syntax=True)
        elif not isinstance(error, (SystemExit, EOFError)) and getattr(error, "errno", 0) != BAD_DESCRIPTOR:
            greeting.update(error=message, line=line)
    channel.send(encoded(greeting))
    return (answer, entries) if entries else None


def reply_to_exception(error, arguments):
    # type: (BaseException, list[Any] | None) -> str
    if isinstance(error, UnfitError):
        return encoded({"unfit": str(error)})
    if isinstance(error, SystemExit) and not error.code:
        return encoded([None, None] if arguments is None else [None, None, arguments])
    message, line = failure()
    return encoded({"error": message + (" (line %d)" % line if line else "")})


def serve_functions(channel):
    # type: (Channel) -> None
    sys.setrecursionlimit(MOST_RECURSION)
    getattr(sys, "set_int_max_str_digits", id)(0)
    loaded = greet(channel)
    if not loaded:
        return
    (answer, entries), usual_limit = loaded, sys.getrecursionlimit()
    # This loop is most of a hunt's time, so it spells out the usual cases of what the functions above do.
    for line in channel.requests:
        entry, flags, groups = scan(line, 0)[0]
        name, convert = entries[entry]
        try:
            if flags & RELOAD:
                sys.setrecursionlimit(MOST_RECURSION_AFRESH)
                answer.load()
            if convert:
                groups = [[convert(argument) for argument in group] for group in groups]
            result = answer.values[name]
            for group in groups:
                result = result(*group)
            kind = type(result)
            if kind is int or (kind is list and ONLY_INTEGERS(map(type, result))):
                reply = ("[%r,1]" if result else "[%r,0]") % (result,)
            else:
                is_truthy = truth(result)
                reply = "[%s,%s]" % (encoded(result), is_truthy)
            if flags & REPORT_ARGUMENTS:
                reply = "%s,%s]" % (reply[:-1], encoded(sum(groups, []), -1))
        except BaseException as error:
            reply = reply_to_exception(error, sum(groups, []) if flags & REPORT_ARGUMENTS else None)
        if flags & RELOAD:
            sys.setrecursionlimit(usual_limit)
        channel.send(reply)


# Programs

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


def serve_programs(channel):
    # type: (Channel) -> None
    try:
        source = read_source()
        if any(word in source for word in NEEDS_PLAIN_RUN):
            raise UnfitError("it may run code as the interpreter ends")
        tree = compile(source, PATH, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)  # type: Any
        code = compile(tree, PATH, "exec", dont_inherit=True)
        for module in PRELOADED & imports(tree):
            __import__(module)
    except Exception:
        channel.send(encoded({"entries": [], "error": failure()[0]}))
        return
    channel.send('{"entries":[]}')
    run = in_place_runner(code) if leaves_no_trace(tree) else forking_runner(code, channel)
    for line in channel.requests:
        text, arguments = scan(line, 0)[0]
        refill_stdin(text)
        sys.argv[:] = [PATH] + [as_bytes(argument) if IS_PYTHON_2 else argument for argument in arguments]
        channel.send("[%d]" % run())


def main():
    # type: () -> None
    serve = serve_programs if sys.argv[2:] == ["program"] else serve_functions
    sys.argv[:] = [PATH]
    serve(Channel())
    os._exit(0)


main()
