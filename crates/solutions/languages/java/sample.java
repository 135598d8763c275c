public class Solution {
    private static final int[][] MOVES = {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};

    public double knightProbability(int n, int k, int row, int col) {
        if (row < 0 || row >= n || col < 0 || col >= n) return 0;
        if (k == 0) return 1;
        double sum = 0;
        for (int[] move : MOVES) sum += knightProbability(n, k - 1, row + move[0], col + move[1]);
        return sum / 8;
    }

    double wrong(int n, int k, int row, int col) {
        return knightProbability(n, k + 1, row, col);
    }

    double prints(int n, int k, int row, int col) {
        System.out.println(0.5);
        new java.io.PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out)).println(0.5);
        return knightProbability(n, k, row, col);
    }

    double crashes(int n, int k, int row, int col) {
        return new double[] {1}[k];
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        int k = input.nextInt();
        System.out.println(new Solution().knightProbability(input.nextInt(), k, input.nextInt(), input.nextInt()));
    }
}
