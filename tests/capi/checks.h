// The assertions of the C test programs. One that fails is printed, and the program goes on.
#ifndef CHECKS_H
#define CHECKS_H

#include <math.h>
#include <string.h>

#include "veer/veer.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Printed with each failure.
extern const char* context;

/// Each of these returns whether the check passed.
int check(int passed, int line, const char* what);
int check_bits(double actual, double expected, int line, const char* what);
int check_status(veer_status actual, veer_status expected, const char* message_part, int line,
                 const char* what);

#define CHECK(condition) check((condition) != 0, __LINE__, #condition)
#define SAME(actual, expected) CHECK((actual) == (expected))
#define SAME_TEXT(actual, expected) CHECK(strcmp(actual, expected) == 0)
#define SAME_BITS(actual, expected) check_bits(actual, expected, __LINE__, #actual)
#define MUST(call) check_status(call, VEER_OK, "", __LINE__, #call)
#define FAILS(call, status, message_part) check_status(call, status, message_part, __LINE__, #call)

/// Prints the counts, and gives the exit status.
int finish(void);

#ifdef __cplusplus
}
#endif

#endif
