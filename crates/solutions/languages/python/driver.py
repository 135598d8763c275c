"""Lists the functions of a Python file, calls one on each line of input, or checks or runs it as a program."""

from __future__ import annotations

import ast
import contextlib
import decimal
import glob
import inspect
import numbers
import os
import re
import runpy
import struct
import sys
import threading
import traceback
import types
from collections.abc import Callable, Iterable, Iterator
from importlib.machinery import PathFinder
from typing import Any, NoReturn, TextIO

from verify_names import supplied_names

MODULE_NAME = "__verify_solution__"

PYTHON_2_NAMES = ("xrange", "raw_input", "unicode", "basestring", "long", "unichr")
PYTHON_2_ERRORS = re.compile(
    rf"name '({'|'.join(PYTHON_2_NAMES)})' is not defined"
    r"|has no attribute '(iteritems|itervalues|iterkeys|has_key|maxint)'"
    r"|No module named '(Queue|cPickle|StringIO|cStringIO)'"
)
PYTHON_2_SYNTAX = re.compile(r"""\bprint +[\w"'\[>]|\bexcept +\w+ *,|\blambda *\(| <> """)

# Names that LeetCode supplies without an import, and the Python version that added each.
NEWER_NAMES = {"pairwise": "3.10", "cbrt": "3.11", "exp2": "3.11", "batched": "3.12", "sumprod": "3.12"}
MISSING_NAME = re.compile(r"(?:^name|^cannot import name|^module '\w+' has no attribute) '(\w+)'")


def leave(status: int) -> NoReturn:
    """Exits without waiting for any thread that the solution has started."""
    with contextlib.suppress(OSError, ValueError):
        sys.stderr.flush()
    os._exit(status)


def give_up(marker: str, reason: str) -> NoReturn:
    """Tells `verify` why the driver stops, so that it is not taken for a crash."""
    os.write(2, f"\n{marker}: {reason}\n".encode(errors="replace"))
    os._exit(1)


def refuse_python_2(evidence: str) -> NoReturn:
    """Stops with a refusal, since a Python 2 file may be correct and only fail on Python 3."""
    fix = "port it to Python 3, or run it as a program with verify run -- python2 FILE"
    give_up("verify-refusal", f"it is written in Python 2 ({evidence}); {fix}")


def missing_name(error: BaseException) -> str:
    """The global, or the name in a module, that `error` says is not there."""
    found = MISSING_NAME.search(str(error))
    return found[1] if found else ""


def require_newer_python(name: str) -> None:
    """Stops with a refusal if `name` exists only in a newer Python than this one."""
    if name in NEWER_NAMES and name not in supplied_names():
        fix = "put a newer python3 first on the PATH"
        give_up("verify-refusal", f"{name} needs Python {NEWER_NAMES[name]} or later; {fix}")


@contextlib.contextmanager
def running_the_driver() -> Iterator[None]:
    """Ends the process on an exception, and reports it as a fault of the driver."""
    try:
        yield
    except Exception as error:  # noqa: BLE001
        give_up("verify-driver-fault", ascii(error))


@contextlib.contextmanager
def running_the_solution() -> Iterator[None]:
    """Ends the process on an exception, and reports it as a crash of the solution."""
    try:
        yield
    except BaseException as error:  # noqa: BLE001
        if evidence := PYTHON_2_ERRORS.search(str(error)):
            refuse_python_2(evidence[0])
        if isinstance(error, SyntaxError) and PYTHON_2_SYNTAX.search(error.text or ""):
            refuse_python_2(f"line {error.lineno} has its syntax")
        require_newer_python(missing_name(error))
        frames = error.__traceback__
        ours = (__file__, ast.__file__, contextlib.__file__)
        while frames is not None and frames.tb_frame.f_code.co_filename in ours:
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames, limit=-8)
        leave(1)


def parse(path: str) -> ast.Module:
    """The syntax tree of the file."""
    with open(path, "rb") as file:
        source = file.read()
    with running_the_solution():
        return ast.parse(source, path)


