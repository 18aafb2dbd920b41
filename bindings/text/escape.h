/* Users' text stays text. Invalid UTF-8 becomes U+FFFD everywhere. */
#ifndef DODO_REPORT_ESCAPE_H
#define DODO_REPORT_ESCAPE_H

#include "runtime/base/base.h"

/* With its quotes; safe inside an HTML script element too. */
void escape_json(buffer *out, const char *text, size_t size);
/* For XML, SVG and HTML, in content and in quoted attributes. */
void escape_xml(buffer *out, const char *text, size_t size);
/* One field, quoted if need be, that no spreadsheet takes for a formula. */
void escape_csv(buffer *out, const char *text, size_t size);
/* A string of Lua, with its quotes. It alone keeps every byte, so it can name a file. */
void escape_lua(buffer *out, const char *text, size_t size);
/* One line for a terminal or a text file: control characters are spelled out. */
void escape_line(buffer *out, const char *text, size_t size);

#endif
