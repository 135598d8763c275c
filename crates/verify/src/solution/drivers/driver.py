"""Answers `n k row col` lines with the function in the file that the first argument names."""

from __future__ import annotations

import contextlib
import importlib
import os
import sys
import threading
import traceback
import types
from collections.abc import Callable, Iterable
from typing import Any, TextIO

NAMES = ("knightProbability", "knight_probability")
NO_FUNCTION = 86

# A solution may use these modules, and the names in the first group, without importing them.
# Later ones win, so `pow` is the built-in and `Counter` is the class.
OPENED = (
    "typing",
    "bisect",
    "collections",
    "copy",
    "functools",
    "heapq",
    "itertools",
    "math",
    "operator",
    "builtins",
)
MODULES = (*OPENED, "random", "re", "string", "sys")


def load(path: str) -> dict[str, Any]:
    """Runs the file under a name other than `__main__`, and returns its globals."""
    module = sys.modules["solution"] = types.ModuleType("solution")
    module.__file__ = path
    scope = vars(module)
    for name in OPENED:
        opened = vars(importlib.import_module(name))
        public = opened.get(
            "__all__", [key for key in opened if not key.startswith("_")]
        )
        scope.update({key: opened[key] for key in public})
    scope.update({name: importlib.import_module(name) for name in MODULES})
    sys.path[0] = os.path.dirname(os.path.abspath(path))
    sys.argv = [path]
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    # An unguarded main part may exit, or ask for input, once the function is defined.
    with contextlib.suppress(SystemExit, EOFError):
        exec(code, scope)  # noqa: S102
    return scope


def find(scope: dict[str, Any]) -> Callable[[], Any] | None:
    """What gives the function for one case, on a new `Solution` if it is a method."""
    for name in NAMES:
        if hasattr(scope.get("Solution"), name):
            method = name
            return lambda: getattr(scope["Solution"](), method)
    for name in NAMES:
        if callable(scope.get(name)):
            function = scope[name]
            return lambda: function
    return None


def serve(path: str, cases: Iterable[str], answers: TextIO) -> int:
    """Answers the cases, and returns the exit status."""
    function = find(load(path))
    if function is None:
        return NO_FUNCTION
    for case in cases:
        result = function()(*map(int, case.split()))
        answers.write(f"{int(result) if isinstance(result, bool) else result}\n")
        answers.flush()
    return 0


def main() -> None:
    """Keeps the real input and output from the solution, and never returns."""
    cases, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    status = 1
    try:
        status = serve(sys.argv[1], cases, answers)
    except BaseException as error:  # noqa: BLE001
        frames = error.__traceback__
        while frames is not None and frames.tb_frame.f_code.co_filename == __file__:
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames, limit=-8)
        sys.stderr.flush()
    finally:
        os._exit(status)


if __name__ == "__main__":
    # Deep recursion needs the stack to match, which only a new thread can be given.
    sys.setrecursionlimit(200_000)
    threading.stack_size(255 << 20)
    worker = threading.Thread(target=main)
    worker.start()
    worker.join()
    sys.exit(1)
