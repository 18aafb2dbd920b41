/* Growing storage. All zero is empty. */
#ifndef DODO_BASE_BUFFER_H
#define DODO_BASE_BUFFER_H

#include "runtime/base/error.h"

/* Bytes, with a zero after the last. A failed allocation sets `failed` and makes every later
 * write do nothing, so a writer checks once, at the end. */
typedef struct {
  char *bytes; /* NULL while nothing has been added */
  size_t size, capacity;
  bool failed;
  bool is_fixed; /* `bytes` is the caller's own array, and what does not fit in it is cut off */
} buffer;

/* The address of a fixed buffer that fills an array, which must start as an empty text. */
#define BUFFER_OVER(array) (&(buffer){array, .capacity = sizeof(array), .is_fixed = true})

void buffer_add(buffer *out, const void *bytes, size_t size);
void buffer_char(buffer *out, char c);
void buffer_text(buffer *out, const char *text);
/* Not for %f or %g, which obey the locale: see number.h. */
PRINTF(2) void buffer_printf(buffer *out, const char *format, ...);
void buffer_vprintf(buffer *out, const char *format, va_list values);
const char *buffer_string(const buffer *in); /* never NULL */
bool buffer_ok(const buffer *in, dodo_error *error);
void buffer_clear(buffer *out); /* empties it and keeps the storage */
void buffer_free(buffer *out);

/* Makes room for items[count]. `items` is the address of the array's pointer. */
bool array_grow(void *items, size_t *capacity, size_t count, size_t item_size);
#define ARRAY_GROW(items, capacity, count) array_grow(&(items), &(capacity), count, sizeof *(items))

/* An array that grows. Its items move, so they are referred to by index. APPEND is false if there
 * is no memory, and then changes nothing. */
#define LIST(type) \
  struct { \
    type *items; \
    size_t count, capacity; \
  }
#define APPEND(list, ...) \
  (ARRAY_GROW((list).items, (list).capacity, (list).count) && \
   ((list).items[(list).count] = __VA_ARGS__, ++(list).count))

/* A copy with a zero after it, for the caller to free; NULL if there is no memory. */
char *copy_bytes(const void *bytes, size_t size);
char *copy_text(const char *text);

#endif
