/* The CLEO scripts that other scripts start by name. Only the starter's own folder is searched. */
#include "runtime/game/game.h"

/* Adds the path with slashes, and without "." and "..", which Windows too resolves by the names
 * alone. False if it is absolute, or goes up from the folder that it starts in. */
static bool add_inner_path(buffer *out, const char *name) {
  if (strchr(name, ':') || *name == '/' || *name == '\\') return false;
  size_t start = out->size;
  for (const char *part = name; *part && !out->failed; part += *part != 0) {
    size_t size = strcspn(part, "/\\");
    if (strspn(part, ". ") < size) {
      if (out->size > start) buffer_char(out, '/');
      buffer_add(out, part, size);
    } else if (size == 2 && !memcmp(part, "..", 2) && out->size > start) {
      while (out->size > start && out->bytes[--out->size] != '/') continue;
      out->bytes[out->size] = 0;
    } else if (size >= 2) {
      return false; /* Windows reads ".. " as ".." */
    }
    part += size;
  }
  return true;
}

/* Reads a file that a script starts, and installs it unless it is missing or empty. */
static bool read_started(dodo_game *game, const char *home, const char *path, int *number,
                         dodo_error *error) {
  found_file found = {0};
  bool ok = search_below(data_sources(game->data), home, path, &found, error);
  dodo_script *file = NULL;
  if (ok && found.file.size) {
    file = dodo_read_script(&game->opcodes, &found.file, DODO_READ_CLEO, error);
    if (file) file->home = home;
    ok = file &&
         (file->layout.cleo || FAIL_AT(error, file->name, 0, DODO_BAD_DATA,
                                       "this is a main script, not a CLEO script")) &&
         install_script(game, file, -1, false, error);
  }
  *number = file ? file->number : 0;
  if (!*number) dodo_free_script(file);
  found_file_free(&found);
  return ok;
}

/* Each file is read only once, so a later start runs the same code whatever is on the disk. */
bool start_cleo_file(dodo_game *game, const char *name, script_thread **thread, dodo_error *error) {
  const char *home = program_place(game, game->address).script->home;
  buffer key = {0};
  buffer_printf(&key, "%s:", home ? home : "");
  size_t path = key.size;
  bool inside = add_inner_path(&key, name), ok = buffer_ok(&key, error);
  const name_entry *known = ok ? name_map_find(&game->started_files, key.bytes) : NULL;
  int number = known ? (int)known->value : 0;
  if (ok && !inside)
    ok = game_warn(game, error, "outside-folder",
                   "'%s' leads out of the script's own folder, so dodo does not start it", name);
  else if (ok && !known)
    ok = read_started(game, home, key.bytes + path, &number, error) &&
         name_map_set(&game->started_files, key.bytes, (uint32_t)number, error);
  else if (ok && number)
    ok = install_script(game, game->scripts.items[number - 1], -1, false, error);
  buffer_free(&key);
  *thread = ok && number ? &game->threads->thread : NULL;
  return ok;
}
