#include "runtime/base/base.h"

bool array_grow(void *items, size_t *capacity, size_t count, size_t item_size) {
  if (count < *capacity) return true;
  if (count > SIZE_MAX / 4 / item_size) return false;
  size_t wanted = *capacity ? *capacity * 2 : 8;
  if (wanted <= count) wanted = count + 1;
  void *storage;
  memcpy(&storage, items, sizeof storage);
  storage = realloc(storage, wanted * item_size);
  if (!storage) return false;
  memcpy(items, &storage, sizeof storage);
  *capacity = wanted;
  return true;
}

/* Lengthens the buffer as far as it may, and returns where the new bytes go. */
static char *extend(buffer *out, size_t size) {
  if (out->is_fixed && size >= out->capacity - out->size) size = out->capacity - out->size - 1;
  if (out->failed || !ARRAY_GROW(out->bytes, out->capacity, out->size + size)) {
    out->failed = true;
    return NULL;
  }
  out->size += size;
  out->bytes[out->size] = 0;
  return out->bytes + out->size - size;
}

void buffer_add(buffer *out, const void *bytes, size_t size) {
  char *to = extend(out, size);
  if (to && size) memcpy(to, bytes, (size_t)(out->bytes + out->size - to));
}

void buffer_char(buffer *out, char c) {
  buffer_add(out, &c, 1);
}

void buffer_text(buffer *out, const char *text) {
  buffer_add(out, text, strlen(text));
}

void buffer_vprintf(buffer *out, const char *format, va_list values) {
  char small[256];
  va_list again;
  va_copy(again, values);
  int size = vsnprintf(small, sizeof small, format, values);
  char *to = size < (int)sizeof small ? NULL : extend(out, (size_t)size);
  if (to)
    vsnprintf(to, out->capacity - (size_t)(to - out->bytes), format, again);
  else if (size < (int)sizeof small)
    buffer_add(out, small, size < 0 ? 0 : (size_t)size);
  va_end(again);
}

void buffer_printf(buffer *out, const char *format, ...) {
  va_list values;
  va_start(values, format);
  buffer_vprintf(out, format, values);
  va_end(values);
}

const char *buffer_string(const buffer *in) {
  return in->bytes ? in->bytes : "";
}

bool buffer_ok(const buffer *in, dodo_error *error) {
  return !in->failed || FAIL_MEMORY(error);
}

void buffer_clear(buffer *out) {
  out->size = 0;
  if (out->bytes) out->bytes[0] = 0;
}

void buffer_free(buffer *out) {
  free(out->bytes);
  *out = (buffer){0};
}

char *copy_bytes(const void *bytes, size_t size) {
  char *copy = malloc(size + 1);
  if (!copy) return NULL;
  if (size) memcpy(copy, bytes, size);
  copy[size] = 0;
  return copy;
}

char *copy_text(const char *text) {
  return copy_bytes(text, strlen(text));
}
