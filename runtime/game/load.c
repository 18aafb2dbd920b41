/* Putting a script into a game. */
#include "runtime/check/check.h"
#include "runtime/compile/compile.h"
#include "runtime/game/game.h"

static bool declares_on_mission(const opcode *op) {
  return op->flags & OP_ON_MISSION;
}

static bool same_bytes(const dodo_script *a, const dodo_script *b) {
  return a && a->layout.size == b->layout.size &&
         !memcmp(a->layout.bytes, b->layout.bytes, b->layout.size);
}

/* The game's own copy of a file that it has loaded before, or else `file` itself. */
static dodo_script *find_loaded(const dodo_game *game, dodo_script *file) {
  for (size_t i = 0; i < game->scripts.count; i++) {
    dodo_script *old = game->scripts.items[i];
    if (old->is_sasm == file->is_sasm && same_bytes(old, file) &&
        symbols_equal(&old->names, &file->names) &&
        (file->set.edition == DODO_AUTO || file->set.edition == old->set.edition) &&
        !strcmp(old->name, file->name) && !old->home == !file->home)
      return old;
  }
  return file;
}

/* What a CLEO script finds when no main script is loaded: the stock script's globals, all zero but
 * for the player's char. */
static void install_stand_in(dodo_game *game) {
  const edition_facts *facts = edition_of(game->options.game);
  state_block *globals = &game->blocks[BLOCK_GLOBALS];
  globals->size = facts->globals_end;
  memset(globals->bytes, 0, globals->size);
  cell_store(globals_find(game, facts->player_char), (cell){.i = facts->player_handle});
  if (!game->state.on_mission) game->state.on_mission = facts->on_mission;
}

/* The game makes the main thread after CLEO has made its own, so the main thread runs first. */
static void yield_to_main(dodo_game *game) {
  thread_slot *cleo = game->threads, *first = cleo->next;
  if (!first || first->thread.cleo || first->thread.hosted ||
      first->thread.first_frame < world_frame(game->world))
    return;
  cleo->next = first->next;
  first->next = cleo;
  game->threads = first;
}

/* The index of a CLEO script's code area, or of the next free one if it has none. */
static size_t cleo_area_of(const dodo_game *game, const dodo_script *file) {
  size_t area = 0;
  while (area < cleo_file_count(game) && cleo_file_at(game, area) != file) area++;
  return area;
}

static void install_cleo(dodo_game *game, dodo_script *file, script_thread *thread) {
  size_t area = cleo_area_of(game, file);
  state_block *areas = &game->blocks[BLOCK_CLEO_FILES];
  if (area == cleo_file_count(game)) areas->size += sizeof(int);
  ((int *)areas->bytes)[area] = file->number;
  file->area_end = file->layout.code_end;
  thread->pc = (uint32_t)(AREA_MISSION + 1 + area) << AREA_SHIFT;
  snprintf(thread->name, TEXT_SIZE, "%s", file_base_name(file->name));
  if (!game->blocks[BLOCK_GLOBALS].size) install_stand_in(game);
  if (!game->current) yield_to_main(game);
}

static void install_main(dodo_game *game, dodo_script *file, script_thread *thread, int mission,
                         bool boots) {
  state_block *globals = &game->blocks[BLOCK_GLOBALS];
  game->state.main_script = file->number;
  /* The flag and the timer may have been a stand-in's. */
  if (game->state.on_mission < FIRST_MADE_GLOBAL) game->state.on_mission = 0;
  globals->size = file->layout.models_at;
  memcpy(globals->bytes, file->layout.bytes, globals->size);
  globals_adopt(game);
  if (!globals_find(game, game->state.timer.global)) game->state.timer.global = 0;
  file->area_end = loaded_part(game, -1).end;
  if (file->is_sasm) thread->pc = file->layout.code_at; /* its author wrote no header */
  if (mission < 0) return;
  /* A mission that runs alone still needs the flag that the main thread would have declared. */
  instruction in;
  if (script_scan(file, -1, declares_on_mission, &in) == SCAN_FOUND)
    game->state.on_mission = in.operands[0].value.u;
  if (boots) return;
  enter_mission(game, thread, mission, 1);
  thread->alone = true;
}

static bool make_room(dodo_game *game, const dodo_script *file, int mission, dodo_error *error) {
  if (file->layout.cleo && game->state.thread_counts[true] == MAX_CLEO_THREADS)
    return FAIL(error, DODO_MISUSE, "a game has room for %d CLEO scripts", MAX_CLEO_THREADS);
  if (!file->layout.cleo && game->state.main_script)
    return FAIL(error, DODO_MISUSE,
                "a game holds one main script, and '%s' is loaded already; make a new game, or "
                "make this a CLEO script (in .sasm, start with the line .cleo)",
                dodo_main_script(game)->name);
  if (mission >= 0 && !check_mission(&file->layout, mission, error)) return false;
  size_t area = cleo_area_of(game, file);
  if (file->layout.cleo && area == MAX_SCRIPTS)
    return FAIL(error, DODO_MISUSE, "a game has room for %d script files", MAX_SCRIPTS);
  dodo_edition edition = file->set.edition;
  size_t globals = file->layout.models_at;
  if (file->layout.cleo && !game->blocks[BLOCK_GLOBALS].size)
    globals = edition_of(edition == DODO_AUTO ? game->options.game : edition)->globals_end;
  if (globals || area == cleo_file_count(game)) game_change_code(game);
  return (ARRAY_GROW(game->scripts.items, game->scripts.capacity, game->scripts.count) ||
          FAIL_MEMORY(error)) &&
         block_reserve(&game->blocks[BLOCK_GLOBALS], globals, error) &&
         (!file->layout.cleo ||
          block_reserve(&game->blocks[BLOCK_CLEO_FILES], (area + 1) * sizeof(int), error));
}

