"""Functions to judge. The command judges this same file."""

from fractions import Fraction
from functools import lru_cache
from math import fsum

MOVES = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


@lru_cache(maxsize=None, typed=True)
def board(rows, cols, k, one=1.0, total=sum):
    if k == 0:
        return [[one] * cols] * rows
    last = board(rows, cols, k - 1, one, total)

    def chance(row, col):
        targets = [(row + down, col + right) for down, right in MOVES]
        return total([one * 0] + [last[r][c] for r, c in targets if 0 <= r < rows and 0 <= c < cols]) / 8

    return [[chance(row, col) for col in range(cols)] for row in range(rows)]


def in_order(terms):
    total = 0.0
    for term in terms:
        total += term
    return total


def survival(n, k):
    return board(n, n, k, 1.0, in_order)


def plain(n, k, row, col):
    return survival(n, k)[row][col]


def compensated(n, k, row, col):
    return board(n, n, k, 1.0, fsum)[row][col]


def rational(n, k, row, col):
    return board(n, n, k, Fraction(1))[row][col]


def rectangular(rows, cols, k, row, col):
    return board(rows, cols, k, 1.0, in_order)[row][col]


def rounded(n, k, row, col):
    return round(plain(n, k, row, col), 5)


def drifting(n, k, row, col):
    """Within the proven bound, and far less accurate than `plain`."""
    return plain(n, k, row, col) * (1 + 2**-47 * (k >= 30))
