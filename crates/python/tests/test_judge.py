import base64
import pickle
import random
import re
import sys
import traceback
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import knight_verify as kv
import numpy as np
import pytest
import solutions
from solutions import drifting, plain, rational, rectangular, rounded, survival

SMALL = {"boards": "3-6", "moves": "0-40"}
FIGURES = ["verdict", "float", "cases", "sampled_from", "failed", "correctly_rounded", "rms_ulps", "max_rel", "cause"]
FIGURES += ["rms_uncertainty_ulps", "mean_ulps", "drift_ulps_per_move", "histogram", "by_k", "boards"]


def figures(report):
    return {name: report[name] for name in FIGURES}


def baseline(path):
    """A baseline without what tells how it was made."""
    return [line for line in Path(path).read_text().splitlines() if not line.startswith(("toolchain", "architecture"))]


@pytest.mark.parametrize(
    ("signature", "options"),
    [
        ("plain", {"boards": "1-12"}),
        ("plain", {**SMALL, "sample": 50, "seed": 3, "min_answer": 1e-9}),
        ("compensated", {"boards": 5, "moves": "20-40", "all": True, "ulps": 1}),
        ("rational", SMALL),
        ("rounded", {"boards": "5-6", "moves": "0-9", "all": True}),
        ("rounded", {**SMALL, "decimals": 5}),
        ("rectangular(rows, cols, k, row, col)", {"boards": "4,3x7", "moves": "25-30", "rel": 1e-12}),
    ],
)
def test_verdicts_figures_and_baselines_are_the_commands(signature, options, command_json):
    function = getattr(solutions, signature.partition("(")[0])
    ours = kv.judge(function, save_baseline="ours", **options)
    theirs = command_json("run", solution=solutions.__file__, function=signature, save_baseline="theirs", **options)
    assert figures(ours.to_dict()) == figures(theirs)
    assert [Path(name).exists() for name in ("ours", "theirs")] == [ours.passed] * 2
    assert not ours.passed or baseline("ours") == baseline("theirs")


def test_a_report_has_the_figures_and_the_failures():
    report = kv.judge(lambda *case: 0.125 if case[1] == 2 else plain(*case), boards=3, moves=range(4), max_failures=5)
    assert (report.passed, bool(report), report.cases, report.failed, len(report.failures)) == (False, False, 36, 9, 5)
    assert report.failures[0] == kv.Finding((3, 2, 0, 0), "0.125", "6.2500000000000000000e-2", 2**52, 1, 0.0625)
    assert (report.worst.case, report.worst.ulps) == ((3, 2, 1, 1), float("inf"))
    assert report.rms_ulps == pytest.approx(2**52 * (8 / 35) ** 0.5, rel=1e-5)
    assert pickle.loads(pickle.dumps(report)).to_dict() == report.to_dict()


def test_a_failed_assertion_has_the_report_and_names_keywords():
    kv.assert_accurate(plain, **SMALL)
    with pytest.raises(AssertionError, match=r"^FAIL: (?s:.*)decimals=5(?s:.*)max_failures=(?s:.*)all=True") as raised:
        kv.assert_accurate(rounded, **SMALL)
    assert str(kv.judge(rounded, **SMALL)) in str(raised.value)
    assert not re.search("--[a-z]", str(raised.value))


def test_a_baseline_gates_replays_its_cases_and_ratchets():
    saved = kv.judge(plain, save_baseline=Path("b"), sample=300, **SMALL)
    before = baseline("b")
    assert kv.judge(plain, baseline="b").cases == saved.cases
    worse = kv.judge(drifting, baseline="b", save_baseline="b")
    assert (worse.passed, worse.failed, baseline("b")) == (False, 0, before)
    assert 'run once with save_baseline="b"' in str(worse)
    assert kv.judge(rational, baseline="b", save_baseline="b").passed
    assert not kv.judge(plain, baseline="b", strict=True).passed
    assert kv.judge(plain, baseline="b", slack=100).passed
    with pytest.raises(ValueError, match='boards="3-6", moves="0-40", sample=300'):
        kv.judge(plain, baseline="b", boards=8)


@pytest.mark.parametrize("wrap", [np.float64, np.array, np.longdouble, Fraction, Decimal])
def test_any_type_gives_the_figures_of_its_value(wrap):
    ours, expected = (kv.judge(it, **SMALL) for it in (lambda *case: wrap(plain(*case)), plain))
    assert (ours.passed, ours.rms_ulps, ours.worst.ulps) == (True, expected.rms_ulps, expected.worst.ulps)


def test_nothing_is_rounded_on_the_way():
    def passes(value, **options):
        return kv.judge(lambda *_: value, boards=1, moves=0, **options).passed

    assert all(passes(one, ulps=0) for one in (1, True, np.int8(1), np.array(1), np.float16(1), Fraction(1)))
    for near in (1 - Fraction(1, 10**5000), np.nextafter(np.longdouble(1), 0), np.nextafter(np.float32(1), 0)):
        assert (passes(near, ulps=0), passes(np.array(near), ulps=0), passes(near, rel=1e-6)) == (False, False, True)
    assert not any(passes(it, rel=0.5) for it in (10**400, -1, np.float32("nan"), np.longdouble("inf")))
    assert kv.judge(rational, ulps=0, **SMALL).passed


