from decimal import Decimal
from fractions import Fraction

import knight_verify as kv
import numpy as np
import pytest
from solutions import board


@pytest.mark.parametrize(("rows", "cols", "k"), [(1, 1, 0), (1, 1, 1), (3, 3, 2), (2, 5, 7), (5, 9, 12), (8, 8, 30)])
def test_every_form_agrees_with_a_loop_over_fractions(rows, cols, k):
    for row, line in enumerate(board(rows, cols, k, Fraction(1))):
        for col, chance in enumerate(line):
            case = (f"{rows}x{cols}", k, row, col)
            found = kv.exact(*case)
            assert (type(found), found.numerator, found.denominator) == (Fraction, *chance.as_integer_ratio())
            assert kv.probability(*case) == pytest.approx(float(chance), rel=1e-14, abs=0)
            assert kv.digits(*case, 28) == Decimal(chance.numerator) / chance.denominator


@pytest.mark.parametrize(("rows", "cols", "k"), [(1, 1, 0), (2, 2, 3), (3, 3, 2), (5, 9, 12), (8, 8, 30), (23, 18, 3)])
def test_a_whole_board_agrees_with_a_loop_over_fractions(rows, cols, k):
    found = kv.exact_board(f"{rows}x{cols}", k)
    assert found == board(rows, cols, k, Fraction(1))
    assert {type(chance) for row in found for chance in row} == {Fraction}
    assert len(set(map(id, found))) == rows


def test_long_and_plain_answers():
    assert kv.exact("2x3", 100_000, 0, 0) == Fraction(1, 8**100_000)
    assert (kv.exact(2, 10**18, 0, 0), kv.exact(10**18, 10**16, 10**17, 10**17)) == (0, 1)
    assert kv.exact(np.int64(3), np.uint8(2), 0, 0) == Fraction(1, 16)
    assert kv.exact_board(2, 10**18) == [[0, 0], [0, 0]]
    assert kv.probability(3, 2000, 0, 0) == 0.0
    assert kv.digits(3, 2000, 0, 0, 5) == Decimal("7.5861e-1205")


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: kv.exact(8, 3, 8, 0), ValueError, "board"),
        (lambda: kv.exact(8, -1, 0, 0), ValueError, "k: "),
        (lambda: kv.exact(8, 10**30, 0, 0), ValueError, "k: "),
        (lambda: kv.exact("5y9", 1, 0, 0), ValueError, "board: "),
        (lambda: kv.exact(8.0, 1, 0, 0), TypeError, "board must be an int, not float"),
        (lambda: kv.exact(8, 10**9, 0, 0), ValueError, "past the limit.*knight_verify.digits"),
        (lambda: kv.exact("2x3", 10**18, 0, 0), ValueError, "past the limit"),
        (lambda: kv.exact_board(8, -1), ValueError, "k: "),
        (lambda: kv.exact_board(8, 10**9), ValueError, "past the limit"),
        (lambda: kv.exact_board(10**18, 0), ValueError, "past the limit"),
        (lambda: kv.probability(10**6, 10**6, 0, 0), ValueError, "past the limit"),
        (lambda: kv.digits(8, 3, 0, 0, 0), ValueError, "at least 1"),
        (lambda: kv.digits(8, 3, 0, 0, 10**18), ValueError, "past the limit"),
    ],
)
def test_bad_arguments_are_refused(call, error, words):
    with pytest.raises(error, match=words):
        call()
