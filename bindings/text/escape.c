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

typedef enum { IN_LINE, IN_JSON, IN_XML, IN_CSV, IN_LUA } text_format;

/* The ASCII characters that a format writes in a way of its own. */
static const char *const spellings[][128] = {
    [IN_LINE] = {['\t'] = "\\t", ['\n'] = "\\n", ['\r'] = "\\r"},
    [IN_JSON] = {['\t'] = "\\t",
                 ['\n'] = "\\n",
                 ['\r'] = "\\r",
                 ['"'] = "\\\"",
                 ['\\'] = "\\\\",
                 ['<'] = "\\u003c"},
    [IN_XML] = {['\t'] = "&#9;",
                ['\n'] = "&#10;",
                ['\r'] = "&#13;",
                ['"'] = "&quot;",
                ['&'] = "&amp;",
                ['\''] = "&#39;",
                ['<'] = "&lt;",
                ['>'] = "&gt;"},
    [IN_CSV] = {['\t'] = "\t", ['\n'] = "\n", ['\r'] = "\r", ['"'] = "\"\""},
    [IN_LUA] = {['"'] = "\\\"", ['\\'] = "\\\\"}};

static void escape(buffer *out, const char *text, size_t size, text_format in) {
  for (size_t at = 0; at < size;) {
    character next = next_character(text + at, size - at);
    unsigned code = next.code;
    bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    if (code < 0x80 && spellings[in][code])
      buffer_text(out, spellings[in][code]);
    else if (in == IN_LUA && (is_control || code == REPLACEMENT))
      for (size_t i = 0; i < next.size; i++) buffer_printf(out, "\\x%02X", (uint8_t)text[at + i]);
    else if (in == IN_JSON && (is_control || code == 0x2028 || code == 0x2029))
      buffer_printf(out, "\\u%04x", code);
    else if (in == IN_XML && (code == 0xFFFE || code == 0xFFFF)) /* XML cannot write these */
      buffer_printf(out, "&#%d;", REPLACEMENT);
    else if (is_control)
      buffer_printf(out, "\\x%02X", code);
    else if (code == REPLACEMENT)
      buffer_text(out, "\xEF\xBF\xBD");
    else
      buffer_add(out, text + at, next.size);
    at += next.size;
  }
}

void escape_json(buffer *out, const char *text, size_t size) {
  buffer_char(out, '"');
  escape(out, text, size, IN_JSON);
  buffer_char(out, '"');
}

void escape_xml(buffer *out, const char *text, size_t size) {
  escape(out, text, size, IN_XML);
}

void escape_csv(buffer *out, const char *text, size_t size) {
  bool quoted = false;
  for (size_t i = 0; i < size && !quoted; i++) quoted = text[i] && strchr(",;\"\n\r\t", text[i]);
  if (quoted) buffer_char(out, '"');
  if (size && *text && strchr("=+-@\t\r", *text)) buffer_char(out, '\'');
  escape(out, text, size, IN_CSV);
  if (quoted) buffer_char(out, '"');
}

void escape_line(buffer *out, const char *text, size_t size) {
  escape(out, text, size, IN_LINE);
}

void escape_lua(buffer *out, const char *text, size_t size) {
  buffer_char(out, '"');
  escape(out, text, size, IN_LUA);
  buffer_char(out, '"');
}
