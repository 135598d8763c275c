"""Times the installed Python package beside plain Python, and prints the figures of one run.

    python crates/bench/peers/package.py

Each time is the least of several, and every answer is checked.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

import knight_verify as kv

T = TypeVar("T")
Number = TypeVar("Number", float, Fraction)

MOVES = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
SIDES, LAST_MOVE = range(1, 26), 100


def timed(work: Callable[[], T], repeats: int) -> tuple[float, T]:
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        answer = work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), answer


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


def judging() -> None:
    """The function only looks its answer up, so that its own time hides nothing."""
    tables = {n: layers(n, 1.0) for n in SIDES}

    def solve(n: int, k: int, row: int, col: int) -> float:
        return tables[n][k][row][col]

    def loop() -> None:
        for k in range(LAST_MOVE + 1):
            for n in SIDES:
                for row in range(n):
                    for col in range(n):
                        solve(n, k, row, col)

    alone, _ = timed(loop, 5)
    judged, report = timed(lambda: kv.judge(solve, all=True), 5)
    assert report.passed and report.cases == (LAST_MOVE + 1) * sum(n * n for n in SIDES), report
    added = (judged - alone) / report.cases
    print(f"judge, {report.cases:,} cases: {judged * 1e3:.0f} ms; the calls alone: {alone * 1e3:.0f} ms")
    print(f"  it takes {judged / alone:.1f} times as long, and adds {added * 1e6:.2f} microseconds a case")


def exact() -> None:
    plain, expected = timed(lambda: layers(25, Fraction(1))[LAST_MOVE][12][12], 3)
    ours, found = timed(lambda: kv.exact(25, LAST_MOVE, 12, 12), 200)
    assert found == expected
    print(f"exact(25, 100, 12, 12): {ours * 1e6:.0f} microseconds; a loop over Fraction: {plain:.2f} s")
    print(f"  it is {plain / ours:,.0f} times as fast")


if __name__ == "__main__":
    judging()
    exact()
