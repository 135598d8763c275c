"""Prints the tables of docs/benchmarks.md. `run` builds what this needs, and starts it."""

import math
import os
import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from measure import RELEASE, execute, ours, peer, vector_back_ends, verify

Table = Iterator[list[str]]

# Our task, the case, and each peer with the ratio that we aim for.
RACES: list[tuple[str, str, dict[str, float | None]]] = [
    ("f64", "25 100 12 12", {"textbook": 40, "padded": None}),
    ("f64", "300 3000 150 150", {"textbook": 150, "padded": 15, "numpy": None, "storm": None}),
    ("f64", "1000 2000 500 500", {"textbook": 200, "padded": None}),
    ("exact", "25 100 12 12", {"gmp": 50, "storm-exact": None}),
    ("exact", "100 1000 50 50", {"gmp": 100}),
    ("exact", "8 1000000 0 0", {"flint": 1.5}),
    ("digits", f"25 {10**18} 12 12", {"arb": 5}),
]

# Pairs of which the second has ten times the squares or the moves.
GROWTH = [
    ("f64", "300 3000 150 150", "950 3000 475 475"),
    ("exact", "100 1000 50 50", "100 10000 50 50"),
    ("exact", "8 1000000 0 0", "8 10000000 0 0"),
    ("exact", "25 100000 12 12", "25 1000000 12 12"),
    ("digits", "316 5000 158 158", "1000 5000 500 500"),
    ("digits", f"16 {10**18} 0 0", f"50 {10**18} 0 0"),
    ("landing", "8x150 700 0 0", "8x1500 700 0 0"),
    ("rolling", "100 300 50 50", "100 3000 50 50"),
    ("memo", "100 300 50 50", "100 3000 50 50"),
    ("rational", "8 100 0 0", "8 1000 0 0"),
]


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 0.9995 else (1e3, "ms") if seconds >= 0.9995e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def label(task: str, case: str) -> str:
    board, moves = case.split()[:2]
    return f"{task}, {board}, {moves if int(moves) < 10**5 else f'1e{len(moves) - 1}'}"


def peers() -> Table:
    yield ["Work, board, k", "Back end", "Ours", "MB", "One thread", "Peer", "Its time", "MB", "Ratio", "Target"]
    for task, case, rivals in RACES:
        results = {name: peer(name, case) for name in rivals}
        for simd in vector_back_ends():
            mine, alone = ours(task, case, simd=simd), ours(task, case, threads=1, simd=simd)
            head = [label(task, case), simd, duration(mine.seconds), f"{mine.megabytes:.0f}", duration(alone.seconds)]
            for name, theirs in results.items():
                is_close = task == "f64" and math.isclose(float(mine.answer), float(theirs.answer), rel_tol=1e-10)
                if mine.answer != alone.answer or not (is_close or mine.answer == theirs.answer):
                    sys.exit(f"{name} disagrees on {case}: {theirs.answer[:60]} against {mine.answer[:60]}")
                ratio, target = theirs.seconds / mine.seconds, rivals[name]
                verdict = "" if target is None else f"{target}×, {'met' if ratio >= target else 'missed'}"
                yield [*head, name, duration(theirs.seconds), f"{theirs.megabytes:.0f}", f"{ratio:,.1f}×", verdict]
                head = [""] * len(head)


def kernel() -> Table:
    """One thread on all starts. Of the kernel's 5.5 additions a square, the five needed are counted."""
    yield ["Back end", "Board, k", "G additions/s", "Peak", "Share", "Target", "Ceiling set by loads"]
    for simd in vector_back_ends():
        lanes = {"avx512": 8, "avx2": 4}.get(simd, 2)
        adds, loads = (int(rate.answer) / rate.seconds for rate in (peer(f"peak{lanes}", kind) for kind in ("add", "load")))
        for side, moves, target in [(300, 3000, 60), (8000, 2000, 45)]:
            half = min(side, 4 * moves + 1) // 2
            # Columns that no edge has reached yet are skipped, and not counted.
            widths = (min(2 * move, half) for move in range(1, moves + 1))
            squares = sum(width * half - width * (width - 1) // 2 for width in widths)
            rate = 5 * squares / ours("all-starts", f"{side} {moves} 0 0", threads=1, simd=simd).seconds
            # Four rows of results take 17 loads, none of them aligned.
            ceiling = min(loads / (17 / 4) * 5 / adds, 5 / 5.5)
            verdict = f"{target}%, {'met' if 100 * rate / adds >= target else 'missed'}"
            yield [simd, f"{side}, {moves}", f"{rate / 1e9:.1f}", f"{adds / 1e9:.1f}", f"{rate / adds:.0%}", verdict, f"{ceiling:.0%}"]


def reach() -> Table:
    """One thread, as the cost model assumes. Memory is counted above that of an idle process."""
    yield ["Work, board, k", "Time", "Growth", "Estimate", "MB", "Estimate"]
    idle = ours("exact", "3 300 0 0", threads=1).megabytes
    for task, *cases in GROWTH:
        results = [ours(task, case, threads=1) for case in cases]
        for case, result in zip(cases, results):
            seconds, megabytes = result.estimate or (0, 0)
            growth = "" if result is results[0] else f"{result.seconds / results[0].seconds:.0f}×"
            used = max(result.megabytes - idle, 0)
            yield [label(task, case), duration(result.seconds), growth, duration(seconds), f"{used:.1f}", f"{megabytes:.1f}"]


def sweep() -> Table:
    yield ["Command", "Time", "MB"]
    plain = ours("plain-range", "25 100 0 0")
    yield ["A plain `BigUint` loop that only counts the classic range", duration(plain.seconds), f"{plain.megabytes:.0f}"]
    with tempfile.TemporaryDirectory() as folder:
        lines = execute([str(RELEASE / "verify"), "cases", "--all", "--moves", "0-180"], {})[0]
        rows = [line.rsplit(",", 1)[0] for line in lines[1:]]
        random.Random(0).shuffle(rows)
        Path(folder, "million-rows.csv").write_text("\n".join(rows))
        for arguments in [
            "sweep",
            "sweep --threads 1",
            "sweep --moves 0-1009",
            f"check {folder}/million-rows.csv",
            "1e18 200 3 5",
            "1000 5000 500 500",
            "solve 8 1e6 0 0 --as hex",
            "solve 25 1e5 12 12 --as hex",
            "solve 8 1e7 0 0 --as hex",
        ]:
            result = verify(arguments)
            yield [f"`verify {arguments.replace(f'{folder}/', '')}`", duration(result.seconds), f"{result.megabytes:.0f}"]


TABLES: dict[str, Callable[[], Table]] = {"peers": peers, "kernel": kernel, "reach": reach, "sweep": sweep}


def main() -> None:
    if unknown := set(sys.argv[1:]) - TABLES.keys():
        sys.exit(f"there is no table {unknown.pop()}; choose among {', '.join(TABLES)}")
    print(f"{os.cpu_count()} cores; back ends: {', '.join(vector_back_ends())}")
    for name in sys.argv[1:] or TABLES:
        print(f"\n{name}\n")
        for number, row in enumerate(TABLES[name]()):
            print(f"| {' | '.join(row)} |" + (f"\n|{'---|' * len(row)}" if number == 0 else ""), flush=True)


if __name__ == "__main__":
    main()
