"""The peers that are Python libraries. `libraries.py NAME ARGUMENT...` prints a best time and an answer.

The arguments are N K ROW COL, or a file. The work is repeated for BENCH_SECONDS, or done
once. It may use BENCH_THREADS threads. Each peer imports its own library, so that the peak memory
of one does not include another.
"""

import os
import sys
import time
from collections.abc import Callable

THREADS = int(os.environ.get("BENCH_THREADS", "1"))
JUMPS = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]

# Does the timed work, and returns the untimed step that writes its answer down.
Work = Callable[[], Callable[[], str]]


def folded(n: int, row: int, col: int) -> tuple[list[list[int]], int]:
    """The move matrix on an eighth of the board, and the index of the start."""

    def fold(r: int, c: int) -> tuple[int, ...]:
        return tuple(sorted((min(r, n - 1 - r), min(c, n - 1 - c))))

    squares = sorted({fold(r, c) for r in range(n) for c in range(n)})
    index = {square: at for at, square in enumerate(squares)}
    matrix = [[0] * len(squares) for _ in squares]
    for (r, c), at in index.items():
        for down, right in JUMPS:
            if 0 <= r + down < n and 0 <= c + right < n:
                matrix[at][index[fold(r + down, c + right)]] += 1
    return matrix, index[fold(row, col)]


def flint_power(n: int, k: int, row: int, col: int) -> Work:
    """x^k modulo the shortest polynomial that the start's counts obey."""
    from flint import ctx, fmpz_mat, fmpz_poly

    ctx.threads = THREADS
    rows, start = folded(n, row, col)

    def work() -> Callable[[], str]:
        matrix, counts, terms = fmpz_mat(rows), fmpz_mat([[1]] * len(rows)), []
        for _ in range(2 * len(rows) + 1):
            terms.append(counts[start, 0])
            counts = matrix * counts
        modulus = matrix.minpoly()
        for factor, _ in modulus.factor()[1]:
            shorter = modulus // factor
            sums = (sum(a * b for a, b in zip(shorter.coeffs(), terms[at:])) for at in range(len(rows)))
            modulus = modulus if any(sums) else shorter
        power = fmpz_poly([1])
        for bit in f"{k:b}":
            power = (power * power).left_shift(int(bit)) % modulus
        walks = sum(a * b for a, b in zip(power.coeffs(), terms))
        return lambda: f"{int(walks):x}"

    return work


def arb_power(n: int, k: int, row: int, col: int) -> Work:
    """The folded matrix to the power k in ball arithmetic, with bits enough for 20 digits."""
    from flint import arb_mat, ctx

    ctx.threads = THREADS
    rows, start = folded(n, row, col)
    ctx.prec = 80 + k.bit_length()

    def work() -> Callable[[], str]:
        chance = ((arb_mat(rows) / 8) ** k * arb_mat([[1]] * len(rows)))[start, 0]
        return lambda: str(chance.str(20, radius=False))

    return work


def pandas_read(path: str) -> Work:
    """Reads a CSV file that has no header, and judges nothing. The answer is the number of rows."""
    import pandas as pd

    def work() -> Callable[[], str]:
        frame = pd.read_csv(path, header=None)
        return lambda: str(len(frame))

    return work


def long_double(path: str) -> Work:
    """Runs the loop in long double beside a table that is in memory. The answer is the RMS error in ULPs."""
    import numpy as np

    table = np.load(path)

    def work() -> Callable[[], str]:
        padded, squares = np.zeros(np.add(table.shape[1:], 4), np.longdouble), 0.0
        truth = padded[2:-2, 2:-2]
        truth[:] = 1
        for layer in table:
            ulps = (layer - truth).astype(float) / np.spacing(truth.astype(float))
            squares += np.square(ulps).sum()
            beside, above = padded[:, 1:-3] + padded[:, 3:-1], padded[1:-3] + padded[3:-1]
            truth[:] = (beside[:-4] + beside[4:] + above[:, :-4] + above[:, 4:]) * 0.125
        return lambda: str(np.sqrt(squares / table.size))

    return work


PEERS: dict[str, Callable[[list[str]], Work]] = {
    "flint": lambda case: flint_power(*map(int, case)),
    "arb": lambda case: arb_power(*map(int, case)),
    "pandas": lambda files: pandas_read(*files),
    "long-double": lambda files: long_double(*files),
}


def time_one(works: dict[str, Callable[[list[str]], Work]]) -> None:
    """Times the one of `works` that the command line names."""
    work = works[sys.argv[1]](sys.argv[2:])
    end, best = time.perf_counter() + float(os.environ.get("BENCH_SECONDS", "0")), float("inf")
    while True:
        start = time.perf_counter()
        answer = work()
        best = min(best, time.perf_counter() - start)
        if time.perf_counter() >= end:
            break
    print(best, answer())


if __name__ == "__main__":
    time_one(PEERS)
