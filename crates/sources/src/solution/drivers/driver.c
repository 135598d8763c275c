/* Answers `n k row col` lines through verify_answer. Compiled as C or as C++, like the solution. */
#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

long double verify_answer(long long n, long long k, long long row, long long col);

static FILE *cases, *answers;

/* Takes the real input and output before any initialiser of the solution can use them. */
__attribute__((constructor(101))) static void divert(void) {
    cases = fdopen(dup(0), "r");
    answers = fdopen(dup(1), "w");
    if (!cases || !answers) {
        perror("verify-driver-fault: cannot take over the input and output");
        _exit(1);
    }
    dup2(open("/dev/null", O_RDONLY), 0);
    dup2(2, 1);
}

/* Prints as many digits as it takes to read the same value back. */
static void print(long double answer) {
    char text[64];
    /* The solution may have chosen a decimal comma. */
    setlocale(LC_NUMERIC, "C");
    if (answer == (double)answer) {
        int digits = 15;
        do {
            snprintf(text, sizeof text, "%.*g", digits, (double)answer);
        } while (digits++ < 17 && strtod(text, NULL) != (double)answer);
    } else {
        snprintf(text, sizeof text, "%.36Lg", answer);
    }
    fprintf(answers, "%s\n", text);
    fflush(answers);
}

int main(void) {
    long long n, k, row, col;
    while (fscanf(cases, "%lld %lld %lld %lld", &n, &k, &row, &col) == 4) {
        print(verify_answer(n, k, row, col));
    }
    return 0;
}
