/* Short uses of the library which, between them, reach every place that allocates. Each stops at
 * its first error, frees all that it took, and writes what it found to `out`. */
#ifndef DODO_TESTS_SCENARIOS_H
#define DODO_TESTS_SCENARIOS_H

#include "runtime/base/file.h"
#include "runtime/check/check.h"
#include "runtime/dodo_engine.h"
#include "runtime/vm/state.h"
#ifndef WITHOUT_TOOLS
#include "tools/replay/replay.h"
#endif

#include <stdlib.h>
#include <string.h>

typedef struct {
  dodo_game *game;
  const char *subject; /* a path, or source text */
  buffer *out;
  dodo_error *error;
} stage;

static bool note_event(void *out, const dodo_event *happened, dodo_error *error) {
  buffer_printf(out, "%d ", (int)happened->kind);
  return buffer_ok(out, error);
}

static bool note_sky(const stage *on) {
  dodo_pose poses[MAX_AIRCRAFT];
  size_t count;
  if (!world_all_aircraft(on->game->world, poses, &count, on->error)) return false;
  for (size_t i = 0; i < count; i++) buffer_add(on->out, &poses[i].position, sizeof(dodo_point));
  return true;
}

static bool shoot(const stage *on, dodo_kind kind) {
  dodo_pose pose;
  if (!dodo_aircraft(on->game, kind, 1, &pose, on->error)) return false;
  dodo_point from = {pose.position.x, pose.position.y, pose.position.z - 60}, direction;
  int64_t ms;
  return aim_at(on->game->world, kind, 1, from, &direction, &ms, on->error) &&
         dodo_fire_rocket(on->game, from, direction, on->error) &&
         dodo_step(on->game, 200, on->error) && note_sky(on);
}

static bool fly_missions(const stage *on) {
  return dodo_listen(on->game, DODO_HEAR_WORLD, note_event, on->out, on->error) &&
         dodo_start_flight(on->game, DODO_DRUG_RUN, on->error) &&
         dodo_call(on->game, 0x0358, NULL, 0, NULL, on->error) &&
         dodo_step(on->game, 900, on->error) && shoot(on, DODO_DRUG_RUN) && shoot(on, DODO_DODO) &&
         dodo_step(on->game, 20000, on->error);
}

static bool fly_vice_city(const stage *on) {
  return dodo_set_player_flying(on->game, true, on->error) && dodo_step(on->game, 900, on->error) &&
         shoot(on, DODO_DODO);
}

/* The cars all explode in one frame, which makes the queue of events grow. */
static bool play_stage(const stage *on) {
  dodo_entity_id car = 0;
  bool ok = dodo_listen(on->game, DODO_HEAR_WORLD, note_event, on->out, on->error);
  for (int i = 0; ok && i < 12; i++) ok = (car = dodo_take_car(on->game, -1, on->error)) != 0;
  return ok && dodo_kill(on->game, car, on->error) && dodo_step(on->game, 200, on->error);
}

static bool find_windows(const stage *on) {
  const dodo_route *path = dodo_game_route(on->game, DODO_DRUG_RUN, on->error);
  dodo_window *windows;
  size_t count;
  if (!path ||
      !aim_windows(on->game->world, DODO_DRUG_RUN, path->points[3], &windows, &count, on->error))
    return false;
  buffer_add(on->out, windows, count * sizeof *windows);
  free(windows);
  return true;
}

static bool list_weapons(const stage *on) {
  const weapon_table *table = data_weapons(on->game->data, on->error);
  dodo_field range;
  for (size_t i = 0; table && dodo_row_at(table, i); i++)
    if (weapon_get(dodo_row_at(table, i), FIELD_RANGE, &range))
      buffer_add(on->out, &range.number, sizeof range.number);
  return table != NULL;
}

static bool run_loaded(const stage *on) {
  if (!dodo_step(on->game, 300, on->error)) return false;
  dodo_value value;
  dodo_error past_the_last;
  for (uint32_t offset = 8; dodo_global(on->game, offset, &value, &past_the_last); offset += 4)
    buffer_add(on->out, &value.i, sizeof value.i);
  return true;
}

