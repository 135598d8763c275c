"""The answer to one case, or to every start of a board."""

import numbers
from decimal import Decimal
from fractions import Fraction
from typing import SupportsIndex

from . import _native
from ._arguments import Board, case_words, whole


@numbers.Rational.register
class _LowestTerms:
    """A ratio that `Fraction` copies as it is, without the gcd that takes quadratic time."""

    def __init__(self, numerator: int, denominator: int) -> None:
        self.numerator, self.denominator = numerator, denominator


def exact(board: Board, k: SupportsIndex, row: SupportsIndex, col: SupportsIndex) -> Fraction:
    """The chance that a knight from (row, col) is still on the board after k moves, exactly.

    `board` is the side of a square board, or a text such as "5x9". Squares are counted from 0.
    Work that would take over ten minutes or 4 GiB raises `ValueError` at once.

    >>> exact(3, 2, 0, 0)
    Fraction(1, 16)
    """
    with _native.DefaultMode():
        return _fraction(*_native.exact(case_words(board, k, row, col)))


def exact_board(board: Board, k: SupportsIndex) -> list[list[Fraction]]:
    """The chance of `exact` from every start, as a list of rows. It takes one pass over the moves.

    >>> exact_board("2x3", 1)[0]
    [Fraction(1, 8), Fraction(0, 1), Fraction(1, 8)]
    """
    with _native.DefaultMode():
        counts, rows, moves = _native.exact_board(case_words(board, k, 0, 0))
    chances = {group: _fraction(count, moves) for group, count in counts.items()}
    return [[chances[group] for group in row] for row in rows]


def _fraction(hexadecimal: str, moves: int) -> Fraction:
    walks = int(hexadecimal, 16)
    # The denominator is 8^k, so only twos can cancel.
    twos = (walks & -walks).bit_length() - 1 if walks else 3 * moves
    return Fraction(_LowestTerms(walks >> twos, 1 << 3 * moves - twos))  # type: ignore[call-overload, no-any-return]


def probability(board: Board, k: SupportsIndex, row: SupportsIndex, col: SupportsIndex) -> float:
    """The chance of `exact`, computed in floating point. One below the range of a float is 0.0.

    >>> probability(8, 30, 6, 4)
    0.0001905256629833365
    """
    with _native.DefaultMode():
        return _native.probability(case_words(board, k, row, col))


def digits(board: Board, k: SupportsIndex, row: SupportsIndex, col: SupportsIndex, count: SupportsIndex) -> Decimal:
    """The chance of `exact`, correctly rounded to `count` significant digits, for k up to 10**18.

    >>> digits(8, 10**18, 0, 0, 5)
    Decimal('6.0533E-124167782575974980')
    """
    with _native.DefaultMode():
        return Decimal(_native.digits(case_words(board, k, row, col), whole("count", count)))
