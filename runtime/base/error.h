/* Errors are values. A function that can fail returns false or NULL, and says why here.
 *
 * Say what is wrong with error_set, then name the rule and the place if there are any. Callers
 * read those with dodo_error_fields, and never look for them in the message. */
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

/* Starts a new error, with no rule, place or opcode. */
PRINTF(3) void error_set(dodo_error *error, dodo_status status, const char *format, ...);
/* What stood before the message is no longer its start, so a prepended error has no place. */
PRINTF(2) void error_prepend(dodo_error *error, const char *format, ...);
PRINTF(2) void error_append(dodo_error *error, const char *format, ...);

void error_set_rule(dodo_error *error, const char *rule);
void error_set_remedy(dodo_error *error, const char *remedy);
void error_set_opcode(dodo_error *error, unsigned id);
/* Puts "file:line: " before the message, or "file: " if the line is 0. */
void error_at_line(dodo_error *error, const char *file, int line);
void error_at_column(dodo_error *error, const char *file, int line, int column); /* "file:3:7: " */
/* Puts "file+0x8F2: " before the message. `line` is that of the .sasm source, or 0. */
void error_at_offset(dodo_error *error, const char *file, uint32_t offset, int line);

/* `return FAIL(error, DODO_MISUSE, "...")`. Macros, so that analysers see the false. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
#define FAIL_RULE(error, rule, ...) \
  (error_set(error, __VA_ARGS__), error_set_rule(error, rule), false)
#define FAIL_AT(error, file, line, ...) \
  (error_set(error, __VA_ARGS__), error_at_line(error, file, line), false)
#define FAIL_MEMORY(error) FAIL(error, DODO_NO_MEMORY, "out of memory")

/* The first line of a public function: `CHECK_GIVEN(error, game && name);` returns false or NULL
 * unless those pointers were given. After it `error` can be used even if the caller passed none. */
#define CHECK_GIVEN(error, given) \
  dodo_error unwanted; \
  if (!(error)) (error) = &unwanted; \
  if (!(given)) { \
    error_set(error, DODO_MISUSE, "%s was given NULL for an argument that it needs", __func__); \
    return 0; \
  } \
  (void)0

#endif
