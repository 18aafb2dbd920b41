/* Putting scripts and missions into a game. */
#include "runtime/base/file.h"
#include "runtime/vm/state.h"

#include <stdlib.h>

static void script_file_free(script_file *file) {
  if (!file) return;
  free(file->name);
  assembly_free(&file->code);
  free(file);
}

void program_free(loaded_program *program) {
  script_file_free(program->areas[AREA_MAIN].file);
  for (uint32_t i = 0; i < program->cleo_count; i++)
    script_file_free(program->areas[AREA_CLEO + i].file);
}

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
  static const uint32_t rooms[2][2] = {{131072, 32768}, {225512, 35000}};
  return rooms[game->options.game == DODO_VC][number == AREA_MISSION];
}

/* The game fills a whole area from the file, so the missions that follow a part come along. */
static void fill_area(const dodo_game *game, int number, code_area *area) {
  uint32_t full = area->start + area_room(game, number), last = area->file->layout.code_end;
  if (!area->file->from_source && area->end < full) area->end = full < last ? full : last;
}

static void enter_mission(dodo_game *game, script_thread *thread, int32_t mission) {
  code_area area = {game->program.areas[AREA_MAIN].file}, *old = &game->program.areas[AREA_MISSION];
  script_mission(&area.file->layout, (uint32_t)mission, &area.start, &area.end);
  fill_area(game, AREA_MISSION, &area);
  if (area.start != old->start || area.end != old->end) {
    game->cache.stale = true;
    for (script_thread *it = game->threads; it; it = it->next) it->overwritten = it->loaded;
  }
  *old = area;
  thread->pc.address = (uint32_t)AREA_MISSION << AREA_SHIFT;
  thread->mission = thread->loaded = true;
  thread->first_frame = game->frame + 1;
}

