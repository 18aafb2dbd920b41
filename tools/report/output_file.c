#include "tools/report/output_file.h"
#include "runtime/base/file.h"
#include "runtime/base/platform.h"
#include "runtime/dodo_tools.h"
#include "tools/report/output.h"

#include <string.h>

#define SEAL_TEXT "dodo may replace this file until it is edited. Checksum: "

static const char *const seal_comments[][2] = {
    [OUTPUT_SASM] = {"; ", ""}, [OUTPUT_LUA] = {"-- ", ""}, [OUTPUT_MARKUP] = {"<!-- ", " -->"}};

/* FNV-1a. Line ends do not count, since git and editors change them without being asked. */
static uint64_t add_to_checksum(uint64_t sum, const char *text, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (text[i] != '\r') sum = (sum ^ (unsigned char)text[i]) * UINT64_C(0x100000001B3);
  return sum;
}

static void add_seal(buffer *out, const output_file *to, const char *text, size_t size) {
  uint64_t sum = add_to_checksum(UINT64_C(0xCBF29CE484222325), text, size);
  if (to->owner) sum = add_to_checksum(sum, to->owner, strlen(to->owner));
  buffer_printf(out, "%s" SEAL_TEXT "%016llx%s", seal_comments[to->kind][0],
                (unsigned long long)sum, seal_comments[to->kind][1]);
}

static bool is_sealed(const output_file *to, const char *text, size_t size) {
  while (size && (text[size - 1] == '\n' || text[size - 1] == '\r')) size--;
  size_t last_line = size;
  while (last_line && text[last_line - 1] != '\n') last_line--;
  buffer seal = {0};
  add_seal(&seal, to, text, last_line);
  bool same = !seal.failed && seal.size == size - last_line &&
              !memcmp(seal.bytes, text + last_line, seal.size);
  buffer_free(&seal);
  return same;
}

/* A faulty script may not be readable. It is known by its name and a zero byte, which text has only
 * if it starts with the mark of UTF-16. */
static bool is_bytecode(const char *path, const buffer *old) {
  dodo_error ignored;
  bool has_zero = memchr(old->bytes, 0, old->size);
  if (has_zero && (name_ends_with(path, ".scm") || has_cleo_extension(path)) &&
      (unsigned char)old->bytes[0] < 0xFE)
    return true;
  dodo_file file = {has_cleo_extension(path) ? "old.cs" : "old.scm", old->bytes, old->size};
  dodo_script *script = dodo_read_script(NULL, &file, 0, &ignored);
  bool is_script = script;
  dodo_free_script(script);
  return is_script;
}

static bool is_earlier_result(const output_file *to, const buffer *old) {
  switch (to->kind) {
  case OUTPUT_DATA: return false;
  case OUTPUT_BYTECODE: return is_bytecode(to->path, old);
  case OUTPUT_COVERAGE: return !strncmp(old->bytes, "TN:", 3) || !strncmp(old->bytes, "SF:", 3);
  default: return is_sealed(to, old->bytes, old->size);
  }
}

bool output_may_replace(const output_file *to, const dodo_file *result, dodo_error *error) {
  if (!to->path || is_stdout(to->path) || to->force || platform_kind(to->path) != ENTRY_FILE)
    return true;
  buffer old = {0};
  bool may = file_read(to->path, &old, error) &&
             (!old.size || is_earlier_result(to, &old) ||
              (result && result->size == old.size && !memcmp(result->bytes, old.bytes, old.size)));
  buffer_free(&old);
  return may || FAIL_AT(error, to->path, 0, DODO_MISUSE,
                        "this file is kept, as it may hold someone's work%s; name another, or add "
                        "--force to replace it",
                        to->owner ? " or belong to another script" : "");
}

bool output_save(const output_file *to, const dodo_file *result, dodo_error *error) {
  const char *text = result->size ? result->bytes : "";
  if (!to->path || is_stdout(to->path)) {
    fwrite(text, 1, result->size, stdout);
    return true;
  }
  buffer whole = {0};
  buffer_add(&whole, text, result->size);
  if (to->kind >= OUTPUT_SASM) {
    add_seal(&whole, to, text, result->size);
    buffer_text(&whole, "\n");
  }
  bool ok = buffer_ok(&whole, error) && output_may_replace(to, result, error) &&
            save_file(to->path, buffer_string(&whole), whole.size, error);
  buffer_free(&whole);
  return ok;
}

int output_write(const output_file *to, const dodo_file *result) {
  dodo_error error;
  return output_save(to, result, &error) ? EXIT_FINE : report_error(&error);
}

int output_write_buffer(const output_file *to, buffer *result) {
  dodo_error error;
  int status = buffer_ok(result, &error)
                   ? output_write(to, &(dodo_file){to->path, result->bytes, result->size})
                   : report_error(&error);
  buffer_free(result);
  return status;
}

int write_result(buffer *result) {
  return output_write_buffer(&(output_file){0}, result);
}
