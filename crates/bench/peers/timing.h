/* What the C peers share: `PEER N K ROW COL` prints its best time in seconds, and its answer. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}

static inline double budget(void) {
    const char *seconds = getenv("BENCH_SECONDS");
    return seconds ? atof(seconds) : 0;
}

/* Repeats WORK for BENCH_SECONDS, or does it once, and prints its best time. */
#define PRINT_BEST(WORK)                         \
    do {                                         \
        double began = now(), best = 1e9;        \
        do {                                     \
            double start = now();                \
            WORK;                                \
            double took = now() - start;         \
            best = took < best ? took : best;    \
        } while (now() - began < budget());      \
        printf("%.9g ", best);                   \
    } while (0)

#define READ_CASE                                \
    if (argc != 5) return 2;                     \
    int n = atoi(argv[1]), k = atoi(argv[2]), row = atoi(argv[3]), col = atoi(argv[4])

static const int DOWN[8] = {-2, -2, -1, -1, 1, 1, 2, 2};
static const int RIGHT[8] = {-1, 1, -2, 2, -2, 2, -1, 1};
