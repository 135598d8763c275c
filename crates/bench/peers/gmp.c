/* Walk counts with mpz_add, in numbers that are allocated once at their final size. */
#include "timing.h"

#include <gmp.h>

static void solve(mpz_t answer, int n, int k, int row, int col) {
    mpz_t *all = malloc(2 * n * n * sizeof(mpz_t)), *last = all, *next = all + n * n;
    for (int at = 0; at < 2 * n * n; at++) mpz_init2(all[at], 3 * k + 64), mpz_set_ui(all[at], 1);
    for (int move = 0; move < k; move++) {
#pragma omp parallel for
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) {
                mpz_ptr sum = next[r * n + c];
                mpz_set_ui(sum, 0);
                for (int jump = 0; jump < 8; jump++) {
                    int to_r = r + DOWN[jump], to_c = c + RIGHT[jump];
                    if (to_r >= 0 && to_r < n && to_c >= 0 && to_c < n) mpz_add(sum, sum, last[to_r * n + to_c]);
                }
            }
        mpz_t *spare = last;
        last = next, next = spare;
    }
    mpz_set(answer, last[row * n + col]);
    for (int at = 0; at < 2 * n * n; at++) mpz_clear(all[at]);
    free(all);
}

int main(int argc, char **argv) {
    READ_CASE;
    mpz_t answer;
    mpz_init(answer);
    PRINT_BEST(solve(answer, n, k, row, col));
    gmp_printf("%Zx\n", answer);
}
