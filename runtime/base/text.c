#include "runtime/base/base.h"

/* UTF-16 starts with its mark, or else with two characters whose high bytes are zero. `high` is
 * the place of the high byte in each pair. */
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
    if (!platform_from_utf16(file, !little, storage, error)) return false;
    *text = (dodo_file){file->name, buffer_string(storage), storage->size};
    *saved = SAVED_AS_UTF16;
  }
  while (text->size >= 3 && !memcmp(text->bytes, "\xEF\xBB\xBF", 3)) {
    *text = (dodo_file){file->name, (const char *)text->bytes + 3, text->size - 3};
    if (*saved == SAVED_PLAIN) *saved = SAVED_WITH_BOM;
  }
  if (!memchr(text->bytes, 0, text->size)) return true;
  return FAIL_RULE_IN(error, file->name, "not-text", DODO_BAD_DATA,
                      "not a text file: it holds zero bytes");
}

const char *text_line_end(const char *at, const char *end, const char **next) {
  while (at < end && (*at > '\r' || (*at != '\n' && *at != '\r'))) at++;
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

bool text_read(const char *path, buffer *out, dodo_error *error) {
  buffer bytes = {0};
  bool ok = file_read(path, &bytes, error) &&
            text_decode(&(dodo_file){path, buffer_string(&bytes), bytes.size}, out, error);
  buffer_free(&bytes);
  return ok;
}

/* Each pasted character has its spellings in UTF-8 and then, where it has one, in Windows-1252. */
static const struct {
  const char *spellings[8], *explanation;
} characters[] = {{{"\xE2\x80\x9C", "\xE2\x80\x9D", "\xE2\x80\x9E", "\x93", "\x94", "\x84"},
                   "a curly quote; type a straight \" instead"},
                  {{"\xE2\x80\x98", "\xE2\x80\x99", "\xE2\x80\x9A", "\x91", "\x92", "\x82"},
                   "a curly quote; type a straight ' instead"},
                  {{"\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x87", "\xA0"},
                   "a no-break space; type an ordinary space instead"},
                  {{"\xE2\x80\x82", "\xE2\x80\x83", "\xE2\x80\x89", "\xE3\x80\x80"},
                   "a typographic space; type an ordinary space instead"},
                  {{"\xE2\x80\x8B", "\xEF\xBB\xBF"}, "an invisible zero-width space; delete it"},
                  {{"\xE2\x80\x93", "\xE2\x80\x94", "\xE2\x88\x92", "\x96", "\x97"},
                   "a typographic dash; type - or -- instead"},
                  {{"\xE2\x80\xA6", "\x85"}, "an ellipsis; type three dots instead"}};

const char *pasted_character(const char *text, size_t size) {
  for (size_t i = 0; i < COUNT(characters); i++)
    for (const char *const *spelling = characters[i].spellings; *spelling; spelling++)
      if (strlen(*spelling) <= size && memcmp(text, *spelling, strlen(*spelling)) == 0)
        return characters[i].explanation;
  return NULL;
}
