"""What the package writes, and what it tells of a pass."""

import csv

import knight_verify as kv
import pytest


def nearest(n, k, row, col):
    return float(kv.exact(n, k, row, col))


RANGE = {"boards": 5, "moves": "50-52", "all": True}


def test_csv_has_each_case_and_replaces_no_file_of_the_users(tmp_path):
    path = tmp_path / "errors.csv"
    for _ in range(2):
        report = kv.judge(nearest, csv=path, **RANGE)
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert len(rows) == report.cases == 75
    assert max(abs(float(row["signed_ulps"])) for row in rows) == pytest.approx(report.worst.ulps, rel=1e-5)
    path.write_text("mine\n")
    for keyword in ("csv", "save_baseline"):
        with pytest.raises(ValueError, match=f"holds something else, and {keyword}=FILE"):
            kv.judge(nearest, **{keyword: path}, **RANGE)
    assert path.read_text() == "mine\n"


def test_a_replaced_baseline_is_told_of_and_a_failing_run_saves_none(tmp_path):
    path = tmp_path / "b"
    kv.assert_accurate(nearest, save_baseline=path, **RANGE)
    before = path.read_text()
    assert not kv.judge(lambda *case: 0.5, save_baseline=path, **RANGE).passed
    with pytest.raises(ValueError, match="delete the file first"):
        kv.judge(nearest, save_baseline=path, boards=5, moves=50)
    assert path.read_text() == before
    with pytest.warns(UserWarning, match="has replaced the baseline .* The RMS error went from 0.2"):
        kv.assert_accurate(lambda *case: nearest(*case) * (1 + 1e-14), save_baseline=path, **RANGE)


def test_a_vacuous_pass_is_told_of():
    with pytest.warns(UserWarning, match="vacuous for 75 cases"):
        kv.assert_accurate(lambda *case: 0.0, abs=1e-5, **RANGE)
