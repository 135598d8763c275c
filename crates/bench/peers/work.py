"""What is timed. Each piece of work stands in one list."""

PEER_NAMES = {"padded": "Vectorised C", "gmp": "GMP", "flint": "FLINT", "arb": "Arb", "pandas": "pandas, only reading"}

# Our work and its peer. Work that takes less time than starting a process is a library call.
BESIDE_PEERS = {
    "f64 25 100 12 12": "padded",
    "solve 300 3000 150 150": "padded",
    "solve 301 3000 150 150": "padded",
    "solve 1000 2000 500 500": "padded",
    "solve 1001 2000 500 500": "padded",
    "exact 25 100 12 12": "gmp",
    "solve 100 1000 50 50 --as hex": "gmp",
    "solve 8 1e6 0 0 --as hex": "flint",
    "solve 25 1e18 12 12 --digits 20": "arb",
    "check 1m-floats.csv": "pandas",
}

# Tables, and our work on each beside the loop in long double. `judge_array` and `errors` are Python calls.
ARRAYS = {
    "table.npy": ["check table.npy", "check table.npy --baseline table.baseline", "judge_array", "errors"],
    "table-400x400.npy": ["check table-400x400.npy", "judge_array", "errors"],
    **{
        f"failing-{fault}.npy": [f"check failing-{fault}.npy", "judge_array", "errors"]
        for fault in ("f32", "halved", "zeros", "6-decimals", "late")
    },
}

# For each work of `package.py` or command: its label, and the plain Python that it stands beside.
PYTHON = {
    "run --grid --all --solution grid.py --function survival(n,k)": (
        "`verify run --grid --all` on a NumPy loop",
        "grid-calls",
    ),
    "judge": ("`judge` of all 558,025 classic cases, with a function that looks its answer up", "calls"),
    "exact": ("`exact(25, 100, 12, 12)`", "fractions"),
    "exact_board": ("`exact_board(25, 100)`", "fractions"),
}
PLAIN_PYTHON = {
    "grid-calls": "The loop's 2,525 calls alone",
    "calls": "The calls alone",
    "fractions": "The textbook loop over `Fraction`",
}

COMMANDS = [
    "sweep",
    "sweep --moves 0-1009",
    "check 10k-floats.csv",
    "check 100k-floats.csv",
    "check 1m-scattered.csv",
    "check 1m-fractions.csv",
    "check table-f32.npy --rel 1e-4",
    "check table-fortran.npy",
    "check table-50x50.npy",
    "check table-8x8.npy",
    "check board-1500x1500.npy --grid 400",
    "run --solution solution.py",
    "1e18 200 3 5",
    "1000 5000 500 500",
    "solve 1000 5000 500 500",
    "solve 25 1e5 12 12 --as hex",
    "solve 8 1e7 0 0 --as hex",
    "solve 300 3000 150 150 --digits 20",
    "solve 100 1e5 50 50 --digits 20",
    "solve 50 1e18 25 25 --digits 20",
    "solve 1000 1e18 500 500 --digits 20",
    "solve 1e18 5000 3 5 --digits 20",
]

# Library calls in pairs, of which the second has ten times the squares or the moves.
GROWTH = [
    ("f64 401 3000 200 200", "f64 1267 3000 633 633"),
    ("f64 400 3000 200 200", "f64 400 30000 200 200"),
    ("exact 80 1000 40 40", "exact 80 10000 40 40"),
    ("exact 12 2e5 0 0", "exact 12 2e6 0 0"),
    ("digits 250 5000 125 125", "digits 790 5000 395 395"),
    ("digits 400 3000 200 200", "digits 400 30000 200 200"),
    ("digits 80 1e18 40 40", "digits 253 1e18 126 126"),
    ("landing 8x150 700 0 0", "landing 8x1500 700 0 0"),
    ("rolling 100 300 50 50", "rolling 100 3000 50 50"),
    ("memo 100 300 50 50", "memo 100 3000 50 50"),
    ("rational 8 40 0 0", "rational 8 400 0 0"),
]

# Timed only beside another build, to show that nothing has become slower. They reach the library's
# other paths through the command, since that is all that the other build offers.
REGRESSIONS = [
    "solve 25 100 12 12",
    "solve 25 100 12 12 --as hex",
    *(
        f"{work} --threads 1"
        for work in [
            "sweep",
            "solve 300 3000 150 150",
            "solve 310 5000 155 155",
            "solve 140 20000 70 70",
            "solve 430 3000 215 215",
            "solve 950 3000 475 475",
            "solve 1000 2000 500 500",
            "solve 8000 2000 2000 2000",
            "map 300 3000",
            "solve 100 1000 50 50 --as hex",
            "solve 100 10000 50 50 --as hex",
            "solve 8 1e6 0 0 --as hex",
            "solve 25 1e5 12 12 --as hex",
            "solve 316 5000 158 158 --digits 20",
            "solve 16 1e18 0 0 --digits 20",
            "solve 50 1e18 0 0 --digits 20",
            "map 8x150 700 --from 0,0",
            "map 8x1500 700 --from 0,0",
            "solve 25 100 12 12 --method rolling",
            "solve 100 300 50 50 --method rolling",
            "solve 100 3000 50 50 --method rolling",
            "solve 100 300 50 50 --method memo",
            "solve 100 3000 50 50 --method memo",
            "8 100 0 0 --reference rational",
            "8 400 0 0 --reference rational",
        ]
    ),
]
