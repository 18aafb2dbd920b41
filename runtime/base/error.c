#include "runtime/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(dodo_error *error, dodo_status status, const char *format, ...) {
  dodo_error made = {status, ""}; /* an argument may be the old message */
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(made.message, sizeof made.message, format, arguments);
  va_end(arguments);
  *error = made;
}

void error_prepend(dodo_error *error, const char *format, ...) {
  char start[sizeof error->message];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(start, sizeof start, format, arguments);
  va_end(arguments);
  error_set(error, error->status, "%s%s", start, error->message);
}

void error_append(dodo_error *error, const char *format, ...) {
  size_t used = strlen(error->message);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
  va_end(arguments);
}
