"""Runs the examples of docs/python.md and of the docstrings."""

import doctest
import re
from pathlib import Path

import knight_verify as kv

PAGE = Path(__file__).parents[3] / "docs" / "python.md"


def check(text, scope):
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    test = doctest.DocTestParser().get_doctest(text, scope, "example", None, 0)
    assert runner.run(test, clear_globs=False).failed == 0
    scope.update(test.globs)
    return len(test.examples)


def test_the_manual_runs_and_prints_what_it_shows():
    scope, examples = {}, 0
    for language, text in re.findall(r"```(python|pycon)\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL):
        if language == "pycon":
            examples += check(text, scope)
        else:
            exec(text, scope)  # noqa: S102
    tests = [test for name, test in scope.items() if name.startswith("test_")]
    assert examples >= 10 and tests
    for test in tests:
        test()


def test_the_docstrings_print_what_they_show():
    assert sum(check(getattr(kv, name).__doc__, dict(vars(kv))) for name in kv.__all__) >= 3
