/* Putting scripts and missions into a game. */
#include "runtime/base/file.h"
#include "runtime/check/check.h"
#include "runtime/data/search.h"
#include "runtime/vm/state.h"

#include <stdio.h>

static bool check_mission(const script *layout, int32_t mission, dodo_error *error) {
  if (!layout || !layout->mission_count)
    return FAIL(error, DODO_MISUSE, "there is no mission %d: %s", (int)mission,
                layout ? "the script has no missions" : "no main script is loaded");
  if (mission < 0 || (uint32_t)mission >= layout->mission_count)
    return FAIL(error, DODO_MISUSE, "there is no mission %d: the script has missions 0 to %u",
                (int)mission, (unsigned)layout->mission_count - 1);
  return true;
}

/* The bytes that the unmodified game has for the main area, or for the mission area. */
static uint32_t area_room(const dodo_game *game, int number) {
  const edition_facts *facts = edition_of(game->options.game);
  return number == AREA_MISSION ? facts->mission_room : facts->main_room;
}

/* The game fills a whole area from the file, so the missions that follow a part come along. */
static uint32_t area_end(const dodo_game *game, int number, const dodo_script *file,
                         file_range part) {
  uint32_t full = part.start + area_room(game, number), last = file->layout.code_end;
  if (file->from_source || part.end >= full) return part.end;
  return full < last ? full : last;
}

static void enter_mission(dodo_game *game, script_thread *thread, int32_t mission) {
  const dodo_script *file = dodo_main_script(game);
  file_range part, *old = &game->state.mission;
  script_mission(&file->layout, (uint32_t)mission, &part.start, &part.end);
  part.end = area_end(game, AREA_MISSION, file, part);
  if (part.start != old->start || part.end != old->end) {
    game->cache.stale = true;
    for (script_thread *it = NULL; (it = thread_next(game, it));) it->overwritten = it->loaded;
  }
  *old = part;
  thread->pc = (uint32_t)AREA_MISSION << AREA_SHIFT;
  mission_begin(game, thread);
  thread->loaded = true;
  thread->first_frame = world_frame(game->world) + 1;
}

bool program_launch(dodo_game *game, int32_t mission, dodo_error *error) {
  const dodo_script *file = dodo_main_script(game);
  const script *layout = file ? &file->layout : NULL;
  if (layout && layout->exclusive_count && game->options.game == DODO_VC && mission >= 0)
    return true; /* such a script ignores ordinary missions */
  script_thread *thread = check_mission(layout, mission, error) ? thread_start(game, 0, error) : 0;
  if (thread) enter_mission(game, thread, mission);
  return thread;
}

script_thread *program_start_mission(dodo_game *game, int32_t mission, dodo_error *error) {
  script_thread *thread = thread_start(game, 0, error);
  if (!thread) return NULL;
  enter_mission(game, thread, mission);
  thread->first_frame--;
  return thread;
}

/* A mission that runs alone still needs the flag that the main thread would have declared. */
static void find_on_mission_flag(dodo_game *game, const script *layout) {
  instruction in;
  dodo_error ignored;
  for (uint32_t at = layout->code_at;
       at < layout->main_end && program_fetch(game, at, &in, &ignored); at += in.size) {
    if (!(in.op->flags & OP_ON_MISSION)) continue;
    game->state.on_mission = in.operands[0].value.u;
    return;
  }
}

static bool check_room(const dodo_game *game, const script *layout, int mission,
                       dodo_error *error) {
  const dodo_script *main_file = dodo_main_script(game);
  if (layout->cleo && game->state.thread_counts[true] == MAX_CLEO_THREADS)
    return FAIL(error, DODO_MISUSE, "a game has room for %d CLEO scripts", MAX_CLEO_THREADS);
  if (!layout->cleo && main_file)
    return FAIL(
        error, DODO_MISUSE,
        "a game holds one main script, and '%s' is loaded already; make a new game, or make "
        "this a CLEO script (in .sasm, start with the line .cleo)",
        main_file->name);
  return mission < 0 || check_mission(layout, mission, error);
}

static bool same_bytes(const dodo_script *a, const dodo_script *b) {
  return a && a->layout.size == b->layout.size &&
         !memcmp(a->layout.bytes, b->layout.bytes, b->layout.size);
}

