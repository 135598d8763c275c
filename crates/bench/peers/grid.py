"""Times `verify run --grid --all` on a NumPy loop, against the loop's 2,525 calls alone.

Usage: python3 grid.py PATH_OF_VERIFY. `verify` loads this file for `survival`, so the `python3`
on the PATH needs NumPy too.
"""

import json
import subprocess
import sys
import time

import numpy as np
from numpy.typing import NDArray

MOVES = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
QUESTIONS = [(n, k) for k in range(101) for n in range(1, 26)]
# Each of the two is timed this often, in turn, and its quickest time counts.
ROUNDS = 3


def survival(n: int, k: int) -> NDArray[np.float64]:
    """The chance of every start, by the plain recurrence on a padded board."""
    padded = np.zeros((n + 4, n + 4))
    padded[2:-2, 2:-2] = 1
    for _ in range(k):
        total = np.zeros((n, n))
        for down, right in MOVES:
            total += padded[2 + down : 2 + down + n, 2 + right : 2 + right + n]
        padded[2:-2, 2:-2] = total / 8
    return padded[2:-2, 2:-2]


def time_calls() -> float:
    """The seconds of the calls alone, without starting Python or importing NumPy."""
    began = time.perf_counter()
    for n, k in QUESTIONS:
        survival(n, k)
    return time.perf_counter() - began


def time_judging(verify: str) -> float:
    """The seconds of the whole command, which has to pass every case."""
    options = ["--grid", "--all", "--format", "json", "--function", "survival(n, k)"]
    began = time.perf_counter()
    ran = subprocess.run([verify, "run", *options, "--solution", __file__], stdout=subprocess.PIPE, check=True)
    seconds = time.perf_counter() - began
    if json.loads(ran.stdout)["passed"] != sum(n * n for n, _ in QUESTIONS):
        sys.exit("verify did not pass the whole range")
    return seconds


def main() -> None:
    """Prints both times and their ratio."""
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    rounds = [(time_calls(), time_judging(sys.argv[1])) for _ in range(ROUNDS)]
    alone, judged = (min(times) for times in zip(*rounds))
    print(f"{len(QUESTIONS):,} calls alone: {alone:.2f} s; judged: {judged:.2f} s; ratio {judged / alone:.2f}")


if __name__ == "__main__":
    main()
