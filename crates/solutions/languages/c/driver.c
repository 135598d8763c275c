/* Answers each line of numbers through verify_answer. Compiled as C or as C++, like the solution. */
#ifndef _POSIX_C_SOURCE
/* A strict standard, such as -std=c11, would hide fdopen. */
#define _POSIX_C_SOURCE 200809L
#endif
#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <verify/real.h>

verify_real verify_answer(const long long *numbers);

/* The test is made here, where undefined behaviour in the solution cannot let the optimiser remove it. */
void verify_fits(long long fits, long long number) {
    if (fits) return;
    fprintf(stderr, "\nverify-refusal: %lld does not fit the type of its parameter\n", number);
    _exit(1);
}

static FILE *cases, *answers;

/* Prints the exact value, as a hex float. */
static void print(verify_real answer) {
#ifdef VERIFY_REAL_IS_QUAD
    /* printf has no format for this type. It has 1 sign bit, 15 of exponent and 112 of fraction. */
    unsigned long long words[2];
    memcpy(words, &answer, sizeof words);
    unsigned long long high = words[1] << 16 >> 16, low = words[0];
    int exponent = (int)(words[1] >> 48 & 0x7fff);
    const char *sign = words[1] >> 63 ? "-" : "";
    if (exponent == 0x7fff) {
        fprintf(answers, "%s%s\n", sign, high || low ? "nan" : "inf");
    } else if (exponent == 0 && !high && !low) {
        fprintf(answers, "%s0x0p0\n", sign);
    } else {
        fprintf(answers, "%s0x%d.%012llx%016llxp%d\n", sign, exponent != 0, high, low, (exponent ? exponent : 1) - 16383);
    }
#else
    /* The solution may have chosen a decimal comma. */
    setlocale(LC_NUMERIC, "C");
    fprintf(answers, "%La\n", answer);
#endif
    fflush(answers);
}

/* Takes the real input and output before any initialiser of the solution can use them. */
__attribute__((constructor(101))) static void redirect_streams(void) {
    cases = fdopen(dup(0), "r");
    answers = fdopen(dup(1), "w");
    if (!cases || !answers) {
        perror("verify-driver-fault: cannot take over the input and output");
        _exit(1);
    }
#ifdef _WIN32
    dup2(open("NUL", O_RDONLY), 0);
#else
    dup2(open("/dev/null", O_RDONLY), 0);
#endif
    dup2(2, 1);
    /* The known value, 1/3. It is given as bits, because flags can change how a division rounds. */
    unsigned long long bits = 0x3fd5555555555555;
    double third;
    memcpy(&third, &bits, sizeof third);
    print(third);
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
