"""Calls of our Python package, and the plain Python that they stand beside. It is run like `libraries.py`."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

import knight_verify as kv
import numpy as np
from grid import MOVES, survival
from libraries import Work, time_one
from measure import is_failing

Number = TypeVar("Number", float, Fraction)

SIDES, LAST_MOVE = range(1, 26), 100


def layers(n: int, one: Number) -> list[list[list[Number]]]:
    """The chances of all squares for each k, by the textbook's backward loop."""
    table = [[[one] * n for _ in range(n)]]
    for _ in range(LAST_MOVE):
        last, layer = table[-1], [[one * 0] * n for _ in range(n)]
        for row in range(n):
            for col in range(n):
                for down, right in MOVES:
                    if 0 <= row + down < n and 0 <= col + right < n:
                        layer[row][col] += last[row + down][col + right]
                layer[row][col] /= 8
        table.append(layer)
    return table


def look_up() -> Callable[[int, int, int, int], float]:
    """A function that only looks its answer up, so that its own time hides nothing."""
    tables = {n: layers(n, 1.0) for n in SIDES}
    return lambda n, k, row, col: tables[n][k][row][col]


def judge() -> Work:
    """The answer is the number of cases that pass."""
    solve = look_up()

    def work() -> Callable[[], str]:
        report = kv.judge(solve, all=True)
        return lambda: str(report.cases - report.failed)

    return work


def calls() -> Work:
    solve = look_up()

    def work() -> Callable[[], str]:
        for k in range(LAST_MOVE + 1):
            for n in SIDES:
                for row in range(n):
                    for col in range(n):
                        solve(n, k, row, col)
        return lambda: str((LAST_MOVE + 1) * sum(n * n for n in SIDES))

    return work


def grid_calls() -> Work:
    def work() -> Callable[[], str]:
        cases = sum(survival(n, k).size for k in range(LAST_MOVE + 1) for n in SIDES)
        return lambda: str(cases)

    return work


def centre(find: Callable[[], Fraction]) -> Work:
    """The answer is the chance from the centre of 25x25."""
    return lambda: find().__str__


def judge_array(path: str) -> Work:
    """The answer is the RMS error, if the verdict is the expected one."""
    table = np.load(path)

    def work() -> Callable[[], str]:
        report = kv.judge_array(table)
        return lambda: str(report.rms_ulps if report.passed != is_failing(path) else np.nan)

    return work


def errors(path: str) -> Work:
    table = np.load(path)

    def work() -> Callable[[], str]:
        found = np.asarray(kv.errors(table))
        return lambda: str(np.linalg.norm(found) / np.sqrt(found.size))

    return work


WORKS: dict[str, Callable[[list[str]], Work]] = {
    "judge": lambda _: judge(),
    "calls": lambda _: calls(),
    "grid-calls": lambda _: grid_calls(),
    "exact": lambda _: centre(lambda: kv.exact(25, LAST_MOVE, 12, 12)),
    "exact_board": lambda _: centre(lambda: kv.exact_board(25, LAST_MOVE)[12][12]),
    "fractions": lambda _: centre(lambda: layers(25, Fraction(1))[LAST_MOVE][12][12]),
    "judge_array": lambda files: judge_array(*files),
    "errors": lambda files: errors(*files),
}

if __name__ == "__main__":
    time_one(WORKS)