def hidden_library(path: str, function: str = "") -> list[str]:
    """The folders of the standard library, if a solution beside the file would hide one of its modules.

    A classmate's `queue.py` must not replace Python's. A helper of that name does, as it would anywhere.
    """
    library = os.path.dirname(os.__file__)
    folders = [folder for folder in sys.path if folder.startswith(library) and "-packages" not in folder]
    solution = rf"(?i)def +(knight|{re.escape(function.split('.')[-1])}\b *\()|class Solution|input\(|stdin"
    for name in glob.glob(os.path.join(glob.escape(os.path.dirname(path)), "*.py")):
        if PathFinder.find_spec(os.path.basename(name)[:-3], folders):
            with contextlib.suppress(OSError), open(name, encoding="latin-1") as file:
                if re.search(solution, file.read()):
                    return folders
    return []


def start_as(path: str, function: str = "") -> None:
    """Gives the file the arguments and the search path of a script."""
    sys.path[:1] = [*hidden_library(path, function), os.path.dirname(os.path.abspath(path))]
    sys.argv = [path]


def check(path: str) -> None:
    """Refuses a program that cannot run on this Python."""
    names = [node for node in ast.walk(parse(path)) if isinstance(node, ast.Name)]
    assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    for name in names:
        if name.id in ("xrange", "raw_input") and name.id not in assigned:
            refuse_python_2(f"line {name.lineno} uses {name.id}")


def uses_argv(tree: ast.Module) -> bool:
    """Whether the file looks at its command line."""
    names = (getattr(node, "attr", getattr(node, "id", "")) for node in ast.walk(tree))
    return "argv" in names


def set_by_main(tree: ast.Module) -> set[str]:
    """The names that are assigned under `if __name__ == "__main__"`."""
    guards = [node for node in tree.body if isinstance(node, ast.If) and "__name__" in ast.dump(node.test)]
    names = [node for guard in guards for node in ast.walk(guard) if isinstance(node, ast.Name)]
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def run_rest(tree: ast.Module, error: Exception, path: str, scope: dict[str, Any]) -> None:
    """Runs what it can of the statements after `error`, since they may define the functions."""
    line = next(frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path)
    futures = [node for node in tree.body if getattr(node, "module", "") == "__future__"]
    for node in tree.body:
        if node.lineno > (line or 0):
            with contextlib.suppress(Exception, SystemExit):
                exec(compile(ast.Module([*futures, node], []), path, "exec", dont_inherit=True), scope)  # noqa: S102


def load(path: str, function: str) -> tuple[dict[str, Any], bool]:
    """Runs the file under a module name that cannot clash with a file beside it.

    Gives its globals, and whether it ran to its end. An unguarded main part may exit, or fail for
    want of input or arguments.
    """
    module = sys.modules[MODULE_NAME] = types.ModuleType(MODULE_NAME)
    module.__file__ = path
    scope = vars(module)
    scope.update(supplied_names())
    start_as(path, function)
    tree = parse(path)
    # Standard input holds one blank line. If it is empty later, the file has tried to read input.
    blank_line, writer = os.pipe()
    os.write(writer, b"\n")
    os.close(writer)
    os.dup2(blank_line, 0)
    with running_the_solution():
        try:
            exec(compile(tree, path, "exec", dont_inherit=True), scope)  # noqa: S102
        except SystemExit:
            return scope, False
        except Exception as error:
            lacks_arguments = isinstance(error, (IndexError, TypeError, ValueError)) and uses_argv(tree)
            if os.read(blank_line, 1) and not lacks_arguments:
                raise
            run_rest(tree, error, path, scope)
            return scope, False
    return scope, True


