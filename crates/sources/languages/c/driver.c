/* Answers each line of numbers through verify_answer. Compiled as C or as C++, like the solution. */
#ifndef _POSIX_C_SOURCE
/* A strict standard, such as -std=c11, would hide fdopen. */
#define _POSIX_C_SOURCE 200809L
#endif
#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

long double verify_answer(const long long *numbers);

void verify_does_not_fit(long long number) {
    fprintf(stderr, "\nverify-refusal: %lld does not fit the type of its parameter\n", number);
    _exit(1);
}

static FILE *cases, *answers;

/* Takes the real input and output before any initialiser of the solution can use them. */
__attribute__((constructor(101))) static void redirect_streams(void) {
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
    char line[256];
    while (fgets(line, sizeof line, cases)) {
        long long numbers[5];
        char *rest = line;
        for (int i = 0; i < 5; i++) {
            numbers[i] = strtoll(rest, &rest, 10);
        }
        print(verify_answer(numbers));
    }
    return 0;
}
