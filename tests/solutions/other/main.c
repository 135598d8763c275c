/* Makes a program for `verify run` of a library that defines knightProbability. */
#include <stdio.h>

double knightProbability(int n, int k, int row, int col);

int main(void) {
    for (int n, k, row, col; scanf("%d %d %d %d", &n, &k, &row, &col) == 4;) {
        printf("%a\n", knightProbability(n, k, row, col));
    }
}
