/* Users' text stays text. Invalid UTF-8 becomes U+FFFD everywhere. */
#ifndef DODO_REPORT_ESCAPE_H
#define DODO_REPORT_ESCAPE_H

#include "runtime/base/base.h"

typedef enum {
  FOR_LINE,     /* one line of a terminal or a text file: control characters are spelled out */
  FOR_TERMINAL, /* the same, but line ends and tabs stay */
  FOR_JSON,     /* with its quotes; safe inside an HTML script element too */
  FOR_XML,      /* also SVG and HTML, in content and in quoted attributes */
  FOR_CSV,      /* one field, quoted if need be, that no spreadsheet takes for a formula */
  FOR_LUA       /* with its quotes. It alone keeps every byte, so it can name a file */
} text_format;

void escape_bytes(buffer *out, text_format in, const char *text, size_t size);
void escape_text(buffer *out, text_format in, const char *text);
/* Adds `before` as it is, and then the text for a line. */
void escape_word(buffer *out, const char *before, const char *text);

#endif