static bool load_file(const stage *on) {
  if (!dodo_load(on->game, on->subject, -1, on->error)) return false;
  const script *layout = &on->game->scripts.items[0]->layout;
  buffer_add(on->out, layout->bytes, layout->size);
  return true;
}

static bool run_file(const stage *on) {
  return load_file(on) && run_loaded(on);
}

static bool note_text(void *out, const dodo_event *shown, dodo_error *error) {
  buffer_text(out, shown->text.text);
  return buffer_ok(out, error);
}

static bool show_texts(const stage *on) {
  dodo_file source = {"texts.sasm", on->subject, strlen(on->subject)};
  return dodo_listen(on->game, DODO_HEAR(DODO_EVENT_TEXT), note_text, on->out, on->error) &&
         dodo_load_bytes(on->game, &source, -1, 0, on->error) && dodo_step(on->game, 1, on->error);
}

static bool trace_file(const stage *on) {
  return dodo_listen(on->game, DODO_HEAR(DODO_EVENT_OPCODE), note_event, on->out, on->error) &&
         run_file(on);
}

static bool do_nothing(void *user, opcode_call *call, dodo_error *error) {
  (void)user, (void)call, (void)error;
  return true;
}

static bool run_source(const stage *on) {
  dodo_file source = {"text", on->subject, strlen(on->subject)};
  const opcode *op = dodo_opcode_by_name(dodo_game_opcodes(on->game), "DO_FADE", on->error);
  uint32_t offset;
  return op && dodo_define(on->game, op->id, do_nothing, NULL, on->error) &&
         dodo_find_global(on->game, "before", true, &offset, on->error) &&
         dodo_load_bytes(on->game, &source, -1, DODO_LOAD_SOURCE, on->error) &&
         dodo_find_global(on->game, "after", true, &offset, on->error) && run_loaded(on);
}

static bool boot_mission(const stage *on) {
  dodo_file source = {"text.sasm", on->subject, strlen(on->subject)};
  return dodo_assume(on->game, 0x00E1, NULL, NULL, 0, true, NULL, 0, on->error) &&
         dodo_load_bytes(on->game, &source, 0, DODO_LOAD_BOOT, on->error) && run_loaded(on);
}

#ifndef WITHOUT_TOOLS
static bool record_page(const stage *on) {
  session_observer *recorder = replay_new("text.sasm", (output_file){0}, on->error);
  if (!recorder) return false;
  bool ok = recorder->opened(recorder, on->game, "title", on->error) && run_source(on) &&
            shoot(on, DODO_DRUG_RUN);
  recorder->closing(recorder, on->game);
  recorder->finished(recorder, &(mission_result){.failure = "message"});
  if (ok) replay_page(recorder, on->out);
  replay_free(recorder);
  return ok && buffer_ok(on->out, on->error);
}
#endif

static bool sleep_once(void *slept, int32_t *wait_ms, dodo_error *error) {
  (void)error;
  if (!((buffer *)slept)->size) *wait_ms = 100;
  buffer_char(slept, 'z');
  return true;
}

static void release_nothing(void *user) {
  (void)user;
}

static bool run_host_thread(const stage *on) {
  return dodo_start_thread(on->game, "host", sleep_once, release_nothing, on->out, on->error) &&
         dodo_join(on->game, 100, on->error);
}

static bool round_trip(const stage *on) {
  buffer bytes = {0};
  dodo_script *read = NULL, *again = NULL;
  const dodo_opcode_table *table = dodo_opcodes_with(dodo_opcodes(), "0C50 FOG x:float", on->error);
  dodo_opcode_set set = {table};
  if (table && file_read(on->subject, &bytes, on->error))
    read = dodo_read_script(&set, &(dodo_file){on->subject, bytes.bytes, bytes.size}, 0, on->error);
  dodo_file *text = read ? dodo_disassemble(read, -1, on->error) : NULL;
  if (text) again = dodo_read_script(&set, text, DODO_READ_SOURCE, on->error);
  dodo_layout layout = dodo_script_layout(again);
  char line[80];
  bool ok = again && dodo_spell(again, layout.code_start, -1, NULL, line, sizeof line, on->error);
  if (ok) buffer_add(on->out, layout.file.bytes, layout.file.size);
  dodo_free_script(again);
  dodo_free_file(text);
  dodo_free_script(read);
  dodo_free_opcodes(table);
  buffer_free(&bytes);
  return ok;
}

