#include "runtime/base/base.h"

/* All levels share one `path`, so that the recursion needs little stack. */
static bool walk(disk_path *path, const folder_visitor *visitor, int depth, size_t *entries,
                 dodo_error *error) {
  const char *folder = *path->text ? path->text : ".";
  name_map list = {0};
  bool is_listed = depth <= MAX_FOLDER_DEPTH
                       ? platform_list(folder, &list, error)
                       : FAIL_AT(error, folder, 0, DODO_BAD_DATA,
                                 "more than %d folders deep; move it up", MAX_FOLDER_DEPTH);
  if (!is_listed) {
    if (visitor->skip) visitor->skip(visitor->user, folder, error);
    return visitor->skip != NULL;
  }
  *entries += list.count;
  bool ok =
      *entries <= MAX_FOLDER_ENTRIES ||
      FAIL_AT(error, folder, 0, DODO_BAD_DATA,
              "more than %d files and folders so far; name a smaller one", MAX_FOLDER_ENTRIES);
  size_t size = strlen(path->text);
  const char *slash = *file_base_name(path->text) ? "/" : "";
  for (size_t i = 0; ok && i < list.count; i++) {
    if (list.entries[i].name[0] == '.') continue;
    snprintf(path->text + size, sizeof path->text - size, "%s%s", slash, list.entries[i].name);
    entry_kind kind = platform_kind(path->text);
    if (kind == ENTRY_FILE || kind == ENTRY_MISSING)
      ok = visitor->visit(visitor->user, path->text, kind, error);
    if (kind == ENTRY_FOLDER && !visitor->is_shallow && !platform_is_link(path->text))
      ok = walk(path, visitor, depth + 1, entries, error);
  }
  name_map_free(&list);
  return ok;
}

bool folder_walk(const char *folder, const folder_visitor *visitor, dodo_error *error) {
  size_t entries = 0;
  disk_path path = path_in("", folder);
  return walk(&path, visitor, 0, &entries, error);
}
