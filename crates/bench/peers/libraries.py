"""The peers that are Python libraries. `libraries.py NAME N K ROW COL` prints a best time and an answer.

Each imports only its own library, so that its peak memory is its own.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

JUMPS = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]

# Does the timed work, and returns the untimed step that writes its answer down.
Work = Callable[[], Callable[[], str]]


def numpy_slices(n: int, k: int, row: int, col: int) -> Work:
    import numpy as np

    def work() -> Callable[[], str]:
        s = np.zeros((n + 4, n + 4))
        board = s[2:-2, 2:-2]
        board[:] = 1
        h, v = np.empty((n + 4, n)), np.empty((n, n + 4))
        for _ in range(k):
            np.add(s[:, 1:-3], s[:, 3:-1], out=h)
            np.add(s[1:-3], s[3:-1], out=v)
            np.add(h[:-4], h[4:], out=board)
            board += v[:, :-4]
            board += v[:, 4:]
            board *= 0.125
        return lambda: repr(float(board[row, col]))

    return work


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
    from flint import fmpz_mat, fmpz_poly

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

    rows, start = folded(n, row, col)
    ctx.prec = 80 + k.bit_length()

    def work() -> Callable[[], str]:
        chance = ((arb_mat(rows) / 8) ** k * arb_mat([[1]] * len(rows)))[start, 0]
        return lambda: str(chance.str(20, radius=False))

    return work


def storm(n: int, k: int, row: int, col: int, exact: bool) -> Work:
    """Bounded reachability of "off the board". Building the model is not timed."""
    import stormpy

    def jump(down: int, right: int) -> str:
        r, c = f"r+({down})", f"c+({right})"
        on = f"{r}>=0 & {r}<{n} & {c}>=0 & {c}<{n}"
        return f"1/8: (r'=({on}) ? {r} : -1) & (c'=({on}) ? {c} : -1)"

    with tempfile.NamedTemporaryFile("w", suffix=".prism") as file:
        file.write(f"dtmc\nmodule knight\nr: [-1..{n}] init {row};\nc: [-1..{n}] init {col};\n")
        file.write(f"[] r>=0 -> {' + '.join(jump(*step) for step in JUMPS)};\n[] r<0 -> true;\nendmodule\n")
        file.flush()
        program = stormpy.parse_prism_program(file.name)
    falls = stormpy.parse_properties(f"P=? [F<={k} r<0]", program)
    model = stormpy.build_model[stormpy.Rational if exact else float](program, falls)

    def work() -> Callable[[], str]:
        fell = stormpy.model_checking(model, falls[0])[model.initial_states[0]].value
        if not exact:
            return lambda: repr(1 - fell)
        above, below = int(str(fell.numerator)), int(str(fell.denominator))
        return lambda: f"{(below - above) * 8**k // below:x}"

    return work


PEERS: dict[str, Callable[[int, int, int, int], Work]] = {
    "numpy": numpy_slices,
    "flint": flint_power,
    "arb": arb_power,
    "storm": partial(storm, exact=False),
    "storm-exact": partial(storm, exact=True),
}


def main() -> None:
    work = PEERS[sys.argv[1]](*map(int, sys.argv[2:]))
    began, best = time.perf_counter(), float("inf")
    while time.perf_counter() - began < 1:
        start = time.perf_counter()
        answer = work()
        best = min(best, time.perf_counter() - start)
    print(best, answer())


if __name__ == "__main__":
    main()
