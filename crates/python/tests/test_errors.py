"""`errors`, against differences of fractions."""

import math
from fractions import Fraction

import knight_verify as kv
import numpy as np
import pytest
from solutions import board

TABLE = np.array([board(6, 9, k) for k in range(61)])


def ulps(value, truth, bits):
    if not math.isfinite(value) or truth == 0:
        return 0.0 if value == 0 else math.nan
    log2 = truth.numerator.bit_length() - truth.denominator.bit_length()
    last_place = max(log2 + 1 - bits, {53: -1074, 24: -149}[bits])
    return float((Fraction(value) - truth) / Fraction(2) ** last_place)


def expected(table, bits=53):
    truths = np.array([board(*table.shape[1:], k, Fraction(1)) for k in range(len(table))])
    return np.reshape([ulps(*cell, bits) for cell in zip(table.ravel().tolist(), truths.ravel())], table.shape)


def assert_same(found, wanted):
    found = np.asarray(found)
    assert (found.shape, found.dtype) == (wanted.shape, np.float64)
    np.testing.assert_allclose(found, wanted, rtol=1e-14, atol=1e-12, equal_nan=True)
    np.testing.assert_array_equal(np.sign(found), np.sign(wanted))


@pytest.mark.parametrize(
    "form",
    [np.array, np.asfortranarray, np.ma.array, lambda it: it.astype(">f8"), lambda it: np.repeat(it, 2, 2)[:, :, ::2]],
)
def test_each_cell_gets_its_own_error_in_any_layout(form):
    table = TABLE.copy()
    table[40, 1, 2:8] = 0, -1, np.nan, np.inf, 2 * table[40, 1, 6], table[40, 1, 7] * (1 + 1e-12)
    assert_same(kv.errors(form(table)), expected(table))


@pytest.mark.parametrize("axes", [(1, 0, 2), (1, 2, 0)])
def test_k_may_be_on_any_axis(axes):
    with pytest.warns(UserWarning, match=f"axis {axes.index(0)} is taken for k"):
        assert_same(kv.errors(TABLE.transpose(axes)), expected(TABLE).transpose(axes))


@pytest.mark.filterwarnings("ignore:axis")
@pytest.mark.parametrize("axes", [(0, 1, 2), (1, 0, 2), (1, 2, 0)])
@pytest.mark.parametrize("end", [11, 20])
def test_grid_gives_the_k_of_the_first_board(axes, end):
    part = TABLE[10:end].transpose(axes)
    assert_same(kv.errors(part, grid=10), expected(TABLE[:end])[10:].transpose(axes))
    assert [kv.judge_array(part, grid=k).passed for k in (10, 11)] == [True, False]


def test_a_table_that_starts_later_is_told_of_grid():
    with pytest.warns(UserWarning, match="add grid=K"):
        kv.errors(TABLE[10:20])


class Frame:
    """Like a DataFrame or a tensor, it has `__array__` and no buffer."""

    def __init__(self, cells, columns=()):
        self.cells, self.columns = cells, columns

    def __array__(self):
        return self.cells


def test_anything_that_gives_an_array_is_one():
    assert_same(kv.errors(Frame(TABLE[:9])), expected(TABLE[:9]))
    assert kv.judge_array(Frame(TABLE[9], list("abcdefghi")), grid=9).passed
    with pytest.raises(ValueError, match="is masked"):
        kv.errors(Frame(np.ma.array(TABLE, mask=TABLE < 0.1)))


def test_the_names_of_a_frames_columns_count():
    rows = np.array([[8, 1, 0, 0, 0.25]])
    assert kv.judge_array(Frame(rows, range(5))).passed
    assert kv.judge_array(Frame(rows, ["n", "k", "row", "col", "p"])).passed
    assert not kv.judge_array(Frame(rows, ["n", "row", "col", "k", "p"])).passed
    assert kv.judge_array(Frame(rows, list("abcde")), columns="n,k,row,col,value").passed
    with pytest.raises(ValueError, match='"a" is not a column'):
        kv.judge_array(Frame(rows, list("abcde")))


def test_one_board_needs_no_numpy():
    cells = memoryview(TABLE[60].tobytes()).cast("d", (6, 9))
    assert_same(kv.errors(cells, grid=60).tolist(), expected(TABLE)[60])


def test_the_ulps_are_those_of_the_type():
    single = TABLE.astype("f4")
    assert_same(kv.errors(single), expected(single, 24))
    assert_same(kv.errors(single, float="f64"), expected(single))
    assert_same(kv.errors(TABLE, float="f32"), expected(TABLE, 24))


def test_zeros_and_underflow():
    table = np.array([board(3, 3, k) for k in range(545)])
    table[7, 1, 1] = 1e-300
    assert_same(kv.errors(table), expected(table))


def test_a_large_table_needs_no_tolerance_and_has_the_figures_of_its_report():
    table = np.ones((40, 150, 130), "f4")
    for k in range(1, len(table)):
        last = np.pad(table[k - 1], 2)
        beside, above = last[:, 1:-3] + last[:, 3:-1], last[1:-3] + last[3:-1]
        table[k] = (beside[:-4] + beside[4:] + above[:, :-4] + above[:, 4:]) / 8
    errors, report = np.asarray(kv.errors(table)), kv.judge_array(table, rel=1e-4)
    figures = [np.sqrt(np.mean(errors**2)), errors.mean(), abs(errors).max()]
    assert figures == pytest.approx([report.rms_ulps, report.mean_ulps, report.worst.ulps], rel=1e-5)


@pytest.mark.parametrize(
    ("array", "options", "error", "words"),
    [
        (TABLE[30], {}, ValueError, "2D.*grid=K"),
        (TABLE[None], {}, ValueError, "4D"),
        (np.array(1.0), {}, ValueError, "0D"),
        (np.ones((0, 2, 2)), {}, ValueError, "empty"),
        (np.ma.array(TABLE, mask=TABLE < 0.1), {}, ValueError, "is masked"),
        (TABLE.tolist(), {}, TypeError, "not list"),
        (TABLE[30], {"grid": -1}, ValueError, "grid: "),
        (np.broadcast_to(1.0, (700,) * 3), {}, ValueError, "past the limit"),
    ],
)
def test_a_bad_array_is_refused(array, options, error, words):
    with pytest.raises(error, match=words):
        kv.errors(array, **options)


def test_the_report_of_one_board_draws_it():
    reports = kv.judge_array(TABLE[60], grid=60), kv.judge_array(TABLE)
    assert ["from each start, after 60 moves" in report.to_svg() for report in reports] == [True, False]
