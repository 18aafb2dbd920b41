#include "bindings/text/escape.h"

enum { REPLACEMENT = 0xFFFD };

typedef struct {
  uint32_t code;
  size_t size; /* the bytes it took */
} character;

/* A byte that starts no valid sequence is one REPLACEMENT. */
static character next_character(const char *text, size_t available) {
  static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
  const character invalid = {REPLACEMENT, 1};
  uint32_t code = (uint8_t)text[0];
  if (code < 0x80) return (character){code, 1};
  size_t size = code >= 0xF0 ? 4 : code >= 0xE0 ? 3 : 2;
  if (code < 0xC0 || code >= 0xF8 || size > available) return invalid;
  code &= 0x7FU >> size;
  for (size_t i = 1; i < size; i++) {
    if ((text[i] & 0xC0) != 0x80) return invalid;
    code = code << 6 | (text[i] & 0x3F);
  }
  bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < least[size] || code > 0x10FFFF || surrogate ? invalid : (character){code, size};
}

/* The ASCII characters that a format writes in a way of its own. */
static const char *const spellings[][128] = {
    [FOR_LINE] = {['\t'] = "\\t", ['\n'] = "\\n", ['\r'] = "\\r"},
    [FOR_TERMINAL] = {['\t'] = "\t", ['\n'] = "\n", ['\r'] = "\\r"},
    [FOR_JSON] = {['\t'] = "\\t",
                  ['\n'] = "\\n",
                  ['\r'] = "\\r",
                  ['"'] = "\\\"",
                  ['\\'] = "\\\\",
                  ['<'] = "\\u003c"},
    [FOR_XML] = {['\t'] = "&#9;",
                 ['\n'] = "&#10;",
                 ['\r'] = "&#13;",
                 ['"'] = "&quot;",
                 ['&'] = "&amp;",
                 ['\''] = "&#39;",
                 ['<'] = "&lt;",
                 ['>'] = "&gt;"},
    [FOR_CSV] = {['\t'] = "\t", ['\n'] = "\n", ['\r'] = "\r", ['"'] = "\"\""},
    [FOR_LUA] = {['"'] = "\\\"", ['\\'] = "\\\\"}};

void escape_bytes(buffer *out, text_format in, const char *text, size_t size) {
  bool is_quoted = in == FOR_JSON || in == FOR_LUA;
  for (size_t at = 0; in == FOR_CSV && at < size; at++)
    is_quoted |= text[at] && strchr(",;\"\n\r\t", text[at]);
  if (is_quoted) buffer_char(out, '"');
  if (in == FOR_CSV && size && *text && strchr("=+-@\t\r", *text)) buffer_char(out, '\'');
  for (size_t at = 0; at < size;) {
    character next = next_character(text + at, size - at);
    unsigned code = next.code;
    bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    if (code < 0x80 && spellings[in][code])
      buffer_text(out, spellings[in][code]);
    else if (in == FOR_LUA && (is_control || code == REPLACEMENT))
      for (size_t i = 0; i < next.size; i++) buffer_printf(out, "\\x%02X", (uint8_t)text[at + i]);
    else if (in == FOR_JSON && (is_control || code == 0x2028 || code == 0x2029))
      buffer_printf(out, "\\u%04x", code);
    else if (in == FOR_XML && (code == 0xFFFE || code == 0xFFFF)) /* XML cannot write these */
      buffer_printf(out, "&#%d;", REPLACEMENT);
    else if (is_control)
      buffer_printf(out, "\\x%02X", code);
    else if (code == REPLACEMENT)
      buffer_text(out, "\xEF\xBF\xBD");
    else
      buffer_add(out, text + at, next.size);
    at += next.size;
  }
  if (is_quoted) buffer_char(out, '"');
}

void escape_text(buffer *out, text_format in, const char *text) {
  escape_bytes(out, in, text, strlen(text));
}

void escape_word(buffer *out, const char *before, const char *text) {
  buffer_text(out, before);
  escape_text(out, FOR_LINE, text);
}
