"""Counts the walks in integers of any size, so that only the last division rounds."""

from functools import cache

MOVES = [(r, c) for r in (-2, -1, 1, 2) for c in (-2, -1, 1, 2) if abs(r) != abs(c)]


@cache
def walks(n, k):
    squares = [(row, col) for row in range(n) for col in range(n)]
    if k == 0:
        return dict.fromkeys(squares, 1)
    after = walks(n, k - 1)
    return {(row, col): sum(after.get((row + r, col + c), 0) for r, c in MOVES) for row, col in squares}


def knightProbability(n, k, row, col):
    return walks(n, k)[row, col] / 8**k
