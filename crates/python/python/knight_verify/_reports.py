"""What a run found. Every figure is read from the JSON that the command would write."""

import base64
import json
from dataclasses import dataclass
from typing import Any, Optional, Union

from ._native import DefaultMode

# The text, the JSON, the HTML and the SVG.
_Texts = tuple[str, str, str, str]
# Those of a report, its notes, and the three errors of its worst result and of each failure.
_Found = tuple[_Texts, list[str], list[list[float]]]


@dataclass(frozen=True)
class Finding:
    """One result and its error. The errors of a NaN are infinite."""

    case: tuple[Union[int, str], int, int, int]
    """The board, k, row and column, as `exact` takes them."""
    value: str
    """The result, as a text that loses none of its digits. It is empty if there was no number."""
    expected: str
    """The true answer, to 20 digits."""
    ulps: float
    rel: float
    abs: float


def _finding(fields: dict[str, Any], errors: list[float]) -> Finding:
    rows, cols, k, row, col = (int(fields["case"][name]) for name in ("rows", "cols", "k", "row", "col"))
    case = (rows if rows == cols else f"{rows}x{cols}", k, row, col)
    return Finding(case, fields["claim"], fields["expected"], *errors)


class _Rendered:
    """Prints as the command's text, and shows in a notebook as tables and a plot."""

    def __init__(self, rendered: _Texts) -> None:
        """Raises `ValueError` where the command would exit with 2."""
        self._text, self._json, self._html, self._svg = rendered
        self._fields = self.to_dict()
        if self._fields["verdict"] == "error":
            raise ValueError("\n".join(self._fields.get("errors", ())) or self._text)

    @property
    def passed(self) -> bool:
        """Whether every case passed, and the results are no worse than the baseline if there is one."""
        return bool(self._fields["verdict"] == "pass")

    def to_dict(self) -> dict[str, Any]:
        """The JSON that the command writes with `--json`."""
        with DefaultMode():
            fields: dict[str, Any] = json.loads(self._json)
        return fields

    def to_svg(self) -> str:
        """The plot that the command draws with `--svg`."""
        return self._svg

    def __bool__(self) -> bool:
        """The same as `passed`, so that `assert judge(solve)` can fail."""
        return self.passed

    def __repr__(self) -> str:
        return self._text.rstrip("\n")

    def _repr_html_(self) -> str:
        # As an image, the plot's style sheet cannot reach the rest of the notebook.
        plot = base64.b64encode(self._svg.encode()).decode()
        return f'{self._html}<img alt="A plot of the errors" src="data:image/svg+xml;base64,{plot}">'


class Report(_Rendered):
    """What `judge` or `judge_array` found. It prints as the command's report."""

    def __init__(self, found: _Found) -> None:
        texts, self._notes, self._errors = found
        super().__init__(texts)

    @property
    def cases(self) -> int:
        """The number of cases."""
        return int(self._fields["cases"])

    @property
    def failed(self) -> int:
        """The number of cases that failed."""
        return int(self._fields["failed"])

    @property
    def cause(self) -> Optional[str]:
        """What best explains the failures, such as "f32", or None if no case failed."""
        cause: Optional[str] = self._fields["cause"]
        return cause

    @property
    def rms_ulps(self) -> Optional[float]:
        """The root mean square of the finite errors in ULPs, or None if no error is finite."""
        rms = self._fields["rms_ulps"]
        with DefaultMode():
            return None if rms is None else float(rms)

    @property
    def mean_ulps(self) -> Optional[float]:
        """The mean of the signed errors, which is positive if the results tend to be too high."""
        mean = self._fields["mean_ulps"]
        with DefaultMode():
            return None if mean is None else float(mean)

    @property
    def worst(self) -> Optional[Finding]:
        """The result with the largest error in ULPs, whether or not it passed."""
        worst = self._fields["worst"]
        return None if worst is None else _finding(worst, self._errors[0])

    @property
    def failures(self) -> list[Finding]:
        """The smallest failures, up to `max_failures` of them."""
        return [_finding(*failure) for failure in zip(self._fields["failures"], self._errors[1:])]


class Comparison(_Rendered):
    """What `compare` found. It prints as the table of `verify compare`."""

    def __init__(self, rendered: _Texts, reports: list[tuple[str, _Found]]) -> None:
        super().__init__(rendered)
        self._reports = {name: Report(report) for name, report in reports}

    @property
    def winner(self) -> Optional[str]:
        """The name of the most accurate function, or None if the cases do not show one to be so."""
        winner: Optional[str] = self._fields["winner"]
        return winner

    @property
    def reports(self) -> dict[str, Report]:
        """The report of each function, the smallest RMS error first."""
        return dict(self._reports)
