MOVES = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


class Solution:
    def knightProbability(self, n: int, k: int, row: int, col: int) -> float:
        if not (0 <= row < n and 0 <= col < n):
            return 0
        if k == 0:
            return 1
        after = (self.knightProbability(n, k - 1, row + r, col + c) for r, c in MOVES)
        return sum(after) / 8

    def wrong(self, n: int, k: int, row: int, col: int) -> float:
        return self.knightProbability(n, k + 1, row, col)

    def prints(self, n: int, k: int, row: int, col: int) -> float:
        print(0.5)
        return self.knightProbability(n, k, row, col)

    def crashes(self, n: int, k: int, row: int, col: int) -> float:
        return [1][k]


if __name__ == "__main__":
    k, n, row, col = map(int, input().split())
    print(Solution().knightProbability(n, k, row, col))
