from pathlib import Path

import knight_verify as kv
import pytest
import solutions
from solutions import compensated, drifting, plain, rounded, survival

RANGE = {"boards": "4-8", "moves": "20-60"}


@pytest.mark.parametrize("options", [{}, {"sample": 150, "seed": 2}])
def test_a_comparison_is_the_commands(options, command_json):
    functions = {"drifting.py": drifting, "compensated.py": compensated}
    for name, function in functions.items():
        Path(name).write_text(f"{Path(solutions.__file__).read_text()}\nknightProbability = {function.__name__}\n")
    ours, theirs = kv.compare(functions, **RANGE, **options), command_json("compare", *functions, **RANGE, **options)

    def figures(found):
        rows = found["implementations"] + found["for_scale"]
        rows = [[row[name] for name in ("name", "rms_ulps", "uncertainty_ulps", "by_k", "boards")] for row in rows]
        return rows, [found[name] for name in ("verdict", "cases", "sample", "winner")]

    assert figures(ours.to_dict()) == figures(theirs)
    assert (ours.passed, ours.winner, list(ours.reports)) == (True, "compensated.py", list(functions)[::-1])
    assert ours.reports["drifting.py"].rms_ulps == kv.judge(drifting, **RANGE, **options).rms_ulps


def test_what_fails_is_measured_too_and_a_name_stays_text():
    found = kv.compare({"<b>": rounded, "plain": plain}, **RANGE)
    assert (found.passed, found.winner, found.reports["<b>"].cause) == (False, "plain", "rounded")
    page = found._repr_html_()
    assert ("<table>" in page, "&lt;b&gt;" in page, "<b>" in page) == (True, True, False)


def test_the_same_function_twice_has_no_winner():
    found = kv.compare({"one": survival, "same": survival}, grid=True, all=True, **RANGE)
    assert (found.winner, found.reports["one"].cases) == (None, 41 * (16 + 25 + 36 + 49 + 64))


@pytest.mark.parametrize(
    ("functions", "options", "error"),
    [({}, {}, ValueError), ([plain], {}, TypeError), ({"a": 1}, {}, TypeError), ({"a": plain}, {"slack": 2}, TypeError)],
)
def test_bad_arguments_are_refused(functions, options, error):
    with pytest.raises(error):
        kv.compare(functions, **options)
