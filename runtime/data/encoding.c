/* From the bytes that an editor saved to plain text. */
#include "runtime/data/text.h"

#include <string.h>

static void add_utf8(buffer *out, uint32_t code) {
  static const unsigned char lead[] = {0x00, 0xC0, 0xE0, 0xF0};
  int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  buffer_char(out, (char)(lead[more] | code >> 6 * more));
  while (more-- > 0) buffer_char(out, (char)(0x80 | (code >> 6 * more & 0x3F)));
}

/* `high` is the place of the high byte in each pair. */
static void add_utf16(buffer *out, const unsigned char *bytes, size_t size, size_t high) {
  for (size_t at = 0; at + 1 < size; at += 2) {
    uint32_t code = (uint32_t)bytes[at + high] << 8 | bytes[at + 1 - high];
    if ((code & 0xFC00) == 0xD800 && at + 3 < size && (bytes[at + 2 + high] & 0xFC) == 0xDC) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10 | (bytes[at + high] & 3U) << 8 | bytes[at + 1 - high]);
    }
    if (at > 0 || code != 0xFEFF) add_utf8(out, (code & 0xFFFFF800) == 0xD800 ? 0xFFFD : code);
  }
}

/* UTF-16 starts with its mark, or else with two characters whose high bytes are zero. */
static bool is_utf16(const unsigned char *bytes, size_t size, size_t high) {
  if (size < 2 || size % 2) return false;
  if (bytes[high] == 0xFE && bytes[1 - high] == 0xFF) return true;
  return size >= 4 && !bytes[high] && !bytes[2 + high];
}

bool text_unwrap(const dodo_file *file, dodo_file *text, saved_as *saved, buffer *storage,
                 dodo_error *error) {
  const unsigned char *bytes = file->size ? file->bytes : "";
  *text = (dodo_file){file->name, bytes, file->size};
  *saved = SAVED_PLAIN;
  bool little = is_utf16(bytes, file->size, 1);
  if (little || is_utf16(bytes, file->size, 0)) {
    add_utf16(storage, bytes, file->size, little);
    *text = (dodo_file){file->name, buffer_string(storage), storage->size};
    *saved = SAVED_AS_UTF16;
  }
  while (text->size >= 3 && !memcmp(text->bytes, "\xEF\xBB\xBF", 3)) {
    *text = (dodo_file){file->name, (const char *)text->bytes + 3, text->size - 3};
    if (*saved == SAVED_PLAIN) *saved = SAVED_WITH_BOM;
  }
  if (!buffer_ok(storage, error)) return false;
  if (!memchr(text->bytes, 0, text->size)) return true;
  return FAIL(error, DODO_BAD_DATA, "%s: not a text file: it holds zero bytes", file->name);
}

const char *text_line_end(const char *at, const char *end, const char **next) {
  while (at < end && *at != '\n' && *at != '\r') at++;
  size_t left = (size_t)(end - at), size = left > 0;
  if (left >= 2 && !memcmp(at, "\r\n", 2)) size = 2;
  /* A CRLF file that was converted to CRLF once more. */
  if (left >= 3 && !memcmp(at, "\r\r\n", 3)) size = 3;
  *next = at + size;
  return at;
}

bool text_decode(const dodo_file *file, buffer *out, dodo_error *error) {
  buffer storage = {0};
  dodo_file text;
  saved_as saved;
  bool ok = text_unwrap(file, &text, &saved, &storage, error);
  const char *next = text.bytes, *end = next + text.size;
  while (ok && next < end) {
    const char *start = next, *stop = text_line_end(start, end, &next);
    buffer_add(out, start, (size_t)(stop - start));
    if (stop < next) buffer_char(out, '\n');
  }
  buffer_free(&storage);
  return ok && buffer_ok(out, error);
}
