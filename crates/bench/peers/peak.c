/* One core's peak rate of f64 additions: twelve independent sums of LANES lanes, all in registers. */
#include "timing.h"

typedef double vector __attribute__((vector_size(8 * LANES)));
enum { SUMS = 12, ROUNDS = 1000000 };

static double add_up(double term) {
    vector sums[SUMS];
    for (int at = 0; at < SUMS; at++) sums[at] = (vector){0} + at * term;
    for (int round = 0; round < ROUNDS; round++)
#pragma GCC unroll 12
        for (int at = 0; at < SUMS; at++) sums[at] += term;
    double total = 0;
    for (int at = 0; at < SUMS; at++)
        for (int lane = 0; lane < LANES; lane++) total += sums[at][lane];
    return total;
}

int main(void) {
    volatile double term = 0.5, total;
    PRINT_BEST(total = add_up(term));
    printf("%d\n", total > 0 ? SUMS * ROUNDS * LANES : 0);
}
