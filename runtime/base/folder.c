#include "runtime/base/base.h"

static bool list_folder(const char *folder, int depth, folder_list *list, dodo_error *error) {
  if (depth <= MAX_FOLDER_DEPTH) return platform_list(*folder ? folder : ".", list, error);
  return FAIL_AT(error, folder, 0, DODO_BAD_DATA, "more than %d folders deep; move it up",
                 MAX_FOLDER_DEPTH);
}

static bool walk(const char *folder, const folder_visitor *visitor, int depth, size_t *entries,
                 dodo_error *error) {
  folder_list list = {0};
  if (!list_folder(folder, depth, &list, error)) {
    if (visitor->skip) visitor->skip(visitor->user, *folder ? folder : ".", error);
    return visitor->skip != NULL;
  }
  *entries += list.count;
  bool ok =
      *entries <= MAX_FOLDER_ENTRIES ||
      FAIL_AT(error, folder, 0, DODO_BAD_DATA,
              "more than %d files and folders so far; name a smaller one", MAX_FOLDER_ENTRIES);
  buffer path = {0};
  for (size_t i = 0; ok && i < list.count; i++) {
    if (list.names[i][0] == '.') continue;
    buffer_clear(&path);
    file_join(&path, folder, list.names[i]);
    ok = buffer_ok(&path, error);
    entry_kind kind = ok ? platform_kind(path.bytes) : ENTRY_DEVICE;
    if (kind == ENTRY_FILE || kind == ENTRY_MISSING)
      ok = visitor->visit(visitor->user, path.bytes, kind, error);
    if (kind == ENTRY_FOLDER && !visitor->is_shallow && !platform_is_link(path.bytes))
      ok = walk(path.bytes, visitor, depth + 1, entries, error);
  }
  buffer_free(&path);
  folder_list_free(&list);
  return ok;
}

bool folder_walk(const char *folder, const folder_visitor *visitor, dodo_error *error) {
  size_t entries = 0;
  return walk(folder, visitor, 0, &entries, error);
}
