def knightProbability(n, k, row, column):
    moves = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
    chances = {(r, c): 1.0 for r in range(n) for c in range(n)}
    for _ in range(k):
        before, chances = chances, {}
        for r, c in before:
            # Not sum(), whose rounding changed in Python 3.12.
            total = 0.0
            for down, across in moves:
                total += before.get((r + down, c + across), 0.0) / 8
            chances[r, c] = total
    return chances[row, column]
