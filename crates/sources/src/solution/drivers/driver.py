"""Answers `n k row col` lines with the function in the file that the first argument names."""

from __future__ import annotations

import contextlib
import importlib
import os
import sys
import threading
import traceback
import types
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NoReturn, TextIO

NAMES = ("knightProbability", "knight_probability")
NO_FUNCTION = 86
DRIVER_FAULT = "verify-driver-fault:"
MODULE_NAME = "__verify_solution__"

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


def supplied_names() -> dict[str, Any]:
    """What a solution may use without an import."""
    names: dict[str, Any] = {}
    # Some public names are made only when asked for, and some of those are deprecated.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for module in map(importlib.import_module, OPENED):
            public = getattr(module, "__all__", dir(module))
            names.update({key: getattr(module, key) for key in public if key[0] != "_"})
    names.update({name: importlib.import_module(name) for name in MODULES})
    return names


@contextlib.contextmanager
def running_the_solution() -> Iterator[None]:
    """Ends the process on an exception, and shows it as the solution's own."""
    try:
        yield
    except BaseException as error:  # noqa: BLE001
        frames = error.__traceback__
        ours = (__file__, contextlib.__file__)
        while frames is not None and frames.tb_frame.f_code.co_filename in ours:
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames, limit=-8)
        leave(1)


def leave(status: int) -> NoReturn:
    """Exits without waiting for any thread that the solution has started."""
    with contextlib.suppress(OSError, ValueError):
        sys.stderr.flush()
    os._exit(status)


def load(path: str) -> dict[str, Any]:
    """Runs the file under a name that no neighbour has, and returns its globals."""
    module = sys.modules[MODULE_NAME] = types.ModuleType(MODULE_NAME)
    module.__file__ = path
    scope = vars(module)
    scope.update(supplied_names())
    sys.path[0] = os.path.dirname(os.path.abspath(path))
    sys.argv = [path]
    with open(path, "rb") as file:
        source = file.read()
    # An unguarded main part may exit, or ask for input, once the function is defined.
    with running_the_solution(), contextlib.suppress(SystemExit, EOFError):
        exec(compile(source, path, "exec", dont_inherit=True), scope)  # noqa: S102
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
        numbers = [int(word) for word in case.split()]
        with running_the_solution():
            result = function()(*numbers)
        answers.write(f"{int(result) if isinstance(result, bool) else result}\n")
        answers.flush()
    return 0


@contextlib.contextmanager
def running_the_driver() -> Iterator[None]:
    """Ends the process on an exception, and shows it as ours."""
    try:
        yield
    except Exception as error:  # noqa: BLE001
        os.write(2, f"\n{DRIVER_FAULT} {error!a}\n".encode())
        leave(1)


def main() -> None:
    """Keeps the real input and output from the solution, and never returns."""
    with running_the_driver():
        cases, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        leave(serve(sys.argv[1], cases, answers))


if __name__ == "__main__":
    with running_the_driver():
        # An exact answer may have more digits than Python prints by default.
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)
        # Deep recursion needs the stack to match, which only a new thread can be given.
        sys.setrecursionlimit(200_000)
        threading.stack_size(255 << 20)
        worker = threading.Thread(target=main)
        worker.start()
        worker.join()
    sys.exit(1)