def describe(function: Callable[..., Any], takes_self: bool) -> str:
    """The parameters, with `?` after an optional one and `...` for any number of them."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return "..."
    words = []
    for index, parameter in enumerate(parameters):
        if parameter.kind == parameter.VAR_POSITIONAL:
            words.append("...")
        elif parameter.kind < parameter.VAR_POSITIONAL and index >= takes_self:
            words.append(parameter.name + "?" * (parameter.default is not parameter.empty))
    return ", ".join(words)


def has_leftover_self(function: Any) -> bool:
    """Whether a bare function was cut out of a class, and still starts with `self`."""
    return callable(function) and describe(function, False).split(", ")[0] == "self"


def origin(value: Any) -> str:
    """A tab and `from FILE` if `value` is imported, and else nothing.

    A decorator may give a function of the file the `__module__` of a library. So a value counts as
    imported only if another module holds that very object.
    """
    home = getattr(value, "__module__", "")
    if home == MODULE_NAME:
        return ""
    for name in sorted(sys.modules.keys() - {MODULE_NAME}, key=lambda name: name != home):
        names = getattr(sys.modules[name], "__dict__", {})
        if any(item is value for item in list(names.values())):
            return f"\tfrom {names.get('__file__') or name}"
    return ""


def functions(scope: dict[str, Any], wanted: str) -> Iterator[str]:
    """The file's own functions and methods, and imported ones that may be the solution."""
    for name, value in list(scope.items()):
        is_own = getattr(value, "__module__", None) == MODULE_NAME
        is_likely = re.search("knight|solution", name, re.IGNORECASE)
        if not callable(value) or not (is_own or is_likely or name in wanted.split(".")):
            continue
        if not inspect.isclass(value):
            yield f"{name}({describe(value, has_leftover_self(value))}){origin(value)}"
            continue
        for key in dir(value):
            method = getattr(value, key, None)
            if callable(method) and not inspect.isclass(method) and key[:2] != "__":
                declared = inspect.getattr_static(value, key)
                is_bound = isinstance(declared, (staticmethod, classmethod))
                takes_self = not is_bound and hasattr(declared, "__get__")
                definer = next((base for base in value.__mro__ if key in vars(base)), value)
                yield f"{name}.{key}({describe(method, takes_self)}){origin(definer)}"


def receiver(owner: type, name: str) -> Callable[[], Any]:
    """A function that returns the object on which to call the method `name`."""
    if isinstance(inspect.getattr_static(owner, name, None), (staticmethod, classmethod)):
        return lambda: owner
    try:
        # `signature` raises ValueError for a class with a built-in base.
        with contextlib.suppress(ValueError):
            inspect.signature(owner).bind()
    except TypeError:
        give_up("verify-refusal", f"{owner.__name__} cannot be made without arguments")
    return owner


def exact_text(result: Any) -> str:
    """A binary float of any width as a hex float. Other numbers already print exactly."""
    # NumPy and PyTorch wrap a number in an array without axes.
    if getattr(result, "ndim", None) == 0:
        result = result.item()
    if isinstance(result, bool):
        return str(int(result))
    if isinstance(result, float):
        return result.hex()
    # This is how mpmath, SymPy and gmpy2 hold a float. The mantissa of an infinity or NaN is 0.
    sign, mantissa, exponent, _ = getattr(result, "_mpf_", (0, 0, 0, 0))
    if mantissa:
        return f"{'-' * sign}{int(mantissa):#x}p{exponent}"
    if not isinstance(result, (numbers.Rational, decimal.Decimal)):
        with contextlib.suppress(AttributeError, OverflowError, ValueError):
            above, below = result.as_integer_ratio()
            return f"{above}/{below}" if below & (below - 1) else f"{above:#x}p{1 - below.bit_length()}"
    return f"{result}"


def one_word(result: Any) -> str:
    """The exact text of a number. Text that is not one word is quoted, so that it reads as no number."""
    text = exact_text(result)
    return text if len(text.split()) == 1 else ascii(text)


def bits_text(doubles: bytes) -> str:
    """Big-endian doubles, each as `#` and 16 hex digits. That is much quicker than hex floats."""
    return "#" + doubles.hex(" ", 8).replace(" ", " #")