static bool fix_one(void *user, const char *path, entry_kind kind, dodo_error *error) {
  const stage *on = user;
  if (kind != ENTRY_FILE || file_kind_by_name(path) == OTHER_FILE) return true;
  dodo_file *copy = dodo_fix(path, NULL, NULL, NULL, NULL, error);
  if (copy) buffer_add(on->out, copy->bytes, copy->size);
  dodo_free_file(copy);
  return copy != NULL;
}

static void list_rule(void *out, const dodo_diagnostic *finding) {
  buffer_printf(out, "%s %d %d\n", finding->rule, finding->line, finding->offset);
}

static bool check_folder(const stage *on) {
  return dodo_check(NULL, &on->subject, 1, NULL, &(dodo_reporter){list_rule, on->out}, NULL,
                    on->error) &&
         folder_walk(on->subject, &(folder_visitor){fix_one, (void *)on}, on->error);
}

static bool merge_mods(const stage *on) {
  const char *paths[] = {"scripts/data/sa", on->subject, "scripts/data/sa/weapon.dat"};
  dodo_file *merged = dodo_merge(paths, 3, NULL, &(dodo_reporter){list_rule, on->out}, on->error);
  if (merged) buffer_add(on->out, merged->bytes, merged->size);
  dodo_free_file(merged);
  return merged != NULL;
}

static bool smooth_path(const stage *on) {
  dodo_reporter reporter = {list_rule, on->out};
  dodo_path *path = dodo_smooth_path(on->subject, "flight2.dat", NULL, on->error);
  bool ok = path && dodo_path_route(path, NULL, NULL, &reporter, on->error);
  if (ok) buffer_add(on->out, path->file.bytes, path->file.size);
  dodo_free_path(path);
  return ok;
}

static bool read_weapons_under(const stage *on) {
  dodo_options options = dodo_defaults();
  options.data = (const char *[]){DODO_SAMPLE};
  options.data_count = 1;
  dodo_weapons *weapons =
      dodo_read_weapons(on->subject, &options, &(dodo_reporter){list_rule, on->out}, on->error);
  dodo_free_weapons(weapons);
  return weapons != NULL;
}

static bool run_vector(const stage *on) {
  buffer text = {0};
  bool ok = file_read(on->subject, &text, on->error) &&
            dodo_run_vector(NULL, &(dodo_file){on->subject, text.bytes, text.size}, on->error);
  buffer_free(&text);
  if (ok) buffer_text(on->out, "every expectation held");
  return ok && buffer_ok(on->out, on->error);
}

#define VM "tests/conformance/vm/"
#define CHECKS "tests/conformance/checks/"

typedef struct {
  bool (*play)(const stage *on);
  dodo_edition edition;
  const char *subject;
  const char *folder; /* ahead of the sample data */
} scenario;

