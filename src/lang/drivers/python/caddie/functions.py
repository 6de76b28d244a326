"""Serves calls of an answer's functions."""

import os
import sys
from itertools import islice

from . import IS_PYTHON_2, TYPE_CHECKING, UnfitError
from .answer import Answer, arity, mentions
from .channel import ONLY_INTEGERS, Channel, encoded, failure, scan, shown, truth
from .ways import SETS, as_complex, as_pairs, ways

if TYPE_CHECKING:
    from typing import Any  # noqa: F401

# As many calls as fit in the 64 MB stack.
MOST_RECURSION = 100000
# Readings are screened with fresh calls, and a wrong one may recurse without end. This holds once one has.
MOST_RECURSION_AFRESH = 4000
REPORT_ARGUMENTS, RELOAD = 1, 2
BAD_DESCRIPTOR = 9
# In Python 2, `bytes` are texts.
NUMBER_LISTS = {bytearray, bytes} - {str}
READS_INPUT = frozenset(["input", "raw_input", "stdin", "argv", "open", "fileinput"])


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


def greet(channel, kinds):
    # type: (Channel, dict[str, Any]) -> tuple[Answer, list[tuple[str, Any]]] | None
    """Loads the answer, and returns it with each entry's name and converter."""
    greeting = {"entries": []}  # type: dict[str, Any]
    answer, entries = None, []  # type: Any, list[tuple[str, Any]]
    try:
        answer, known_ways = Answer(), ways(kinds["dates"])
        load_without_input(answer)
        names, definitions = answer.functions()
        is_inputless = not mentions(answer.code) & READS_INPUT
        greeting.update(definitions=definitions, inputless=is_inputless, only_function=is_inputless)
        for (note, convert), name in [(way, name) for way in known_ways for name in names]:
            least, most = arity(answer.values[name])
            label = "" if name in answer.unnamed else name
            entry = {"name": label, "note": note, "least": least, "most": most, "lossy": note == SETS}
            greeting["entries"].append(entry)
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


def serve():
    # type: () -> None
    channel = Channel()
    sys.setrecursionlimit(MOST_RECURSION)
    getattr(sys, "set_int_max_str_digits", id)(0)
    with open("kinds.json") as file:
        kinds = scan(file.read(), 0)[0]
    loaded = greet(channel, kinds)
    if not loaded:
        return
    (answer, entries), usual_limit = loaded, sys.getrecursionlimit()
    fresh_limit, wants_lists = usual_limit, kinds["result"].startswith("[")
    # This loop is most of a hunt's time, so it spells out the usual cases of what the functions above do.
    for line in channel.requests:
        request = scan(line, 0)[0]
        (name, convert), flags, groups = entries[request[0]], request[1], request[2]
        try:
            if flags & RELOAD:
                sys.setrecursionlimit(fresh_limit)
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
                if kind.__name__ == "coroutine":
                    result = __import__("asyncio").run(result)
                if len(request) > 3 and hasattr(result, "next" if IS_PYTHON_2 else "__next__"):
                    result = list(islice(result, request[3]))
                if kind is dict and wants_lists and set(map(id, result.values())) <= {id(None)}:
                    result = list(result)  # As `dict.fromkeys` gives it, a dict is a set in order.
                if kind in NUMBER_LISTS and kinds["result"] == "[int]":
                    result = list(result)
                is_truthy = truth(result)
                reply = "[%s,%s]" % (encoded(as_pairs(result) if convert is as_complex else result), is_truthy)
            if flags & REPORT_ARGUMENTS:
                reply = "%s,%s]" % (reply[:-1], encoded(sum(groups, []), -1))
        except BaseException as error:
            reply = reply_to_exception(error, sum(groups, []) if flags & REPORT_ARGUMENTS else None)
            fresh_limit = MOST_RECURSION_AFRESH if "recursion" in reply.lower() else fresh_limit
        if flags & RELOAD:
            sys.setrecursionlimit(usual_limit)
        channel.send(reply)