def test_single_precision_is_diagnosed_and_can_be_asked_for():
    def single(*case):
        return np.float32(plain(*case))

    report = kv.judge(single, **SMALL)
    assert (report.cause, 'float="f32"' in str(report)) == ("f32", True)
    assert kv.judge(single, float="f32", **SMALL).passed


@pytest.mark.parametrize("value", [None, "1", 1j, [1.0], np.ones(1), np.ma.masked, np.ma.array(1.0, mask=True)])
def test_what_is_no_number_fails(value):
    report = kv.judge(lambda *_: value, boards=1, moves=0)
    assert (report.failed, report.cause) == (1, "bad-output")


BOARD_FORMS = [list, np.array, np.asfortranarray, lambda board: [np.array(row) for row in board]]
BOARD_FORMS += [np.ravel, lambda board: [cell for row in board for cell in row]]


@pytest.mark.parametrize("wrap", BOARD_FORMS)
def test_whole_boards_are_judged_like_their_squares(wrap):
    asked = []
    report = kv.judge(lambda n, k: asked.append((n, k)) or wrap(survival(n, k)), grid=True, all=True, **SMALL)
    assert figures(report.to_dict()) == figures(kv.judge(plain, all=True, **SMALL).to_dict())
    assert len(set(asked[: 4 * 41])) == 4 * 41 < len(asked) < 1.1 * 4 * 41


@pytest.mark.parametrize("options", [SMALL, {**SMALL, "grid": True}])
def test_a_stale_cache_fails(options):
    def stale():
        furthest = {}

        def board(n, k):
            furthest[n] = max(k, furthest.get(n, 0))
            return survival(n, furthest[n])

        return board if "grid" in options else lambda n, k, row, col: board(n, k)[row][col]

    report = kv.judge(stale(), **options)
    assert (report.passed, report.cause, "but fails after 4x4, k = " in str(report)) == (False, "keeps-state", True)
    assert kv.compare({"stale": stale()}, **options).reports["stale"].cause == "keeps-state"


def test_an_answer_that_comes_by_chance_is_not_deterministic():
    chance = random.Random(1)
    assert kv.judge(lambda *case: plain(*case) + chance.random() / 100, **SMALL).cause == "not-deterministic"


def test_a_sample_of_whole_boards_has_every_start():
    options = {"boards": "3x7", "moves": "0-40", "sample": 1, "grid": True}
    report = kv.judge(lambda rows, cols, k: solutions.board(rows, cols, k), save_baseline="b", **options)
    assert (report.passed, report.cases, kv.judge(rectangular, baseline="b").cases) == (True, 21, 21)


NO_BOARDS = [[1.0] * 2, [1.0] * 5, [[1.0]] * 4, np.ma.array(np.ones((2, 2)), mask=True)]


@pytest.mark.parametrize("value", [None, 1.0, [[1.0] * 2] * 3, [[1.0] * 2, [1.0] * 3], np.ones((2, 2, 1)), *NO_BOARDS])
def test_a_board_of_the_wrong_shape_fails(value):
    report = kv.judge(lambda n, k: value, grid=True, boards=2, moves=0)
    assert (report.failed, report.cause) == (4, "bad-output")


def test_an_exception_comes_through_and_names_its_case(capsys):
    def broken(n, k, row, col):
        return 1 / (k - 2)

    with pytest.raises(ZeroDivisionError) as raised:
        kv.judge(broken, boards=3, save_baseline="b")
    assert traceback.extract_tb(raised.tb)[-1].name == "broken"
    note = raised.value.__notes__[0] if sys.version_info >= (3, 11) else capsys.readouterr().err.strip()
    assert (note, list(Path().iterdir())) == ("broken was called on 3x3, k = 2, from (0, 0)", [])


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"board": 8}, TypeError, "no keyword 'board'; choose among boards"),
        ({"boards": 8.5}, TypeError, "boards must be an int"),
        ({"boards": "9-1"}, ValueError, "boards: .*reversed"),
        ({"boards": []}, ValueError, "boards: "),
        ({"boards": "5x9"}, ValueError, r"a function of \(rows, cols, k, row, col\)"),
        ({"moves": range(10**18), "all": True}, ValueError, "past the limits"),
        ({"boards": 10**6, "grid": True}, ValueError, "past the limits"),
        ({"moves": range(0, 10**18, 2)}, ValueError, "moves: the list has over"),
        ({"seed": -1}, ValueError, "seed: .*negative"),
        ({"sample": 0}, ValueError, "sample: use at least 1"),
        ({"sample": 5, "all": True}, ValueError, "leave out sample"),
        ({"all": "no"}, TypeError, "True or False"),
        ({"rel": 1}, ValueError, "rel: 1 or more"),
        ({"ulps": float("nan")}, ValueError, "ulps: "),
        ({"digits": 0}, ValueError, "digits: "),
        ({"float": "f16"}, ValueError, "float: "),
        ({"min_answer": 2, "boards": 3}, ValueError, "^min_answer=2 leaves no cases"),
        ({"slack": 2}, ValueError, "add baseline=FILE"),
        ({"strict": True}, ValueError, "add baseline=FILE"),
        ({"baseline": "missing"}, ValueError, "save_baseline=FILE"),
        ({"baseline": 3}, TypeError, "a path"),
        ({"save_baseline": "no/b"}, OSError, "create its folder"),
    ],
)
def test_bad_keywords_are_refused_before_any_call(options, error, words):
    with pytest.raises(error, match=words):
        kv.judge(lambda n, k, row=0, col=0: pytest.fail("it was called"), **options)


