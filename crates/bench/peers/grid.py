"""A solution for `verify run --grid`."""

import numpy as np
from numpy.typing import NDArray

MOVES = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]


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
