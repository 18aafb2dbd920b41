/* Errors are values. A function that can fail returns false or NULL, and says why here.
 *
 * Say what is wrong with error_set, then name the rule and the place if there are any. Callers
 * read those as fields, and never look for them in the message. */
#ifndef DODO_BASE_ERROR_H
#define DODO_BASE_ERROR_H

#include "runtime/dodo.h"

#include <stdarg.h>

#if defined(__MINGW32__)
#define PRINTF(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#elif defined(__GNUC__)
#define PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define PRINTF(at)
#endif

/* For a parameter that a function's type requires, and that the function may leave unused. */
#ifdef __GNUC__
#define UNUSED __attribute__((unused))
#else
#define UNUSED
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Copies a text into an array, such as `error->subject`, and cuts off what does not fit. */
#define SET_TEXT(array, text) set_bounded(array, sizeof(array), text)
void set_bounded(char *to, size_t room, const char *text);

/* A short text that is returned by value, so that it can be an argument of printf. */
typedef struct {
  char text[256];
} phrase;

PRINTF(1) phrase phrase_of(const char *format, ...); /* cuts off what does not fit */

/* Makes the record empty. A host's function is given such a one, as it may fill only a part. */
void error_clear(dodo_error *error);
/* Starts a new error, with no rule, place or opcode. */
PRINTF(3) void error_set(dodo_error *error, dodo_status status, const char *format, ...);
void error_set_with(dodo_error *error, dodo_status status, const char *format, va_list values);
/* What stood before the message is no longer its start, so a prepended error has no place. */
PRINTF(2) void error_prepend(dodo_error *error, const char *format, ...);
PRINTF(2) void error_append(dodo_error *error, const char *format, ...);

static inline void error_set_rule(dodo_error *error, const char *rule) {
  SET_TEXT(error->rule, rule);
}

/* The message without its place. */
static inline const char *error_cause(const dodo_error *error) {
  return error->message + error->cause_at;
}

/* Puts "file:3:7: " before the message. A column or a line that is 0 is left out. */
void error_at_column(dodo_error *error, const char *file, int line, int column);

static inline void error_at_line(dodo_error *error, const char *file, int line) {
  error_at_column(error, file, line, 0);
}

/* Puts "file:line: " before the message, or "file+0x8F2: " if the line is 0. */
void error_at_offset(dodo_error *error, const char *file, uint32_t offset, int line);

/* `return FAIL(error, DODO_MISUSE, "...")`. Macros, so that analysers see the false. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
#define FAIL_RULE(error, rule, ...) \
  (error_set(error, __VA_ARGS__), error_set_rule(error, rule), false)
#define FAIL_AT(error, file, line, ...) \
  (error_set(error, __VA_ARGS__), error_at_line(error, file, line), false)
#define FAIL_RULE_IN(error, file, ...) \
  ((void)FAIL_RULE(error, __VA_ARGS__), error_at_line(error, file, 0), false)
#define FAIL_MEMORY(error) FAIL(error, DODO_NO_MEMORY, "out of memory")
/* In a function that returns a pointer: `return AS_NULL(FAIL_MEMORY(error))`. */
#define AS_NULL(failure) ((void)(failure), (void *)0)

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
