"""Judges functions."""

import warnings
from collections.abc import Callable, Mapping

from . import _native
from ._arguments import COMPARE, JUDGE, CompareOptions, JudgeOptions, Unpack, option_words
from ._functions import Function
from ._reports import Comparison, Report


def judge(function: Callable[..., object], /, **options: Unpack[JudgeOptions]) -> Report:
    """Calls `function(n, k, row, col)` on many cases, and judges its results against exact fractions.

    The function may return a float, a NumPy scalar, a 0-d array, an int or a `Fraction`. One that
    needs five arguments is called with `rows, cols` in place of `n`. A few of the cases are asked a
    second time in a mixed order, which shows a stale cache, and a wrong second answer fails its case.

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
    answered = [function.ask(questions) for function in named]
    with _native.DefaultMode():
        return Comparison(*_native.compare(questions, answered))
