#include <stdio.h>
#include <stdlib.h>

static const int moves[8][2] = {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};

double knightProbability(int n, int k, int row, int col) {
    if (row < 0 || row >= n || col < 0 || col >= n) return 0;
    if (k == 0) return 1;
    double sum = 0;
    for (int i = 0; i < 8; i++) sum += knightProbability(n, k - 1, row + moves[i][0], col + moves[i][1]);
    return sum / 8;
}

double wrong(int n, int k, int row, int col) { return knightProbability(n, k + 1, row, col); }

double prints(int n, int k, int row, int col) {
    puts("0.5");
    return knightProbability(n, k, row, col);
}

double crashes(int n, int k, int row, int col) {
    if (k > 0) exit(3);
    return 1;
}

int main(void) {
    int n, k, row, col;
    if (scanf("%d %d %d %d", &k, &n, &row, &col) != 4) return 1;
    printf("%.17g\n", knightProbability(n, k, row, col));
}
