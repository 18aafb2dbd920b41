#include "runtime/base/words.h"
#include "tools/report/output.h"

#define SEAL_TEXT "dodo may replace this file until it is edited. Checksum: "

static const struct {
  const char *ending, *comment_start, *comment_end;
} formats[] = {[OUTPUT_PATH] = {".dat"},
               [OUTPUT_BYTECODE] = {".scm or .cs"},
               [OUTPUT_COVERAGE] = {".info"},
               [OUTPUT_SASM] = {".sasm", "; ", ""},
               [OUTPUT_LUA] = {".lua", "-- ", ""},
               [OUTPUT_HTML] = {".html", "<!-- ", " -->"},
               [OUTPUT_SVG] = {".svg", "<!-- ", " -->"}};

/* What a file's ending says that it is, unless that suits the output; else NULL. */
static const char *other_kind(const output_file *to) {
  if (name_ends_with(to->path, ".scm") || has_cleo_extension(to->path))
    return to->kind == OUTPUT_BYTECODE ? NULL : "a script";
  if (name_ends_with(to->path, formats[to->kind].ending)) return NULL;
  if (name_ends_with(to->path, ".sasm") || name_ends_with(to->path, ".sc") ||
      name_ends_with(to->path, ".lua"))
    return "a source";
  return to->kind >= OUTPUT_SASM && name_ends_with(to->path, ".dat") ? "a data file" : NULL;
}

bool output_check_name(const output_file *to, const char *flag, const char *input,
                       dodo_error *error) {
  if (to->kind == OUTPUT_DATA) return true;
  if (other_kind(to))
    return FAIL(error, DODO_MISUSE, "the output would replace %s; give %s a name that ends in %s",
                other_kind(to), flag, formats[to->kind].ending);
  return !input || !platform_is_same_file(to->path, input) ||
         FAIL_AT(error, to->path, 0, DODO_MISUSE,
                 "this is the input, and the output would replace it; give %s another file", flag);
}

/* Line ends do not count, since git and editors change them without being asked. */
static phrase seal_of(const output_file *to, const char *text, size_t size) {
  uint64_t sum = HASH_START;
  for (size_t i = 0; i < size; i++)
    if (text[i] != '\r') sum = hash_add(sum, (uint8_t)text[i]);
  for (const char *at = to->owner; at && *at; at++)
    if (*at != '\r') sum = hash_add(sum, (uint8_t)*at);
  return phrase_of("%s" SEAL_TEXT "%016" PRIx64 "%s", formats[to->kind].comment_start, sum,
                   formats[to->kind].comment_end);
}

static bool is_sealed(const output_file *to, const char *text, size_t size) {
  while (size && (text[size - 1] == '\n' || text[size - 1] == '\r')) size--;
  size_t last_line = size;
  while (last_line && text[last_line - 1] != '\n') last_line--;
  return word_is_exactly((word){text + last_line, size - last_line},
                         seal_of(to, text, last_line).text);
}

/* A faulty script may not be readable. It is known by its name and a zero byte, which text has only
 * if it starts with the mark of UTF-16. */
static bool is_bytecode(const char *path, const buffer *old) {
  bool has_zero = memchr(old->bytes, 0, old->size);
  if (has_zero && (name_ends_with(path, ".scm") || has_cleo_extension(path)) &&
      (unsigned char)old->bytes[0] < 0xFE)
    return true;
  dodo_file file = {has_cleo_extension(path) ? "old.cs" : "old.scm", old->bytes, old->size};
  dodo_script *script = dodo_read_script(NULL, &file, 0, NULL);
  bool is_script = script;
  dodo_free_script(script);
  return is_script;
}

static bool is_earlier_result(const output_file *to, const buffer *old) {
  if (to->kind >= OUTPUT_SASM) return is_sealed(to, old->bytes, old->size);
  if (to->kind == OUTPUT_BYTECODE) return is_bytecode(to->path, old);
  return to->kind == OUTPUT_COVERAGE &&
         (!strncmp(old->bytes, "TN:", 3) || !strncmp(old->bytes, "SF:", 3));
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
  if (to->kind >= OUTPUT_SASM) buffer_printf(&whole, "%s\n", seal_of(to, text, result->size).text);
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