def as_list(value: Any) -> list[Any] | None:
    """The items of a list, a tuple or an array, none of them rounded."""
    value = value.tolist() if hasattr(value, "tolist") else value
    return list(value) if isinstance(value, (list, tuple)) else None


def board_text(board: Any, rows: int, cols: int) -> str:
    """The numbers of a board, row by row, or else words that describe its wrong shape."""
    is_plain_array = type(board) is getattr(sys.modules.get("numpy"), "ndarray", None)
    if is_plain_array and board.dtype.char in "efd" and board.shape == (rows, cols):
        return bits_text(board.astype(">f8").tobytes())
    cells = as_list(board)
    if cells is None:
        return f"a value of type {type(board).__name__}"
    lines = [line for line in map(as_list, cells) if line is not None]
    if len(lines) == len(cells) == rows and all(len(line) == cols for line in lines):
        cells = [cell for line in lines for cell in line]
    elif lines or len(cells) != rows * cols:
        lengths = " or ".join(map(str, sorted({len(line) for line in lines})))
        return f"a list of length {len(cells)}" + (f" with rows of length {lengths}" if lines else "")
    if all(type(cell) is float for cell in cells):
        return bits_text(struct.pack(f">{len(cells)}d", *cells))
    return " ".join(map(one_word, cells))


def serve(path: str, function: str, cases: Iterable[str], answers: TextIO, is_grid: bool) -> None:
    """Answers the cases, each with a new object if the function is a method.

    If `is_grid`, each line begins with the rows and columns of the board that the function returns.
    """
    scope, is_complete = load(path, function)
    owner, _, name = function.rpartition(".")
    make = receiver(scope[owner], name) if owner else None
    if not owner and has_leftover_self(scope[name]):
        # The function may call itself or its helpers through `self`, so they get a class again.
        own = (key for key in scope if key == name or getattr(scope[key], "__module__", "") == MODULE_NAME)
        make = type("Solution", (), {key: scope[key] for key in own if has_leftover_self(scope[key])})
    print(one_word(1 / 3), file=answers, flush=True)
    for case in cases:
        arguments = [int(word) for word in case.split()]
        with running_the_solution():
            try:
                call = getattr(make(), name) if make else scope[name]
                result = call(*arguments[2 * is_grid :])
            except NameError as error:
                require_newer_python(missing_name(error))
                needs_main = not is_complete or missing_name(error) in set_by_main(parse(path))
                if not needs_main or PYTHON_2_ERRORS.search(str(error)):
                    raise
                reason = f"{error} unless its main part runs"
                give_up("verify-refusal", f"{reason}; judge it as a program, with --input")
            text = board_text(result, arguments[0], arguments[1]) if is_grid else one_word(result)
        answers.write(f"{text}\n")
        answers.flush()


def main(mode: str, path: str, function: str = "") -> None:
    """Moves standard input and output out of the solution's reach, does the work, and exits."""
    with running_the_driver():
        cases, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", encoding="utf-8")
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        if mode == "check":
            check(path)
            print(*hidden_library(path), end="", file=answers, flush=True)
        elif mode == "list":
            print(*functions(load(path, function)[0], function), sep="\n", file=answers, flush=True)
        else:
            serve(path, function, cases, answers, mode == "grid")
        leave(0)


if __name__ == "__main__" and sys.argv[1] == "main":
    start_as(sys.argv[2])
    runpy.run_path(sys.argv[0], run_name="__main__")
elif __name__ == "__main__":
    with running_the_driver():
        # An exact answer may have more digits than Python prints by default.
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)
        # Deep recursion needs a large stack, and only a new thread can be given one.
        sys.setrecursionlimit(200_000)
        threading.stack_size(255 << 20)
        worker = threading.Thread(target=main, args=sys.argv[1:])
        worker.start()
        worker.join()
    sys.exit(1)
