"""Is this floating-point knight probability right, and by exactly how much is it off?

The knight probability is the chance that a knight making k uniformly random moves is still on the
board. `exact`, `exact_board`, `probability` and `digits` compute it. `judge`, `judge_array`, `errors`,
`assert_accurate` and `compare` measure your own results against the exact fractions.
"""

from ._answers import digits, exact, exact_board, probability
from ._arrays import errors, judge_array
from ._judging import assert_accurate, compare, judge
from ._native import VERSION as _VERSION
from ._reports import Comparison, Finding, Report

__version__: str = _VERSION

__all__ = [
    "Comparison",
    "Finding",
    "Report",
    "assert_accurate",
    "compare",
    "digits",
    "errors",
    "exact",
    "exact_board",
    "judge",
    "judge_array",
    "probability",
]
