"""Judges functions and arrays."""

import sys
import time
import warnings
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import ARRAY, COMPARE, JUDGE, ArrayOptions, CompareOptions, JudgeOptions, option_words
from ._functions import Function
from ._reports import Comparison, Report

if sys.version_info >= (3, 11):
    from typing import Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack
else:
    # The annotations must also evaluate where there is no `Unpack`.
    Unpack = dict.fromkeys((ArrayOptions, CompareOptions, JudgeOptions), Any)


def judge(function: Callable[..., object], /, **options: Unpack[JudgeOptions]) -> Report:
    """Calls `function(n, k, row, col)` on many cases, and judges its results against exact fractions.

    The function may return a float, a NumPy scalar, a 0-d array, an int or a `Fraction`. One that
    needs five arguments is called with `rows, cols` in place of `n`.

    The keywords are the options of `verify run`, with the same defaults:

    boards, moves
        The range, as "1-25,5x9", an int, a list or a `range`. The defaults are "1-25" and "0-100".
    sample, seed, all, min_answer
        Which of its cases are asked. The default is a sample, whose RMS error estimates that of the range.
    grid
        If True, `function(n, k)` returns the whole board, as a list of rows, a flat list or an array.
    rel, abs, ulps, decimals, digits
        Tolerances. A result passes if it meets any one. With none, the proven rounding bound decides.
    float
        "f32" if the function works in single precision.
    baseline, save_baseline
        Fail if errors have grown over the file `baseline` by more than a reordering explains; record this run.
    slack, strict
        Let errors grow `slack` times instead, or not at all.
    csv
        A file that gets one line for each judged case.
    max_failures
        How many failures the report lists. The default is 20, of which its text shows 3 of each kind.

    An exception from the function comes through, with a note that names the case. Bad arguments
    raise `TypeError` or `ValueError`, and so does work that would take over ten minutes or 4 GiB.
    """
    words = option_words(options, JUDGE)
    judged = Function(function, "grid" in words)
    with _native.DefaultMode():
        questions = _native.Questions(judged.name, words)
    answers = judged.ask(questions)
    with _native.DefaultMode():
        return Report(_native.judge(questions, answers))


def assert_accurate(function: Callable[..., object], /, **options: Unpack[JudgeOptions]) -> None:
    """Like `judge`, for a test: raises `AssertionError` with the report, unless it passed.

    A note that qualifies a pass, or that tells of a replaced baseline, becomes a warning.
    """
    __tracebackhide__ = True
    report = judge(function, **options)
    if not report.passed:
        # A test runner's summary shows only the first line, and the verdict is the report's last.
        raise AssertionError(f"{str(report).splitlines()[-1]}\n\n{report}")
    for note in report._notes:
        warnings.warn(note, stacklevel=2)


def compare(functions: Mapping[str, Callable[..., object]], /, **options: Unpack[CompareOptions]) -> Comparison:
    """Judges each of the named functions on the same cases, and ranks them by their RMS error.

    The keywords for cases, `grid`, tolerances and `float` are those of `judge`.
    """
    words = option_words(options, COMPARE)
    if not isinstance(functions, Mapping) or not all(isinstance(name, str) for name in functions):
        raise TypeError('give the functions by name, as in {"plain": solve, "kahan": solve_kahan}')
    named = [Function(function, "grid" in words, name) for name, function in functions.items()]
    with _native.DefaultMode():
        questions = _native.Questions(None, words)
    answered = []
    for function in named:
        start = time.perf_counter_ns()
        answered.append((function.name, function.ask(questions), time.perf_counter_ns() - start))
    with _native.DefaultMode():
        return Comparison(*_native.compare(questions, answered))


def judge_array(array: Any, /, **options: Unpack[ArrayOptions]) -> Report:
    """Judges every cell of `array[k, row, col]`, as `verify check` judges it in a .npy file.

    The array is anything with the buffer protocol that holds float64 or float32, in any layout. A
    float32 array is judged in single precision. A masked cell holds no result, so it raises `ValueError`.

    With `grid=K`, a 2D array is one board after K moves. Without it, a 2D array holds rows of
    n, k, row, col and value, or of the `columns` that you list, such as "n,row,col,k,value".
    The keywords for tolerances, `float`, baselines, `csv` and `max_failures` are those of `judge`.
    """
    words = option_words(options, ARRAY)
    try:
        view = memoryview(array)
    except TypeError:
        raise TypeError(f"give an array such as NumPy's, not {type(array).__name__}") from None
    with view, _native.DefaultMode():
        order, kind = view.format[:-1], view.format[-1:]
        if kind not in ("d", "f") or order not in ("", "@", "=", "<", ">", "!"):
            held = getattr(array, "dtype", f"the format {view.format!r}")
            raise TypeError(f"the array holds {held}; give the chances as float64 or float32")
        _refuse_masked_cells(array)
        is_big_endian = order in (">", "!") or (order != "<" and sys.byteorder == "big")
        return Report(_native.judge_array(view, f"{'>' if is_big_endian else '<'}f{view.itemsize}", words))


def _refuse_masked_cells(array: Any) -> None:
    """The buffer of a masked array shows whatever lies under the mask, as if it were a result."""
    mask: Any = getattr(array, "mask", None)
    if getattr(mask, "ndim", 0) > 0 and mask.any():
        first = ", ".join(str(indices[0]) for indices in mask.nonzero())
        raise ValueError(
            f"array[{first}] is masked, so it holds no result ({mask.sum():,} of {mask.size:,} cells are masked); "
            "judge a part that has no masked cell, or array.filled(numpy.nan), in which those cells fail"
        )
