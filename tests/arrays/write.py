"""Writes the arrays in this folder. Run it here, with NumPy installed."""

import numpy as np

MOVES = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def table_from(first: np.ndarray, moves: int) -> np.ndarray:
    """The layers that follow `first`, each the mean over the eight moves of the last."""
    rows, cols = first.shape
    layers = [first]
    for _ in range(moves):
        last = np.pad(layers[-1], 2)
        layers.append(sum(last[2 + r : 2 + r + rows, 2 + c : 2 + c + cols] for r, c in MOVES) / 8)
    return np.stack(layers)


table = table_from(np.ones((8, 8)), 30)
np.save("table.npy", table)
np.save("layer.npy", table[30])
np.savetxt("layer.txt", table[30])
table[30, 6, 4] = 0.0002
np.save("wrong.npy", table)

single = table_from(np.ones((3, 4), dtype=np.float32), 24)
np.save("single.npy", np.asfortranarray(np.moveaxis(single, 0, 2).astype(">f4")))
np.save("rows.npy", np.array([[3, 2, 0, 0, 0.0625], [8, 30, 6, 4, 0.0002]]))
np.save("fraction.npy", np.array([[3, 1, 0, 0, 0.25, 0.25], [3, 2, 0, 0, 0.0625, 0.5]]))

corner = np.zeros((3, 4))
corner[0, 0] = 1
np.save("landing.npy", table_from(corner, 3))
np.save("objects.npy", np.array([[None, 0.5]]))
np.save("records.npy", np.zeros(2, dtype=[("k", "i8"), ("value", "f8")]))
np.save("counts.npy", np.ones((1, 3, 4), dtype=np.int64))
np.save("half.npy", np.ones((1, 3, 4), dtype=np.float16))
