/* Splits .sasm text into words. */
#include "runtime/scm/sasm_assembler.h"

#include <string.h>

static char peek(const assembler *as, size_t ahead) {
  if (ahead >= (size_t)(as->end - as->next)) return '\n';
  return as->next[ahead];
}

static char take(assembler *as) {
  char c = *as->next++;
  as->place.column += (peek(as, 0) & 0xC0) != 0x80; /* columns count characters, not UTF-8 bytes */
  return c;
}

static bool at_gap(const assembler *as) {
  return peek(as, 0) == ' ' || peek(as, 0) == '\t' || peek(as, 0) == ',';
}

static bool at_line_end(const assembler *as) {
  char c = peek(as, 0);
  return c == '\n' || c == ';' || (c == '/' && peek(as, 1) == '/');
}

static bool keep(assembler *as, char c) {
  token *it = &as->word;
  if (it->size == MAX_WORD) return REFUSE(as, "a word may have at most %d characters", MAX_WORD);
  it->text[it->size++] = c;
  it->text[it->size] = 0;
  return true;
}

/* What follows a backslash. */
static bool read_escape(assembler *as, char *c) {
  const char digits[] = {peek(as, 1), peek(as, 2)};
  uint32_t byte = 0;
  *c = peek(as, 0);
  if (*c == 'x' && parse_digits(digits, 2, 16, &byte)) {
    *c = (char)byte;
    take(as);
    take(as);
  } else if (*c != '\\' && *c != '\'' && *c != '"') {
    return REFUSE(as, "a backslash goes before a quote, a backslash, or x and two hex digits");
  }
  take(as);
  return true;
}

static bool read_quoted(assembler *as) {
  char quote = take(as);
  as->word.quoted = true;
  while (peek(as, 0) != quote) {
    if (peek(as, 0) == '\n') return REFUSE(as, "this text has no closing %c", quote);
    char c = take(as);
    if ((c == '\\' && !read_escape(as, &c)) || !keep(as, c)) return false;
  }
  take(as);
  return true;
}

/* An opcode's number needs no space after its colon. Only a width follows other numbers so. */
static bool ends_number(const assembler *as) {
  const token *it = &as->word;
  uint32_t number = 0;
  bool width = name_lower(peek(as, 0)) == 'i' && peek(as, 1) >= '0' && peek(as, 1) <= '9';
  width |= name_lower(peek(as, 0)) == 'f' && !is_name((const char[]){peek(as, 1), 0});
  return it->size == 5 && it->text[4] == ':' && parse_digits(it->text, 4, 16, &number) && !width;
}

bool next_word(assembler *as) {
  while (at_gap(as)) take(as);
  token *it = &as->word;
  it->text[0] = 0;
  it->size = 0;
  it->quoted = false;
  it->absent = at_line_end(as);
  it->place = as->place;
  if (peek(as, 0) == '\'' || peek(as, 0) == '"') return read_quoted(as);
  while (!at_gap(as) && !at_line_end(as) && !ends_number(as)) {
    char c = take(as);
    if ((uint8_t)c < ' ') return REFUSE(as, "the byte %02X is not text", (unsigned)c);
    if (!keep(as, c)) return false;
  }
  return true;
}

bool next_line(assembler *as) {
  while (peek(as, 0) != '\n') as->next++;
  if (as->next == as->end) return false;
  as->next++;
  as->place = (text_place){as->place.line + 1, 1};
  return true;
}

bool parse_unsigned(const char *text, uint32_t *value) {
  bool hex = text[0] == '0' && name_lower(text[1]) == 'x';
  return hex ? parse_digits(text + 2, strlen(text + 2), 16, value)
             : parse_digits(text, strlen(text), 10, value);
}