/* Gives a file to the game, which owns it once it has a number, and starts a thread: at its start
 * if `mission` is negative or it `boots`, or else in that mission. All that can fail comes first,
 * so that a refusal changes nothing. */
static bool install_script(dodo_game *game, dodo_script *file, int mission, bool boots,
                           dodo_error *error) {
  bool cleo = file->layout.cleo;
  if (!make_room(game, file, mission, error)) return false;
  script_thread *thread = thread_start(game, 0, cleo, error);
  if (!thread) return false;
  if (!game_settle_edition(game, file->set.edition, error)) {
    thread_stop(game, thread);
    game->state.last_thread_id--;
    return false;
  }
  game->bytecode_turn = bytecode_turn;
  game->edition_open &= cleo && file->set.edition == DODO_AUTO;
  if (!file->number) {
    game->scripts.items[game->scripts.count++] = file;
    file->number = (int)game->scripts.count;
    file->set = game->opcodes;
    if (!cleo) warn_of_script_size(file, game->options.game, &game->found);
  }
  if (cleo)
    install_cleo(game, file, thread);
  else
    install_main(game, file, thread, mission, boots);
  return true;
}

/* Takes over a script that has been read from `path`, and starts it or its mission `name`. */
static bool start_script(dodo_game *game, dodo_script *file, const char *path, const char *name,
                         unsigned flags, dodo_error *error) {
  if (flags & DODO_LOAD_BY_PATH) file->home = file->name;
  int mission = -1;
  bool ok = !name || dodo_find_mission(file, name, &mission, error);
  bool again = mission >= 0 && same_bytes(dodo_main_script(game), file);
  bool boots = mission >= 0 && !again && flags & DODO_LOAD_BOOT;
  ok = ok && (again ? load_and_launch(game, mission, error)
                    : install_script(game, find_loaded(game, file), mission, boots, error));
  if (!ok) error_at_line(error, path, 0);
  if (!file->number) dodo_free_script(file);
  return ok && data_follow_script(game->data, path, error) &&
         (!boots || boot_mission(game, mission, error)) &&
         (!game->lost_warning || FAIL_MEMORY(error));
}

static bool load(dodo_game *game, const dodo_file *source, const char *name, unsigned flags,
                 dodo_error *error) {
  opcode_set set = game->opcodes;
  if (game->edition_open) set.edition = DODO_AUTO;
  compile_request request = {set, source, flags & DODO_LOAD_BY_PATH, data_sources(game->data)};
  dodo_script *file = read_script(request, flags & DODO_LOAD_SOURCE ? DODO_READ_SOURCE : 0, error);
  return file && start_script(game, file, source->name, name, flags, error);
}

static bool can_load(const dodo_game *game, const char *path, unsigned flags, dodo_error *error) {
  if (game->options.game == DODO_SA) return FAIL_AT(error, path, 0, DODO_MISUSE, NO_SAN_ANDREAS);
  if (flags & ~(unsigned)(DODO_LOAD_SOURCE | DODO_LOAD_BOOT | DODO_LOAD_BY_PATH))
    return FAIL(error, DODO_MISUSE, "0x%X is not a set of DODO_LOAD_ flags", flags);
  if (game->busy)
    return FAIL(error, DODO_MISUSE, "a script cannot be loaded from a thread or a handler");
  return game_has_opcodes(game, error);
}

bool dodo_load_script(dodo_game *game, const dodo_file *file, const char *mission, unsigned flags,
                      dodo_error *error) {
  CHECK_GAME(game, error, file && file->name);
  if (!can_load(game, file->name, flags, error)) return false;
  if (file->bytes) return load(game, file, mission, flags, error);
  found_file found = {0};
  bool ok = search_named(data_sources(game->data), file->name, &found, error) &&
            load(game, &found.file, mission,
                 flags | (found.origin == FROM_DISK ? DODO_LOAD_BY_PATH : 0), error);
  found_file_free(&found);
  return ok;
}

/* The game gets a record of its own, which points at the script's parts. Those that are worked out
 * on demand are made first, since the record would not free them. */
bool dodo_load_shared(dodo_game *game, const dodo_script *shared, const char *mission,
                      unsigned flags, dodo_error *error) {
  CHECK_GAME(game, error, shared);
  if (!can_load(game, shared->name, flags, error) || !dodo_script_code(shared, error)) return false;
  dodo_script *file = malloc(sizeof *file);
  if (!file) return FAIL_MEMORY(error);
  *file = *shared;
  file->is_shared = true;
  file->home = NULL;
  file->number = 0;
  return start_script(game, file, shared->name, mission, flags, error);
}

static bool load_by_number(dodo_game *game, dodo_file file, int mission, unsigned flags,
                           dodo_error *error) {
  char digits[16];
  snprintf(digits, sizeof digits, "%d", mission);
  return dodo_load_script(game, &file, mission < 0 ? NULL : digits, flags, error);
}

bool dodo_load_bytes(dodo_game *game, const dodo_file *file, int mission, unsigned flags,
                     dodo_error *error) {
  CHECK_GAME(game, error, file && (file->bytes || !file->size));
  return load_by_number(game, (dodo_file){file->name, file->size ? file->bytes : "", file->size},
                        mission, flags, error);
}

bool dodo_load_file(dodo_game *game, const char *path, int mission, unsigned flags,
                    dodo_error *error) {
  return load_by_number(game, (dodo_file){path}, mission, flags, error);
}

bool dodo_load(dodo_game *game, const char *path, int mission, dodo_error *error) {
  return dodo_load_file(game, path, mission, 0, error);
}

/* ---- The CLEO scripts that other scripts start by name, from their own folder ---- */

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
    game_warn(game, "outside-folder",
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
