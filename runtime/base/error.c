/* dodo_error cannot grow, since programs are compiled against its size. So its fields are kept in
 * the last bytes of `message`, past the end of the text. A host may write a message of its own over
 * ours, so they count only while they carry the checksum of the text. */
#include "runtime/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct {
  uint32_t checksum;
  int32_t line, offset, opcode;
  uint16_t file_size, place_size; /* both start at the start of the message */
  char rule[32], remedy[8];
} stored_fields;

enum { TEXT_ROOM = sizeof(((dodo_error *)0)->message) - sizeof(stored_fields) };
static const stored_fields no_fields = {.offset = -1, .opcode = -1};

static uint32_t checksum(const char *text) {
  uint32_t sum = 2166136261U;
  for (int i = 0; i < TEXT_ROOM && text[i]; i++) sum = (sum ^ (uint8_t)text[i]) * 16777619U;
  return sum;
}

static stored_fields fields_of(const dodo_error *error) {
  stored_fields fields;
  memcpy(&fields, error->message + TEXT_ROOM, sizeof fields);
  return fields.checksum == checksum(error->message) ? fields : no_fields;
}

static void store(dodo_error *error, stored_fields fields) {
  error->message[TEXT_ROOM - 1] = 0;
  fields.checksum = checksum(error->message);
  memcpy(error->message + TEXT_ROOM, &fields, sizeof fields);
}

void error_set(dodo_error *error, dodo_status status, const char *format, ...) {
  dodo_error made = {status, ""}; /* an argument may be the old message */
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(made.message, TEXT_ROOM, format, arguments);
  va_end(arguments);
  *error = made;
  store(error, no_fields);
}

void error_prepend(dodo_error *error, const char *format, ...) {
  stored_fields fields = fields_of(error);
  char start[TEXT_ROOM];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(start, sizeof start, format, arguments);
  va_end(arguments);
  error_set(error, error->status, "%s%.*s", start, TEXT_ROOM, error->message);
  fields.file_size = fields.place_size = 0;
  fields.line = 0;
  fields.offset = -1;
  store(error, fields);
}

void error_append(dodo_error *error, const char *format, ...) {
  stored_fields fields = fields_of(error);
  error->message[TEXT_ROOM - 1] = 0;
  size_t used = strlen(error->message);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(error->message + used, TEXT_ROOM - used, format, arguments);
  va_end(arguments);
  store(error, fields);
}

void error_set_rule(dodo_error *error, const char *rule) {
  stored_fields fields = fields_of(error);
  snprintf(fields.rule, sizeof fields.rule, "%s", rule);
  store(error, fields);
}

void error_set_remedy(dodo_error *error, const char *remedy) {
  stored_fields fields = fields_of(error);
  snprintf(fields.remedy, sizeof fields.remedy, "%s", remedy);
  store(error, fields);
}

void error_set_opcode(dodo_error *error, unsigned id) {
  stored_fields fields = fields_of(error);
  fields.opcode = (int32_t)id;
  store(error, fields);
}

/* Of a very long file name only the start is shown, so that there is room for the cause. */
static void locate(dodo_error *error, const char *file, const char *within, int line,
                   int32_t offset) {
  char name[sizeof((dodo_error_parts *)0)->file];
  snprintf(name, sizeof name, "%s", file);
  error_prepend(error, "%s%s: ", name, within);
  stored_fields fields = fields_of(error);
  fields.file_size = (uint16_t)strlen(name);
  fields.place_size = (uint16_t)(fields.file_size + strlen(within));
  fields.line = line;
  fields.offset = offset;
  store(error, fields);
}

void error_at_line(dodo_error *error, const char *file, int line) {
  char within[16] = "";
  if (line) snprintf(within, sizeof within, ":%d", line);
  locate(error, file, within, line, -1);
}

void error_at_column(dodo_error *error, const char *file, int line, int column) {
  char within[32];
  snprintf(within, sizeof within, ":%d:%d", line, column);
  locate(error, file, within, line, -1);
}

void error_at_offset(dodo_error *error, const char *file, uint32_t offset, int line) {
  char within[16];
  snprintf(within, sizeof within, "+0x%X", (unsigned)offset);
  locate(error, file, within, line, (int32_t)offset);
}

dodo_error_parts dodo_error_fields(const dodo_error *error) {
  stored_fields kept = error ? fields_of(error) : no_fields;
  dodo_error_parts fields = {
      .line = kept.line, .offset = kept.offset, .opcode = kept.opcode, .cause = ""};
  if (!error) return fields;
  memcpy(fields.rule, kept.rule, sizeof fields.rule);
  memcpy(fields.remedy, kept.remedy, sizeof fields.remedy);
  memcpy(fields.file, error->message, kept.file_size);
  memcpy(fields.place, error->message, kept.place_size);
  fields.cause = error->message + (kept.place_size ? kept.place_size + strlen(": ") : 0);
  return fields;
}