bool program_launch(dodo_game *game, int32_t mission, dodo_error *error) {
  const script *layout = game_main_script(game);
  if (layout && layout->exclusive_count && game->options.game == DODO_VC && mission >= 0)
    return true; /* such a script ignores ordinary missions */
  script_thread *thread = check_mission(layout, mission, error) ? thread_start(game, 0, error) : 0;
  if (thread) enter_mission(game, thread, mission);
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

/* dodo runs a script that is too large for the game, and says so. */
static void check_sizes(dodo_game *game, const script_file *file) {
  const script *layout = &file->layout;
  uint32_t largest = 0;
  for (uint32_t i = 0, start, end; i < layout->mission_count; i++) {
    script_mission(layout, i, &start, &end);
    if (end - start > largest) largest = end - start;
  }
  bool vc = game->options.game == DODO_VC;
  const struct {
    const char *what;
    unsigned has, room;
  } sizes[] = {{"bytes in its main part", layout->main_end, area_room(game, AREA_MAIN)},
               {"bytes in its largest mission", largest, area_room(game, AREA_MISSION)},
               {"model names", layout->model_count, vc ? 220 : 200},
               {"missions", layout->mission_count, 120}};
  for (size_t i = 0; i < COUNT(sizes); i++)
    if (sizes[i].has > sizes[i].room)
      diagnose(&game->found, file->name, 0, false, "script-size",
               "the script has %u %s, but the unmodified game has room for %u", sizes[i].has,
               sizes[i].what, sizes[i].room);
}

static bool read_script(const dodo_game *game, const dodo_file *source, script_file *file,
                        dodo_edition *edition, dodo_error *error) {
  opcode_set set = {game->opcodes.table, game->edition_open ? DODO_AUTO : game->options.game,
                    game->opcodes.swap};
  if (file->from_source && !assemble(&set, source, &file->code, error)) return false;
  if (!file->from_source) buffer_add(&file->code.bytes, source->bytes, source->size);
  if (!buffer_ok(&file->code.bytes, error)) return false;
  const char *name = !file->from_source ? file->name : file->code.cleo ? "code.cs" : "code.scm";
  dodo_file bytes = {name, file->code.bytes.bytes, file->code.bytes.size};
  if (!script_read(&bytes, &file->layout, error)) return false;
  *edition = file->from_source ? file->code.edition : script_detect(&file->layout, &set);
  return *edition != DODO_SA || FAIL(error, DODO_BAD_DATA, "%s: " FROM_SAN_ANDREAS, file->name);
}

static bool check_room(const dodo_game *game, const script *layout, int mission,
                       dodo_error *error) {
  const script_file *main_file = game->program.areas[AREA_MAIN].file;
  if (layout->cleo && game->program.cleo_count == MAX_CLEO_SCRIPTS)
    return FAIL(error, DODO_MISUSE, "a game has room for %d CLEO scripts", MAX_CLEO_SCRIPTS);
  if (!layout->cleo && main_file)
    return FAIL(
        error, DODO_MISUSE,
        "a game holds one main script, and '%s' is loaded already; make a new game, or make "
        "this a CLEO script (in .sasm, start with the line .cleo)",
        main_file->name);
  return mission < 0 || check_mission(layout, mission, error);
}

static void install_cleo(dodo_game *game, script_file *file, script_thread *thread) {
  uint32_t number = AREA_CLEO + game->program.cleo_count++;
  game->program.areas[number] = (code_area){file, 0, file->layout.code_end};
  thread->pc.address = number << AREA_SHIFT;
  thread_set_name(thread, file_base_name(file->name));
  thread->name[TEXT_SIZE - 1] = 0;
}

static void install_main(dodo_game *game, script_file *file, script_thread *thread, int mission) {
  game->program.areas[AREA_MAIN] = (code_area){file, 0, file->layout.main_end};
  fill_area(game, AREA_MAIN, &game->program.areas[AREA_MAIN]);
  game->cache.stale = true;
  check_sizes(game, file);
  if (file->from_source) thread->pc.address = file->layout.code_at; /* its author wrote no header */
  if (mission < 0) return;
  find_on_mission_flag(game, &file->layout);
  enter_mission(game, thread, mission);
}

/* All that can fail comes first, so that a refusal changes nothing. */
static bool install(dodo_game *game, script_file *file, dodo_edition edition, int mission,
                    dodo_error *error) {
  bool cleo = file->layout.cleo;
  global_store globals = {0};
  if (!check_room(game, &file->layout, mission, error) ||
      (!cleo &&
       !globals_for_script(&game->globals, &file->layout, &file->code.globals, &globals, error)))
    return false;
  script_thread *thread = thread_start(game, 0, error);
  if (!thread || !game_settle_edition(game, edition, error)) {
    if (thread) thread_stop(game, thread);
    globals_free(&globals);
    return false;
  }
  game->edition_open = false;
  if (cleo) {
    install_cleo(game, file, thread);
    return true;
  }
  game_state *state = &game->state;
  state->on_mission = globals_moved(&game->globals, &globals, state->on_mission);
  state->timer.global = globals_moved(&game->globals, &globals, state->timer.global);
  globals_free(&game->globals);
  game->globals = globals;
  install_main(game, file, thread, mission);
  return true;
}

static bool is_loaded(const dodo_game *game, const script *layout) {
  const script *loaded = game_main_script(game);
  return loaded && loaded->size == layout->size &&
         !memcmp(loaded->bytes, layout->bytes, layout->size);
}

bool game_load(dodo_game *game, const dodo_file *source, bool is_source, int mission,
               dodo_error *error) {
  if (game->busy)
    return FAIL(error, DODO_MISUSE, "a script cannot be loaded from a thread or a handler");
  if (game->options.game == DODO_SA)
    return FAIL(error, DODO_MISUSE, "%s: " NO_SAN_ANDREAS, source->name);
  if (!game_has_opcodes(game, error)) return false;
  script_file *file = calloc(1, sizeof *file);
  if (!file) return FAIL_MEMORY(error);
  file->name = copy_text(source->name);
  file->from_source = is_source || name_ends_with(source->name, ".sasm");
  dodo_edition edition;
  bool ok = (file->name || FAIL_MEMORY(error)) && read_script(game, source, file, &edition, error);
  if (ok) {
    bool again = mission >= 0 && is_loaded(game, &file->layout);
    ok =
        again ? program_launch(game, mission, error) : install(game, file, edition, mission, error);
    if (ok && !again) return true;
    if (!ok) error_prepend(error, "%s: ", source->name);
  }
  script_file_free(file);
  return ok;
}

bool dodo_load(dodo_game *game, const char *path, int mission, dodo_error *error) {
  buffer bytes = {0};
  bool ok = file_read(path, &bytes, error) &&
            game_load(game, &(dodo_file){path, bytes.bytes, bytes.size}, false, mission, error);
  buffer_free(&bytes);
  return ok;
}
