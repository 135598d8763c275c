"""A function that returns the chances of all squares at once."""

MOVES = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]


def survival(n: int, k: int) -> list[list[float]]:
    """The chance of every start, row by row."""
    chances = [[1.0] * n for _ in range(n)]
    for _ in range(k):
        chances = [
            [sum(chances[r + a][c + b] for a, b in MOVES if 0 <= r + a < n and 0 <= c + b < n) / 8 for c in range(n)]
            for r in range(n)
        ]
    return chances