static bool same_names(const name_map *a, const name_map *b) {
  bool same = a->count == b->count;
  for (size_t i = 0; same && i < a->count; i++)
    same = a->entries[i].value == b->entries[i].value &&
           !strcmp(a->entries[i].name, b->entries[i].name);
  return same;
}

static bool same_source(const assembly *a, const assembly *b) {
  bool same = a->line_count == b->line_count;
  for (size_t i = 0; same && i < a->line_count; i++)
    same = a->lines[i].offset == b->lines[i].offset && a->lines[i].line == b->lines[i].line;
  return same && same_names(&a->globals, &b->globals) && same_names(&a->labels, &b->labels);
}

/* The game's own copy of a file that it has loaded before, or else `file` itself. */
static dodo_script *find_loaded(const dodo_game *game, dodo_script *file) {
  for (size_t i = 0; i < game->script_count; i++) {
    dodo_script *old = game->scripts[i];
    if (old->from_source == file->from_source && same_bytes(old, file) &&
        same_source(&old->code, &file->code) &&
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

static void install_cleo(dodo_game *game, dodo_script *file, script_thread *thread) {
  file->area_end = file->layout.code_end;
  thread->pc = (uint32_t)(AREA_MISSION + file->number) << AREA_SHIFT;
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
  file->area_end = area_end(game, AREA_MAIN, file, (file_range){0, file->layout.main_end});
  game->cache.stale = true;
  if (file->from_source) thread->pc = file->layout.code_at; /* its author wrote no header */
  if (mission < 0) return;
  find_on_mission_flag(game, &file->layout);
  if (boots) return;
  enter_mission(game, thread, mission);
  thread->alone = true;
}

static bool make_room(dodo_game *game, const dodo_script *file, dodo_error *error) {
  if (!file->number && game->script_count == MAX_SCRIPTS)
    return FAIL(error, DODO_MISUSE, "a game has room for %d script files", MAX_SCRIPTS);
  dodo_edition edition = file->set.edition;
  size_t globals = file->layout.models_at;
  if (file->layout.cleo && !game->blocks[BLOCK_GLOBALS].size)
    globals = edition_of(edition == DODO_AUTO ? game->options.game : edition)->globals_end;
  game->cache.stale |= globals > 0; /* they may move, and translated code points at them */
  return (ARRAY_GROW(game->scripts, game->script_capacity, game->script_count) ||
          FAIL_MEMORY(error)) &&
         block_reserve(&game->blocks[BLOCK_GLOBALS], globals, error);
}

/* All that can fail comes first, so that a refusal changes nothing. */
static bool install(dodo_game *game, dodo_script *file, int mission, bool boots,
                    dodo_error *error) {
  bool cleo = file->layout.cleo;
  if (!check_room(game, &file->layout, mission, error) || !make_room(game, file, error))
    return false;
  script_thread *thread = (cleo ? thread_start_cleo : thread_start)(game, 0, error);
  if (!thread) return false;
  if (!game_settle_edition(game, file->set.edition, error)) {
    thread_stop(game, thread);
    game->state.last_thread_id--;
    return false;
  }
  game->edition_open &= cleo && file->set.edition == DODO_AUTO;
  if (!file->number) {
    game->scripts[game->script_count++] = file;
    file->number = (int)game->script_count;
    file->set = game->opcodes;
    if (!cleo) warn_of_script_size(file, game->options.game, &game->found);
  }
  if (cleo)
    install_cleo(game, file, thread);
  else
    install_main(game, file, thread, mission, boots);
  return true;
}

/* Adds the path with slashes. False if it is absolute, or goes up a folder. */
static bool add_inner_path(buffer *out, const char *name) {
  bool inside = !strchr(name, ':') && *name != '/' && *name != '\\';
  for (const char *part = name; *part; part += *part != 0) {
    size_t size = strcspn(part, "/\\");
    inside &= size < 2 || strspn(part, ". ") < size; /* Windows reads ".. " as ".." */
    if (part != name) buffer_char(out, '/');
    buffer_add(out, part, size);
    part += size;
  }
  return inside;
}

/* Reads a file that a script starts, and installs it unless it is missing or empty. */
static bool read_started(dodo_game *game, const char *home, const char *path, int *number,
                         dodo_error *error) {
  dodo_options where = game->options;
  found_file found = {0};
  data_sources(game->data, &where);
  bool ok = search_below(&where, home, path, &found, error);
  dodo_script *file = NULL;
  if (ok && found.file.size) {
    file = dodo_read_script(&game->opcodes, &found.file, DODO_READ_CLEO, error);
    if (file) file->home = home;
    ok = file &&
         (file->layout.cleo || FAIL_AT(error, file->name, 0, DODO_BAD_DATA,
                                       "this is a main script, not a CLEO script")) &&
         install(game, file, -1, false, error);
  }
  *number = file ? file->number : 0;
  if (!*number) dodo_free_script(file);
  found_file_free(&found);
  return ok;
}

/* The disk is asked once for each file, since assets never change. */
bool program_start_file(dodo_game *game, const char *name, script_thread **thread,
                        dodo_error *error) {
  const char *home = program_place(game, game->address).script->home;
  buffer key = {0};
  buffer_printf(&key, "%s:", home ? home : "");
  size_t path = key.size;
  bool inside = add_inner_path(&key, name), ok = buffer_ok(&key, error);
  const name_entry *known = ok ? name_map_find(&game->started_files, key.bytes) : NULL;
  int number = known ? (int)known->value : 0;
  if (ok && !inside)
    ok = game_warn(game, error, "outside-folder",
                   "'%s' lies outside the script's own folder, so dodo does not start it", name);
  else if (ok && !known)
    ok = read_started(game, home, key.bytes + path, &number, error) &&
         name_map_set(&game->started_files, key.bytes, (uint32_t)number, error);
  else if (ok && number)
    ok = install(game, game->scripts[number - 1], -1, false, error);
  buffer_free(&key);
  *thread = ok && number ? &game->threads->thread : NULL;
  return ok;
}

enum { LOAD_BY_PATH = 1 << 30 }; /* a flag beside the public ones */

static bool load(dodo_game *game, const dodo_file *source, int mission, unsigned flags,
                 dodo_error *error) {
  if (game->options.game == DODO_SA)
    return FAIL_AT(error, source->name, 0, DODO_MISUSE, NO_SAN_ANDREAS);
  opcode_set set = game->opcodes;
  if (game->edition_open) set.edition = DODO_AUTO;
  dodo_script *file =
      dodo_read_script(&set, source, flags & DODO_LOAD_SOURCE ? DODO_READ_SOURCE : 0, error);
  if (!file) return false;
  if (flags & LOAD_BY_PATH) file->home = file->name;
  bool again = mission >= 0 && same_bytes(dodo_main_script(game), file);
  bool boots = mission >= 0 && !again && flags & DODO_LOAD_BOOT;
  bool ok = again ? program_launch(game, mission, error)
                  : install(game, find_loaded(game, file), mission, boots, error);
  if (!ok) error_at_line(error, source->name, 0);
  if (!file->number) dodo_free_script(file);
  return ok && (!boots || game_boot(game, mission, error));
}

static bool can_load(const dodo_game *game, unsigned flags, dodo_error *error) {
  if (flags & ~(unsigned)(DODO_LOAD_SOURCE | DODO_LOAD_BOOT))
    return FAIL(error, DODO_MISUSE, "0x%X is not a set of DODO_LOAD_ flags", flags);
  if (game->busy)
    return FAIL(error, DODO_MISUSE, "a script cannot be loaded from a thread or a handler");
  return game_has_opcodes(game, error);
}

bool dodo_load_bytes(dodo_game *game, const dodo_file *file, int mission, unsigned flags,
                     dodo_error *error) {
  CHECK_GAME(game, error, file && file->name && (file->bytes || !file->size));
  return can_load(game, flags, error) && load(game, file, mission, flags, error);
}

bool dodo_load_file(dodo_game *game, const char *path, int mission, unsigned flags,
                    dodo_error *error) {
  CHECK_GAME(game, error, path);
  buffer bytes = {0};
  bool ok =
      can_load(game, flags, error) && file_read(path, &bytes, error) &&
      load(game, &(dodo_file){path, bytes.bytes, bytes.size}, mission, flags | LOAD_BY_PATH, error);
  buffer_free(&bytes);
  return ok;
}

bool dodo_load(dodo_game *game, const char *path, int mission, dodo_error *error) {
  return dodo_load_file(game, path, mission, 0, error);
}
