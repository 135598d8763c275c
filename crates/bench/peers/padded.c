/* Going backward inside a border of zeros, so that the compiler vectorises the inner loop. */
#include "timing.h"

static void step_row(const double *restrict s, double *restrict next, long r, long n, long w) {
    for (long at = r * w + 2; at < r * w + 2 + n; at++)
        next[at] = (((s[at - 2 * w - 1] + s[at - 2 * w + 1]) + (s[at + 2 * w - 1] + s[at + 2 * w + 1])) +
                    ((s[at - w - 2] + s[at + w - 2]) + (s[at - w + 2] + s[at + w + 2]))) * 0.125;
}

static double solve(int n, int k, int row, int col) {
    long w = n + 4;
    double *last = calloc(w * w, sizeof(double)), *next = calloc(w * w, sizeof(double));
    for (int r = 2; r < n + 2; r++)
        for (int c = 2; c < n + 2; c++) last[r * w + c] = 1;
    for (int move = 0; move < k; move++) {
#pragma omp parallel for
        for (long r = 2; r < n + 2; r++) step_row(last, next, r, n, w);
        double *spare = last;
        last = next, next = spare;
    }
    double answer = last[(row + 2) * w + col + 2];
    free(last), free(next);
    return answer;
}

int main(int argc, char **argv) {
    READ_CASE;
    volatile double answer;
    PRINT_BEST(answer = solve(n, k, row, col));
    printf("%.17g\n", answer);
}
