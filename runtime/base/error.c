#include "runtime/base/base.h"

/* The texts are long, so only their first bytes are cleared. */
void error_clear(dodo_error *error) {
  error->status = DODO_OK;
  error->is_error = true;
  error->cause_at = error->why_at = error->line = error->column = 0;
  error->offset = error->opcode = -1;
  *error->message = *error->rule = *error->reason = *error->remedy = 0;
  *error->script = *error->subject = *error->source = *error->file = 0;
}

void error_set_with(dodo_error *error, dodo_status status, const char *format, va_list values) {
  char message[sizeof error->message]; /* an argument may be the old message */
  vsnprintf(message, sizeof message, format, values);
  error_clear(error);
  error->status = status;
  SET_TEXT(error->message, message);
}

void error_set(dodo_error *error, dodo_status status, const char *format, ...) {
  va_list values;
  va_start(values, format);
  error_set_with(error, status, format, values);
  va_end(values);
}

void error_prepend(dodo_error *error, const char *format, ...) {
  char text[sizeof error->message];
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  size_t used = strlen(text);
  set_bounded(text + used, sizeof text - used, error->message);
  SET_TEXT(error->message, text);
  size_t why_at = used + (size_t)error->why_at;
  error->why_at = why_at < strlen(text) ? (int)why_at : 0;
  error->cause_at = error->line = error->column = 0;
  error->offset = -1;
  *error->source = *error->file = 0;
}

void error_append(dodo_error *error, const char *format, ...) {
  size_t used = strlen(error->message);
  va_list values;
  va_start(values, format);
  vsnprintf(error->message + used, sizeof error->message - used, format, values);
  va_end(values);
}

/* Of a very long file name only the start is shown, so that there is room for the cause. */
static void locate(dodo_error *error, const char *file, const char *within) {
  char place[700];
  int size = snprintf(place, sizeof place, "%.639s%s: ", file, within);
  error_prepend(error, "%s", place);
  error->cause_at = size;
  SET_TEXT(error->file, file);
}

void error_at_column(dodo_error *error, const char *file, int line, int column) {
  locate(error, file, line ? phrase_of(column ? ":%d:%d" : ":%d", line, column).text : "");
  error->line = line;
  error->column = column;
}

void error_at_offset(dodo_error *error, const char *file, uint32_t offset, int line) {
  phrase within = line ? phrase_of(":%d", line) : phrase_of("+0x%X", (unsigned)offset);
  locate(error, file, within.text);
  error->line = line;
  error->offset = (int)offset;
}

void set_bounded(char *to, size_t room, const char *text) {
  size_t size = strlen(text);
  if (size >= room) size = room - 1;
  memmove(to, text, size);
  to[size] = 0;
}

phrase phrase_of(const char *format, ...) {
  phrase it;
  va_list values;
  va_start(values, format);
  vsnprintf(it.text, sizeof it.text, format, values);
  va_end(values);
  return it;
}
