/* From the bytes that an editor saved to plain text. */
#ifndef DODO_BASE_TEXT_H
#define DODO_BASE_TEXT_H

#include "runtime/base/buffer.h"

/* Adds the file's text to `out` with LF line ends and no byte-order mark. UTF-16 becomes UTF-8;
 * other bytes stay as they are. A file that holds a zero byte is refused. */
bool text_decode(const dodo_file *file, buffer *out, dodo_error *error);

/* The same for a file on disk. */
bool text_read(const char *path, buffer *out, dodo_error *error);

/* The first half of text_decode: `text` points into the file, or for UTF-16 into `storage`. */
typedef enum { SAVED_PLAIN, SAVED_WITH_BOM, SAVED_AS_UTF16 } saved_as;
bool text_unwrap(const dodo_file *file, dodo_file *text, saved_as *saved, buffer *storage,
                 dodo_error *error);
/* The end of the line that starts at `at`; `next` is where the following one starts. */
const char *text_line_end(const char *at, const char *end, const char **next);

/* Word processors and web pages put some characters where source code needs plain ones. If the text
 * starts with one, in UTF-8 or Windows-1252, this names it and says what to type in its place:
 * "a curly quote; type a straight \" instead". Otherwise it gives NULL. */
const char *pasted_character(const char *text, size_t size);

#endif
