"""The package gates as the command does, and writes its files where it was told to."""

import json
import os
import subprocess
import sys

import knight_verify as kv
import numpy as np
import pytest

MOVES = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def table(moves, factor):
    boards = [np.ones((8, 8))]
    for _ in range(60):
        padded = np.pad(boards[-1], 2)
        boards.append(sum(padded[2 + r : 10 + r, 2 + c : 10 + c] for r, c in moves) * factor[0] * factor[1])
    return np.array(boards)


def figures(report):
    return report["verdict"], report["rms_ulps"], report["baseline"]["allowance"]


@pytest.mark.parametrize(("factor", "verdict"), [((0.125, 1), "pass"), ((0.1, 1.25), "fail")])
def test_the_same_answers_get_the_same_verdict_rms_and_allowance(tmp_path, factor, verdict):
    baseline, new = tmp_path / "b", table(MOVES[::2] + MOVES[1::2], factor)
    exact = np.array([[[float(kv.exact(8, k, r, c)) for c in range(8)] for r in range(8)] for k in range(61)])
    kv.judge_array(np.concatenate([exact[:30], table(MOVES, (0.125, 1))[30:]]), save_baseline=baseline)
    np.save(tmp_path / "a.npy", new)
    command = ["check", tmp_path / "a.npy", "--baseline", baseline, "--format", "json"]
    ran = subprocess.run([sys.executable, "-m", "knight_verify", *command], capture_output=True, check=False)
    expected = figures(json.loads(ran.stdout))
    assert expected[0] == verdict
    assert expected[2] is not None
    assert figures(kv.judge_array(new, baseline=baseline).to_dict()) == expected
    asked = kv.judge(lambda n, k, r, c: new[k, r, c], boards="8", moves="0-60", all=True, baseline=baseline)
    assert figures(asked.to_dict()) == expected


def test_a_function_that_changes_the_folder_moves_no_file(tmp_path, monkeypatch):
    (tmp_path / "away").mkdir()
    monkeypatch.chdir(tmp_path)

    def wander(n, k, row, col):
        os.chdir(tmp_path / "away")
        return float(kv.exact(n, k, row, col))

    kv.judge(wander, boards="3", moves="0-2", csv="cases.csv", save_baseline="b")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["away", "b", "cases.csv"]
