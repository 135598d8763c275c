"""The files that `check` and `run` are timed on."""

import random
import shutil
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from operator import itemgetter
from pathlib import Path

import numpy as np
from measure import OURS, execute
from numpy.typing import NDArray

SOLUTION = """\
def knightProbability(n, k, row, column):
    jumps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
    chances = {(row, column): 1.0}
    for _ in range(k):
        later = {}
        for (r, c), chance in chances.items():
            for down, right in jumps:
                if 0 <= r + down < n and 0 <= c + right < n:
                    square = (r + down, c + right)
                    later[square] = later.get(square, 0.0) + chance / 8
        chances = later
    return sum(chances.values())
"""


@cache
def right_answers() -> tuple[list[str], list[str]]:
    """The column names and, in random order, the rows of a million cases on the boards 1 to 25."""
    header, *lines = execute([str(OURS / "verify"), "cases", "--all", "--moves", "0-180"])[1].splitlines()
    random.Random(0).shuffle(lines)
    return header.split(","), lines


def write_rows(path: Path, column: str, count: int) -> None:
    names, lines = right_answers()
    kept = itemgetter(*(names.index(name) for name in ("board", "k", "row", "col", column)))
    path.write_text("".join(",".join(kept(line.split(","))) + "\n" for line in lines[:count]))


def write_scattered(path: Path) -> None:
    """A million right rows in random order: 50 on each board up to 100x200, with k up to 8."""
    rng = np.random.default_rng(0)
    rows, cols = np.indices((100, 200)).reshape(2, -1).repeat(50, axis=1) + 1
    cases = np.stack([rows, cols, rng.integers(9, size=rows.size), rng.integers(rows), rng.integers(cols)], axis=1)
    values = []
    for same_board in cases.reshape(-1, 50, 5):
        # No walk of 8 moves can tell a longer side from one of 33.
        sides, k, start = same_board[0, :2], same_board[:, 2], same_board[:, 3:]
        row, col = np.minimum(np.minimum(start, sides - 1 - start), 16).T
        values += short_walks(*np.minimum(sides, 33))[k, row, col].tolist()
    lines = [f"{r}x{c},{k},{row},{col},{value!r}\n" for (r, c, k, row, col), value in zip(cases.tolist(), values)]
    random.Random(0).shuffle(lines)
    path.write_text("board,k,row,col,value\n" + "".join(lines))


@cache
def short_walks(rows: int, cols: int) -> NDArray[np.float64]:
    return np.stack(list(islice(layers(rows, cols), 9)))


def layers(side: int, cols: int = 0) -> Iterator[NDArray[np.float64]]:
    """The survival chance of every start, for k = 0, 1, 2 and so on."""
    layer = np.ones((side, cols or side))
    while True:
        yield layer
        s = np.pad(layer, 2)
        h, v = s[:, 1:-3] + s[:, 3:-1], s[1:-3] + s[3:-1]
        layer = (h[:-4] + h[4:] + v[:, :-4] + v[:, 4:]) / 8


@cache
def table(side: int, count: int) -> NDArray[np.float64]:
    return np.stack(list(islice(layers(side), count)))


def write_baseline(path: Path) -> None:
    execute([str(OURS / "verify"), *arguments_of("check table.npy", path.parent), "--save-baseline", str(path)])


WRITERS: dict[str, Callable[[Path], object]] = {
    "10k-floats.csv": lambda path: write_rows(path, "value", 10_000),
    "100k-floats.csv": lambda path: write_rows(path, "value", 100_000),
    "1m-floats.csv": lambda path: write_rows(path, "value", 1_000_000),
    "1m-scattered.csv": write_scattered,
    "1m-fractions.csv": lambda path: write_rows(path, "fraction", 1_000_000),
    "table.npy": lambda path: np.save(path, table(100, 1000)),
    "table.baseline": write_baseline,
    "table-f32.npy": lambda path: np.save(path, table(100, 1000).astype(np.float32)),
    "table-fortran.npy": lambda path: np.save(path, np.asfortranarray(table(100, 1000))),
    "failing-f32.npy": lambda path: np.save(path, table(100, 1000).astype(np.float32).astype(np.float64)),
    "failing-halved.npy": lambda path: np.save(path, table(100, 1000) / 2),
    "failing-zeros.npy": lambda path: np.save(path, table(100, 1000) * 0),
    "failing-6-decimals.npy": lambda path: np.save(path, table(100, 1000).round(6)),
    "failing-late.npy": lambda path: np.save(path, table(100, 1000)[[0, *range(999)]]),
    "table-400x400.npy": lambda path: np.save(path, table(400, 101)),
    "table-50x50.npy": lambda path: np.save(path, table(50, 400)),
    "table-8x8.npy": lambda path: np.save(path, table(8, 15_625)),
    "board-1500x1500.npy": lambda path: np.save(path, next(islice(layers(1500), 400, None))),
    "solution.py": lambda path: path.write_text(SOLUTION),
    "grid.py": lambda path: shutil.copy(Path(__file__).with_name("grid.py"), path),
}


def arguments_of(command: str, folder: Path) -> list[str]:
    """The words of `command`, after any file that it names is written into `folder`."""
    words = command.split()
    for word in WRITERS.keys() & words:
        if not (folder / word).exists():
            WRITERS[word](folder / word)
    return [str(folder / word) if word in WRITERS else word for word in words]
