"""The functions that a source defines, and what each definition uses."""

import _ast

from . import PATH, TYPE_CHECKING
from .source import fresh_main, nodes, read_source

if TYPE_CHECKING:
    from types import CodeType  # noqa: F401
    from typing import Any  # noqa: F401

MOST_FUNCTIONS = 256
Function = type(lambda: 0)
DEFINITIONS = _ast.FunctionDef, _ast.ClassDef, getattr(_ast, "AsyncFunctionDef", _ast.FunctionDef)


def bound_by(statement):
    # type: (Any) -> list[str]
    if isinstance(statement, _ast.Assign):
        return [node.id for node in nodes(statement.targets) if isinstance(node, _ast.Name)]
    outer = list(nodes(statement, DEFINITIONS + (_ast.Lambda,)))
    names = [node.id for node in outer if isinstance(node, _ast.Name) and isinstance(node.ctx, _ast.Store)]
    return names + [node.name for node in outer if isinstance(node, DEFINITIONS)]


def mentions(code):
    # type: (CodeType) -> set[str]
    """The global names in the code, and in the texts that a function of it may evaluate."""
    names = set(code.co_names)
    # In Python 2 `exec` is a statement, which shows only in that the function is not optimised.
    evaluates = code.co_name != "<module>" and (names & {"eval", "exec"} or not code.co_flags & 1)
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            names |= mentions(constant)
        elif evaluates and isinstance(constant, str):
            names.update("".join([mark if mark.isalnum() or mark == "_" else " " for mark in constant]).split())
    return names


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

    def __init__(self):
        # type: () -> None
        self.tree = read_source()[1]
        self.statements = list(self.tree.body)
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
        # type: () -> tuple[list[str], list[dict[str, Any]]]
        """The names of the values that may be the answer, and the definitions if there is a choice among them."""
        unnamed = [name for name in self.unnamed if callable(self.values.get(name))]
        if not unnamed and all(isinstance(statement, (_ast.Import, _ast.ImportFrom)) for statement in self.statements):
            imported = [alias.asname or alias.name for statement in self.statements for alias in statement.names]
            unnamed = [name for name in imported if callable(self.values.get(name))]
        if unnamed:
            return unnamed, []
        # Packed code defines functions that no statement names.
        written = [(name, unwrapped(value)) for name, value in self.values.items() if callable(value)]
        uses = [(name, mentions(it.__code__)) for name, it in written if getattr(it, "__globals__", 0) is self.globals]
        futures = [statement for statement in self.statements if getattr(statement, "module", "") == "__future__"]
        for statement in self.statements:
            owners = bound_by(statement)
            if not isinstance(statement, _ast.Assign):
                owners = [name for name in owners if callable(self.values.get(name))]
            used = mentions(self.compiled(futures + [statement])) - set(owners)
            uses.extend([(owner, used) for owner in owners or [""]])
        places = {name: place for place, (name, _) in enumerate(uses) if callable(self.values.get(name))}
        names = sorted(places, key=places.__getitem__)[-MOST_FUNCTIONS:]
        return names, [{"name": name, "uses": used} for name, used in uses]
