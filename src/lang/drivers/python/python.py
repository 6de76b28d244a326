"""Loads an answer in Python 2.7 or 3 and calls it, or runs it as a warm program.

Its arguments are the source, any words that each run is given, and `program` if it is to be run as one.

Only modules that are built in or already loaded are imported. That keeps the start light, and leaves the answer an
interpreter in which nothing has been imported for it. Types are in comments, which Python 2 can read.
"""

import os
import sys

usual = sys.path[:], sys.dont_write_bytecode
sys.path[:0], sys.dont_write_bytecode = ["."], True
if sys.argv[2:][-1:] == ["program"]:
    from caddie.programs import serve
else:
    from caddie.functions import serve
sys.path[:], sys.dont_write_bytecode = usual

# The answer cannot find these, nor upset them by replacing a builtin.
parts = [sys.modules.pop(name) for name in list(sys.modules) if name.split(".")[0] == "caddie"]
builtins = {name: value for name, value in vars(__builtins__).items() if name[0] != "_"}
for part in filter(None, parts):
    vars(part).update(builtins)
sys.argv[:] = sys.argv[1:2]
serve()
os._exit(0)
