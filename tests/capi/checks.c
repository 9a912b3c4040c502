#include "checks.h"

#include <stdio.h>

const char* context = "";
static int checks = 0;
static int failures = 0;

int check(int passed, int line, const char* what) {
    ++checks;
    if (passed) return 1;
    ++failures;
    printf("FAILED in %s, line %d: %s\n", context, line, what);
    return 0;
}

int check_bits(double actual, double expected, int line, const char* what) {
    if (check(actual == expected && !signbit(actual) == !signbit(expected), line, what)) return 1;
    printf("    is %.17g, not %.17g\n", actual, expected);
    return 0;
}

int check_status(veer_status actual, veer_status expected, const char* message_part, int line,
                 const char* what) {
    const char* message = actual == VEER_OK ? "" : veer_last_error();
    if (check(actual == expected && strstr(message, message_part) != NULL, line, what)) return 1;
    printf("    gave %d \"%s\", not %d with \"%s\"\n", actual, message, expected, message_part);
    return 0;
}

int finish(void) {
    printf("%d checks, %d failed\n", checks, failures);
    return checks == 0 || failures != 0;
}
