/* Errors are values. A function that can fail returns false or NULL, and says why here. */
#ifndef DODO_BASE_ERROR_H
#define DODO_BASE_ERROR_H

#include "runtime/dodo.h"

#if defined(__MINGW32__)
#define PRINTF(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#elif defined(__GNUC__)
#define PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define PRINTF(at)
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))

PRINTF(3) void error_set(dodo_error *error, dodo_status status, const char *format, ...);
PRINTF(2) void error_prepend(dodo_error *error, const char *format, ...);
PRINTF(2) void error_append(dodo_error *error, const char *format, ...);

/* `return FAIL(error, DODO_MISUSE, "...")`. Macros, so that analysers see the false. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
#define FAIL_MEMORY(error) FAIL(error, DODO_NO_MEMORY, "out of memory")

#endif
