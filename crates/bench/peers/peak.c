/* One core's peak rates on vectors of LANES f64. `peak add` adds into twelve independent registers,
   and `peak load` reads cached vectors that begin off their alignment, as a stencil has to.
   It prints its best time, and how many numbers it added or read in that time. */
#include "timing.h"

typedef double vector __attribute__((vector_size(8 * LANES), aligned(8)));
enum { WIDTH = 12, ROUNDS = 1000000 };

static double add_up(double term) {
    vector sums[WIDTH];
    for (int at = 0; at < WIDTH; at++) sums[at] = (vector){0} + at * term;
    for (int round = 0; round < ROUNDS; round++)
#pragma GCC unroll 12
        for (int at = 0; at < WIDTH; at++) sums[at] += term;
    double total = 0;
    for (int at = 0; at < WIDTH; at++)
        for (int lane = 0; lane < LANES; lane++) total += sums[at][lane];
    return total;
}

static void read_all(void) {
    static _Alignas(64) double cells[LANES * WIDTH + 1];
    for (int round = 0; round < ROUNDS; round++)
#pragma GCC unroll 12
        for (int at = 0; at < WIDTH; at++) (void)*(volatile vector *)(cells + LANES * at + 1);
}

int main(int argc, char **argv) {
    volatile double term = 0.5;
    if (argc != 2) return 2;
    if (argv[1][0] == 'a')
        PRINT_BEST(term = add_up(0.5 + 0 * term));
    else
        PRINT_BEST(read_all());
    printf("%d\n", WIDTH * ROUNDS * LANES);
}
