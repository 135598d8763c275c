/* Two layers, going forward, with a test for each jump. */
#include "timing.h"

static double solve(int n, int k, int row, int col) {
    double *last = calloc(n * n, sizeof(double)), *next = calloc(n * n, sizeof(double));
    last[row * n + col] = 1;
    for (int move = 0; move < k; move++) {
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) {
                double sum = 0;
                for (int jump = 0; jump < 8; jump++) {
                    int from_r = r - DOWN[jump], from_c = c - RIGHT[jump];
                    if (from_r >= 0 && from_r < n && from_c >= 0 && from_c < n)
                        sum += last[from_r * n + from_c] / 8;
                }
                next[r * n + c] = sum;
            }
        double *spare = last;
        last = next, next = spare;
    }
    double total = 0;
    for (int square = 0; square < n * n; square++) total += last[square];
    free(last), free(next);
    return total;
}

int main(int argc, char **argv) {
    READ_CASE;
    volatile double answer;
    PRINT_BEST(answer = solve(n, k, row, col));
    printf("%.17g\n", answer);
}
