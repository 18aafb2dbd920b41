#include "runtime/base/base.h"

#include <errno.h>

enum { MAX_LINKS = 40 };

static bool refuse_folder(const char *path, dodo_error *error) {
  return FAIL_AT(error, path, 0, DODO_NO_FILE, "this is a folder; name a file");
}

/* The size is found by reading, since a pipe or a device has none to ask for. */
static bool read_stream(FILE *stream, const char *path, buffer *out, dodo_error *error) {
  char chunk[16384];
  size_t size;
  do {
    size = fread(chunk, 1, sizeof chunk, stream);
    if (ferror(stream)) return platform_fail(path, "read", error);
    if (out->size + size > MAX_FILE_SIZE)
      return FAIL_AT(error, path, 0, DODO_BAD_DATA,
                     "the file is too large: dodo reads under %d MiB", (MAX_FILE_SIZE + 1) >> 20);
    buffer_add(out, chunk, size);
  } while (size == sizeof chunk && !out->failed);
  return buffer_ok(out, error);
}

bool file_read(const char *path, buffer *out, dodo_error *error) {
  if (platform_kind(path) == ENTRY_FOLDER) return refuse_folder(path, error);
  FILE *stream = platform_open(path, "rb");
  if (!stream) return platform_fail(path, "read", error);
  setvbuf(stream, NULL, _IONBF, 0);
  bool ok = read_stream(stream, path, out, error);
  fclose(stream);
  if (!ok) buffer_free(out);
  return ok;
}

static bool write_and_close(FILE *stream, const void *bytes, size_t size) {
  if (!size || fwrite(bytes, 1, size, stream) == size) return fclose(stream) == 0;
  int cause = errno;
  fclose(stream);
  errno = cause;
  return false;
}

/* Gives the name at the end of a chain of links, whether or not a file has that name yet. */
static bool follow_links(const char *path, disk_path *target, dodo_error *error) {
  disk_path link;
  SET_TEXT(target->text, path);
  for (int count = 0; platform_link(target->text, &link); count++) {
    if (count == MAX_LINKS)
      return FAIL_AT(error, path, 0, DODO_NO_FILE, "its links go round in a loop");
    *target = path_beside(target->text, link.text);
  }
  return true;
}

/* In the target's folder, since only there is a rename a single step. */
static FILE *create_beside(const char *target, disk_path *temporary) {
  for (unsigned attempt = 1;; attempt++) {
    *temporary = path_beside(target, phrase_of(".dodo-%u.tmp", attempt).text);
    FILE *stream = platform_create(temporary->text);
    if (stream || errno != EEXIST) return stream;
  }
}

/* Windows' ReplaceFile can fail after it has removed the original (errors 1176 and 1177). The
 * temporary file is then the only copy, so it is moved into the gap, or else kept. */
static bool move_into_place(const char *temporary, const char *target, const char *path,
                            dodo_error *error) {
  bool existed = platform_kind(target) != ENTRY_MISSING;
  if (platform_replace(temporary, target)) return true;
  platform_fail(path, "write", error);
  if (!existed || platform_kind(target) != ENTRY_MISSING) {
    platform_remove(temporary);
    return false;
  }
  error_append(error, "; the old file is gone, and the new one is kept as %s", temporary);
  return platform_replace(temporary, target);
}

static bool replace(const char *path, const void *bytes, size_t size, dodo_error *error) {
  disk_path target, temporary;
  if (!follow_links(path, &target, error)) return false;
  FILE *stream = create_beside(target.text, &temporary);
  if (stream && write_and_close(stream, bytes, size))
    return move_into_place(temporary.text, target.text, path, error);
  platform_fail(path, "write", error);
  if (stream) platform_remove(temporary.text);
  return false;
}

bool file_write(const char *path, const void *bytes, size_t size, dodo_error *error) {
  entry_kind kind = platform_kind(path);
  if (kind == ENTRY_FOLDER) return refuse_folder(path, error);
  if (kind != ENTRY_DEVICE) return replace(path, bytes, size, error);
  FILE *stream = platform_open(path, "ab");
  return (stream && write_and_close(stream, bytes, size)) || platform_fail(path, "write", error);
}

const char *file_base_name(const char *path) {
  const char *name = path + platform_drive_size(path);
  for (const char *at = name; *at; at++)
    if (platform_is_separator(*at)) name = at + 1;
  return name;
}

/* The first `size` bytes of `start` and then the name, unless that is absolute. */
static disk_path join(const char *start, size_t size, bool needs_slash, const char *name) {
  disk_path path;
  buffer *out = BUFFER_OVER(path.text);
  if (!platform_is_separator(*name) && !platform_drive_size(name)) {
    buffer_add(out, start, size);
    if (needs_slash) buffer_char(out, '/');
  }
  buffer_text(out, name);
  return path;
}

disk_path path_in(const char *folder, const char *name) {
  return join(folder, strlen(folder), *file_base_name(folder), name);
}

disk_path path_beside(const char *file, const char *name) {
  return join(file, (size_t)(file_base_name(file) - file), false, name);
}

/* One block holds the struct, the name and the bytes. */
dodo_file *file_copy(const char *name, const void *bytes, size_t size, dodo_error *error) {
  size_t name_size = strlen(name) + 1;
  dodo_file *file = calloc(1, sizeof *file + name_size + size + 1);
  if (!file) return AS_NULL(FAIL_MEMORY(error));
  char *store = (char *)(file + 1);
  *file = (dodo_file){memcpy(store, name, name_size), store + name_size, size};
  if (size) memcpy(store + name_size, bytes, size);
  return file;
}

bool has_cleo_extension(const char *name) {
  return name_ends_with(name, ".cs") || name_ends_with(name, ".cm") || name_ends_with(name, ".s");
}

bool save_file(const char *path, const void *bytes, size_t size, dodo_error *error) {
  for (const char *start = path + platform_drive_size(path), *at = start; *at; at++) {
    if (!platform_is_separator(*at) || at == start || platform_is_separator(at[-1])) continue;
    if (!platform_make_folder(join(path, (size_t)(at - path), false, "").text, error)) return false;
  }
  return file_write(path, bytes, size, error);
}