static const scenario scenarios[] = {
    {fly_missions},
    {fly_missions, DODO_GTA3, NULL, CHECKS "flight-blank-line"},
    {fly_vice_city, DODO_VC},
    {find_windows},
    {run_vector, DODO_AUTO, "tests/conformance/flight/camera-rocket-hits-stale-position.vec"},
    {play_stage},
    {list_weapons},
    {list_weapons, DODO_VC},
    {list_weapons, DODO_SA},
    {list_weapons, DODO_SA, NULL, CHECKS "added-weapon"},
    {list_weapons, DODO_SA, NULL, CHECKS "wiki-columns"},
    {list_weapons, DODO_SA, NULL, CHECKS "model-not-in-ide"},
    {check_folder, DODO_AUTO, CHECKS "flight-blank-line"},
    {check_folder, DODO_AUTO, CHECKS "added-weapon"},
    {check_folder, DODO_AUTO, CHECKS "model-not-in-ide"},
    {check_folder, DODO_AUTO, CHECKS "utf8-pound"},
    {check_folder, DODO_AUTO, CHECKS "wiki-columns"},
    {check_folder, DODO_AUTO, CHECKS "short-row"},
    {check_folder, DODO_AUTO, CHECKS "quoted-cells"},
    {merge_mods, DODO_AUTO, CHECKS "added-weapon"},
    {smooth_path, DODO_AUTO, CHECKS "flight-blank-line/flight2.dat"},
    {read_weapons_under, DODO_AUTO, "scripts/data"},
    {check_folder, DODO_AUTO, "scripts/data/gta3/paths"},
    {run_file, DODO_AUTO, VM "missions.gta3.scm"},
    {run_file, DODO_AUTO, VM "thread_args.vc.scm"},
    {run_file, DODO_AUTO, "tests/conformance/flight-scripts/drop_off.gta3.scm"},
    {trace_file, DODO_AUTO, VM "fail_and_kill.gta3.scm"},
    {run_source, DODO_GTA3,
     ":top\nDO_FADE 1 1\nSET_CAMERA_BEHIND_PLAYER\nGIVE_WEAPON_TO_PLAYER 0 2 30\n"
     "ADD_VAL_TO_INT_VAR $n 1\nWAIT 1000\nGOTO @top\n"},
    {load_file, DODO_AUTO, "tests/fuzz/seeds/assembler/main.sasm"},
    {load_file, DODO_AUTO, "tests/fuzz/seeds/assembler/cleo.sasm"},
#ifndef WITHOUT_TOOLS
    {record_page, DODO_GTA3,
     "START_DRUG_RUN\nPRINT_NOW 'GO' 100 1\n:top\nADD_VAL_TO_INT_VAR $n 1\n"
     "ADD_VAL_TO_INT_LVAR 0@ 1\nWAIT 1000\nGOTO @top\n"},
#endif
    {boot_mission, DODO_GTA3,
     "IS_PLAYER_IN_ZONE 0 'DOCKS'\nWAIT 0\n.mission 0\nIS_BUTTON_PRESSED 0 1\n"
     "CREATE_CAR 110 0.0 9.0 0.0 $car\nADD_BLIP_FOR_CAR $car $blip\n",
     "tests/fuzz/seeds/zones"},
    {load_file, DODO_AUTO, "tests/conformance/source/layout.sc"},
    {load_file, DODO_VC, "tests/conformance/source/extensions.sc"},
    {load_file, DODO_AUTO, "tests/conformance/source/cleo_script.sc"},
    {show_texts, DODO_VC, "PRINT_STRING_IN_STRING_NOW 'GO' 'WATCH' 1 1\n",
     "tests/fuzz/seeds/texts"},
    {run_host_thread},
    {round_trip, DODO_AUTO, VM "missions.vc.scm"},
    {round_trip, DODO_AUTO, "tests/fuzz/seeds/scripts/calls.cs"},
    {round_trip, DODO_AUTO, "tests/conformance/flight-scripts/drug_run.gta3.scm"},
};

static bool play_scenario(const scenario *which, buffer *out, dodo_error *error) {
  /* In UTF-16, which must be converted. */
  static const char path[] = "\xFF\xFE"
                             "2\0\n\0"
                             "0\0 \0"
                             "0\0 \0"
                             "9\0\n\0"
                             "9\0"
                             "9\0 \0"
                             "0\0 \0"
                             "9\0";
  dodo_options options = dodo_defaults();
  options.game = which->edition;
  options.skip_unknown_opcodes = true;
  options.data = (const char *[]){which->folder ? which->folder : "@sample", "@sample"};
  options.data_count = 2;
  options.files = &(dodo_file){"flight4.dat", path, sizeof path - 1};
  options.file_count = 1;
  stage on = {dodo_new(dodo_opcodes(), &options, error), which->subject, out, error};
  bool ok = on.game && which->play(&on);
  for (size_t i = 0; ok && dodo_diagnostic_at(on.game, i); i++)
    buffer_text(out, dodo_diagnostic_at(on.game, i)->message);
  if (on.game) dodo_close(on.game);
  return ok && buffer_ok(out, error);
}

#endif
