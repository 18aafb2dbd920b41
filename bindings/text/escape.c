#include "bindings/text/escape.h"

#include <string.h>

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

static bool is_control(uint32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0);
}

static bool is_among(uint32_t code, const char *ascii) {
  return code > 0 && code < 0x80 && strchr(ascii, (int)code);
}

/* Writes a character's escape and returns true, or returns false if it needs none. */
typedef bool speller(buffer *out, uint32_t code);

static void escape(buffer *out, const char *text, size_t size, speller *spell) {
  for (size_t at = 0; at < size;) {
    character next = next_character(text + at, size - at);
    if (next.code == REPLACEMENT)
      buffer_text(out, "\xEF\xBF\xBD");
    else if (!spell(out, next.code))
      buffer_add(out, text + at, next.size);
    at += next.size;
  }
}

static bool spell_white_space(buffer *out, uint32_t code) {
  if (!is_among(code, "\n\r\t")) return false;
  buffer_text(out, code == '\n' ? "\\n" : code == '\r' ? "\\r" : "\\t");
  return true;
}

static bool spell_json(buffer *out, uint32_t code) {
  if (is_among(code, "\"\\")) buffer_char(out, '\\');
  if (spell_white_space(out, code)) return true;
  if (!is_control(code) && code != '<' && code != 0x2028 && code != 0x2029) return false;
  buffer_printf(out, "\\u%04x", (unsigned)code);
  return true;
}

static bool spell_line(buffer *out, uint32_t code) {
  if (!is_control(code)) return false;
  if (!spell_white_space(out, code)) buffer_printf(out, "\\x%02X", (unsigned)code);
  return true;
}

static bool spell_xml(buffer *out, uint32_t code) {
  static const char *const entities[] = {
      ['\t'] = "&#9;", ['\n'] = "&#10;", ['\r'] = "&#13;", ['"'] = "&quot;",
      ['&'] = "&amp;", ['\''] = "&#39;", ['<'] = "&lt;",   ['>'] = "&gt;"};
  if (code < COUNT(entities) && entities[code])
    buffer_text(out, entities[code]);
  else if (code == 0xFFFE || code == 0xFFFF) /* XML has no way to write these, or the controls */
    buffer_printf(out, "&#%d;", REPLACEMENT);
  else
    return spell_line(out, code);
  return true;
}

static bool spell_csv(buffer *out, uint32_t code) {
  if (code == '"') buffer_char(out, '"');
  return !is_among(code, "\n\r\t") && spell_line(out, code);
}

void escape_json(buffer *out, const char *text, size_t size) {
  buffer_char(out, '"');
  escape(out, text, size, spell_json);
  buffer_char(out, '"');
}

void escape_xml(buffer *out, const char *text, size_t size) {
  escape(out, text, size, spell_xml);
}

void escape_csv(buffer *out, const char *text, size_t size) {
  bool quoted = false;
  for (size_t i = 0; i < size && !quoted; i++) quoted = is_among((uint8_t)text[i], ",;\"\n\r\t");
  if (quoted) buffer_char(out, '"');
  if (size && is_among((uint8_t)text[0], "=+-@\t\r")) buffer_char(out, '\'');
  escape(out, text, size, spell_csv);
  if (quoted) buffer_char(out, '"');
}

void escape_line(buffer *out, const char *text, size_t size) {
  escape(out, text, size, spell_line);
}

void escape_lua(buffer *out, const char *text, size_t size) {
  buffer_char(out, '"');
  for (size_t at = 0; at < size;) {
    character next = next_character(text + at, size - at);
    if (is_among(next.code, "\"\\")) buffer_char(out, '\\');
    bool spelled = next.code == REPLACEMENT || is_control(next.code);
    for (size_t end = at + next.size; at < end; at++)
      buffer_printf(out, spelled ? "\\x%02X" : "%c", (uint8_t)text[at]);
  }
  buffer_char(out, '"');
}
