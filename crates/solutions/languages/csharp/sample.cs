public class Solution
{
    static readonly (int, int)[] Moves = { (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2) };

    public double KnightProbability(int n, int k, int row, int col)
    {
        if (row < 0 || row >= n || col < 0 || col >= n) return 0;
        if (k == 0) return 1;
        return Moves.Sum(move => KnightProbability(n, k - 1, row + move.Item1, col + move.Item2)) / 8;
    }

    double wrong(int n, int k, int row, int col) => KnightProbability(n, k + 1, row, col);

    double prints(int n, int k, int row, int col)
    {
        Console.WriteLine(0.5);
        return KnightProbability(n, k, row, col);
    }

    static double crashes(int n, int k, int row, int col) => new[] { 1.0 }[k];

    static void Main()
    {
        var numbers = Console.ReadLine().Split(' ').Select(int.Parse).ToArray();
        Console.WriteLine(new Solution().KnightProbability(numbers[1], numbers[0], numbers[2], numbers[3]));
    }
}