def test_a_notebook_shows_tables_and_the_plot_and_a_name_stays_text():
    def named(*case):
        return plain(*case)

    named.__name__ = "<script>*x*"
    report = kv.judge(named, **SMALL)
    page = report._repr_html_()
    assert ("<table>" in page, "&lt;script&gt;*x*" in page, "<script>" in page) == (True, True, False)
    assert base64.b64decode(re.search('base64,([^"]*)', page)[1]).decode() == report.to_svg()


TABLE = np.array([solutions.board(4, 7, k) for k in range(31)])
WRONG = TABLE.copy()
WRONG[30, 2, 5] *= 2


@pytest.mark.parametrize(
    ("array", "options", "verdict"),
    [
        (TABLE, {}, "pass"),
        (WRONG, {}, "fail"),
        (np.asfortranarray(WRONG), {}, "fail"),
        (WRONG[:, ::-1], {}, "fail"),
        (np.repeat(TABLE, 2, axis=2)[:, :, ::2], {}, "pass"),
        (TABLE.transpose(1, 2, 0), {}, "pass"),
        (TABLE.astype(">f8"), {}, "pass"),
        (TABLE.astype(">f4"), {}, "pass"),
        (TABLE.astype("f4"), {"float": "f64"}, "fail"),
        (TABLE[30], {"grid": 30}, "pass"),
        (np.ones((2, 3)), {"grid": 0}, "pass"),
        (np.array([[3, 0, 0, 2, 0.0625]]), {"columns": "n,row,col,k,value"}, "pass"),
    ],
)
def test_an_array_is_judged_as_the_command_judges_its_file(array, options, verdict, command_json):
    np.save("table.npy", array)
    ours, theirs = kv.judge_array(array, **options).to_dict(), command_json("check", "table.npy", **options)
    assert (figures(ours), ours["verdict"]) == (figures(theirs), verdict)
    assert [it["index"] for it in ours["failures"]] == [it["index"] for it in theirs["failures"]]


def test_a_masked_cell_holds_no_result():
    assert kv.judge_array(np.ma.array(TABLE)).passed
    assert kv.judge_array(np.ma.array(TABLE, mask=False)).passed
    one_masked = np.ma.array(WRONG, mask=WRONG != TABLE)
    with pytest.raises(ValueError, match=r"array\[30, 2, 5\] is masked.*1 of 868"):
        kv.judge_array(one_masked)
    assert (kv.judge_array(one_masked[:30]).passed, kv.judge_array(one_masked.filled(np.nan)).failed) == (True, 1)
    for array, options in (TABLE, {}), (TABLE[30], {"grid": 30}), (np.array([[3, 2, 0, 0, 0.0625]]), {}):
        with pytest.raises(ValueError, match="is masked"):
            kv.judge_array(np.ma.array(array, mask=True), **options)


def test_any_buffer_is_an_array():
    assert kv.judge_array(memoryview(TABLE.tobytes()).cast("d", TABLE.shape)).cases == TABLE.size


@pytest.mark.parametrize(
    ("array", "error", "words"),
    [
        ([[1.0]], TypeError, "not list"),
        (np.ones((1, 2, 2), int), TypeError, "holds int"),
        (np.ones((1, 2, 2), complex), TypeError, "holds complex"),
        (np.ones(3), ValueError, "1D.*grid=K"),
        (np.array(1.0), ValueError, "0D"),
        (np.ones((0, 2, 2)), ValueError, "empty"),
        (TABLE[30], ValueError, "add grid=K"),
        (np.array([[3, 2, 0, 0, 0.0625], [3, 2, 9, 9, 0.5]]), ValueError, r"array\[1\]"),
        (np.broadcast_to(1.0, (10**4,) * 3), ValueError, "past the limit"),
    ],
)
def test_a_bad_array_is_refused(array, error, words):
    with pytest.raises(error, match=words):
        kv.judge_array(array)
