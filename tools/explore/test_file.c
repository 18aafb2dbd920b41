/* Writes results as Lua tests, which a person can read and `dodo test` can replay. */
#define _DEFAULT_SOURCE
#include "bindings/text/escape.h"
#include "bindings/text/opcode_facts.h"
#include "bindings/text/trace.h"
#include "runtime/base/edition.h"
#include "runtime/base/file.h"
#include "runtime/base/number.h"
#include "runtime/base/platform.h"
#include "tools/explore/repro.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define realpath(path, full) _fullpath(full, path, 0)
#endif

enum { COMMENT_COLUMN = 52, STUCK_MS = 600000 };

/* ---- One test ---- */

static void write_point(buffer *out, dodo_point p) {
  const double parts[] = {p.x, p.y, p.z};
  for (int i = 0; i < 3; i++) {
    number_text number = number_fixed(parts[i], 4);
    size_t size = strlen(number.text);
    while (number.text[size - 1] == '0') size--;
    buffer_printf(out, "%s%.*s", i ? ", " : "{ ", (int)size - (number.text[size - 1] == '.'),
                  number.text);
  }
  buffer_text(out, " }");
}

static void write_value(buffer *out, const dodo_operand *operand, const dodo_value *value) {
  const char *end = memchr(value->text, 0, 8);
  if (operand->type == DODO_OPERAND_TEXT)
    escape_lua(out, value->text, end ? (size_t)(end - value->text) : 8);
  else if (operand->type == DODO_OPERAND_FLOAT)
    buffer_text(out, number_shortest(value->f).text);
  else
    buffer_printf(out, "%d", (int)value->i);
}

static void write_assumption(buffer *out, const dodo_opcode *op, const assumption *it) {
  buffer_text(out, "game:assume(\"");
  add_lua_name(out, op);
  buffer_text(out, it->for_any ? "\", nil" : "\", {");
  int inputs = 0;
  for (int i = 0; !it->for_any && i < op->operand_count; i++) {
    if (!op->operands[i].is_read) continue;
    buffer_text(out, inputs++ ? ", " : " ");
    write_value(out, &op->operands[i], &it->answer.values[i]);
  }
  if (!it->for_any) buffer_text(out, inputs ? " }" : "}");
  if (op->flags & DODO_OP_CONDITION) buffer_text(out, it->answer.result ? ", true" : ", false");
  for (int i = 0; i < op->operand_count; i++) {
    if (!op->operands[i].is_written) continue;
    buffer_text(out, ", ");
    write_value(out, &op->operands[i], &it->answer.values[i]);
  }
  buffer_char(out, ')');
}

/* Each line does just what play.c does for that move. */
static void write_move(const play *self, const move *it, buffer *out) {
  const char *kind = dodo_entity_kind_name(it->subject.kind);
  int number = it->number, handle = it->subject.handle;
  switch (it->kind) {
  case MOVE_WAIT:
    buffer_printf(out, "game:wait(%lld)", (long long)number * self->plan->options.frame_ms);
    break;
  case MOVE_GO:
    buffer_text(out, "player:go_to(");
    write_point(out, it->to);
    buffer_printf(out, ", %d)", number);
    break;
  case MOVE_TAKE_CAR:
    buffer_printf(out, number < 0 ? "player:take_car()" : "player:take_car(%d)", number);
    break;
  case MOVE_ENTER: buffer_printf(out, "player:enter(game:entity(\"car\", %d))", handle); break;
  case MOVE_LEAVE: buffer_text(out, "player:leave()"); break;
  case MOVE_DAMAGE:
    buffer_printf(out, "game:entity(\"%s\", %d):damage(%d)", kind, handle, number);
    break;
  case MOVE_KILL: buffer_printf(out, "game:entity(\"%s\", %d):kill()", kind, handle); break;
  case MOVE_DIE: buffer_text(out, "player:kill()"); break;
  case MOVE_SHOOT: buffer_printf(out, "player:shoot(game:entity(\"%s\", %d))", kind, handle); break;
  case MOVE_FIRE:
    buffer_text(out, "player:shoot ");
    write_point(out, it->to);
    break;
  case MOVE_ROCKET:
    buffer_printf(out, "game:fire_rocket { from = player, direction = game:aim(\"%s\", player) }",
                  dodo_kind_name((dodo_kind)number));
    break;
  default:
    write_assumption(out, self->map.sites[self->assumptions[number].answer.site].op,
                     &self->assumptions[number]);
  }
}

static void write_goal(const play *self, goal why, buffer *out) {
  if (!why.site) {
    buffer_text(out, why.words);
    return;
  }
  const site *at = &self->map.sites[why.site];
  buffer_printf(out, "to make %s %s, at ", at->op->name, why.wanted ? "true" : "false");
  trace_line_or_offset(out, dodo_script_line(self->map.script, at->in->offset), at->in->offset);
}

static void write_moves(const play *self, const move_list *moves, buffer *out) {
  for (size_t i = 0; i < moves->count; i++) {
    move_kind kind = moves->items[i].kind;
    if (kind == MOVE_WAIT || kind == MOVE_ASSUME || kind == MOVE_KILL || kind == MOVE_DAMAGE)
      continue;
    buffer_text(out, "  local player = game:player()\n");
    break;
  }
  const move *explained = NULL;
  for (const move *it = moves->items; it && it < moves->items + moves->count; it++) {
    size_t start = out->size;
    buffer_text(out, "  ");
    write_move(self, it, out);
    bool is_new = !explained || explained->goal.number != it->goal.number ||
                  explained->goal.site != it->goal.site ||
                  explained->goal.wanted != it->goal.wanted;
    if (it->kind != MOVE_WAIT && is_new) {
      size_t width = out->size - start;
      buffer_printf(out, "%*s -- ", width < COMMENT_COLUMN ? (int)(COMMENT_COLUMN - width) : 0, "");
      write_goal(self, it->goal, out);
      explained = it;
    }
    buffer_char(out, '\n');
  }
}

/* A mended mission may pass, fail, or simply end. Lua knows its thread by name. */
static void write_wait_for_ending(const char *name, buffer *out) {
  buffer_printf(out,
                "  game:assert_within(%d, function()\n"
                "    for _, thread in ipairs(game:threads()) do\n"
                "      if thread.name == ",
                STUCK_MS);
  escape_lua(out, name, strlen(name));
  buffer_text(out, " then return game:outcome() end\n"
                   "    end\n"
                   "    return true\n"
                   "  end, \"stuck: an ending\")\n");
}

static void write_check(const repro *it, long long ms, buffer *out) {
  const explore_result *result = &it->result;
  if (result->is_ending) {
    buffer_printf(out,
                  "  game:assert_within(%lld, function() return game:outcome() == \"%s\" end)\n",
                  (ms / 1000 + 2) * 1000, result->rule);
  } else if (!strcmp(result->rule, "stuck")) {
    write_wait_for_ending(it->thread_name, out);
  } else {
    if (ms) buffer_printf(out, "  game:wait(%lld)\n", ms);
    if (result->is_fault) return;
    buffer_printf(out,
                  "  for _, it in ipairs(game:diagnostics()) do\n"
                  "    assert(it.rule ~= \"%s\", it.message .. \" [\" .. it.rule .. \"]\")\n"
                  "  end\n",
                  result->rule);
  }
}

void repro_write(const play *self, const explore_report *report, const repro *it, buffer *out) {
  const explore_result *result = &it->result;
  const explore_plan *plan = self->plan;
  buffer name = {0};
  buffer_printf(&name, *report->name.text ? "mission %d (%s) " : "mission %d %s", report->mission,
                report->name.text);
  if (result->is_ending) {
    buffer_printf(&name, "can be %s", result->rule);
  } else {
    buffer_printf(&name, "has no finding %s at ", result->rule);
    trace_line_or_offset(&name, result->line, (uint32_t)result->offset);
    buffer_text(out, "-- This fails until the script is mended:\n-- ");
    for (const char *c = result->message; *c; c++) buffer_char(out, (uint8_t)*c < ' ' ? ' ' : *c);
    buffer_char(out, '\n');
  }
  buffer_text(out, "dodo.mission(");
  escape_lua(out, buffer_string(&name), name.size);
  buffer_text(out, ", options, function(game)\n  game:load(");
  escape_lua(out, plan->test_path, strlen(plan->test_path));
  buffer_printf(out, ", { mission = %d, boot = true })\n", report->mission);
  write_moves(self, &it->moves, out);
  write_check(it, (long long)it->tail * plan->options.frame_ms, out);
  buffer_text(out, "end)\n");
  out->failed |= name.failed;
  buffer_free(&name);
}

/* ---- Files ---- */

/* Tests name files from their own folder, so that they can move with the project. */
static bool path_from(const char *folder, const char *path, buffer *out, dodo_error *error) {
  char *from = realpath(folder, NULL), *to = from ? realpath(path, NULL) : NULL;
  bool ok = to != NULL;
  if (!ok) platform_fail(from ? path : folder, "find it", error);
  size_t shared = 0;
  for (size_t i = 0; ok && (i == 0 || (from[i - 1] && from[i - 1] == to[i - 1])); i++)
    if ((!from[i] || platform_is_separator(from[i])) && platform_is_separator(to[i]))
      shared = i + 1;
  for (size_t i = shared - 1; shared && from[i]; i++)
    if (platform_is_separator(from[i]) && from[i + 1]) buffer_text(out, "../");
  for (size_t i = shared; ok && to[i]; i++)
    buffer_char(out, platform_is_separator(to[i]) ? '/' : to[i]);
  free(from);
  free(to);
  return ok && buffer_ok(out, error);
}

/* What every test file opens with: the options under which the moves were found. */
static bool write_opening(const explore_plan *plan, const char *folder, buffer *out,
                          dodo_error *error) {
  const dodo_options *options = &plan->options;
  buffer_printf(out,
                "-- Written by dodo explore. To watch it: dodo run FILE --replay replay.html\n"
                "local dodo = require \"dodo\"\n\n"
                "local options = { frame_ms = %d, max_instructions = %lld",
                options->frame_ms, (long long)options->max_instructions);
  if (options->seed != dodo_defaults().seed)
    buffer_printf(out, ", seed = %lu", (unsigned long)options->seed);
  if (options->game) buffer_printf(out, ", game = \"%s\"", edition_name(options->game));
  bool ok = true;
  for (size_t i = 0; ok && i < options->data_count; i++) {
    buffer path = {0};
    if (strcmp(options->data[i], DODO_SAMPLE) == 0)
      buffer_text(&path, DODO_SAMPLE);
    else
      ok = path_from(folder, options->data[i], &path, error);
    buffer_text(out, i ? ", " : ", data = { ");
    escape_lua(out, buffer_string(&path), path.size);
    buffer_free(&path);
  }
  if (options->data_count) buffer_text(out, " }");
  buffer_text(out, " }\n");
  for (size_t i = 0; i < plan->signature_count; i++) {
    buffer_text(out, i ? "  " : "options.opcodes = {\n  ");
    escape_lua(out, plan->signatures[i], strlen(plan->signatures[i]));
    buffer_text(out, i + 1 < plan->signature_count ? ",\n" : ",\n}\n");
  }
  return ok && buffer_ok(out, error);
}

bool test_folder_open(test_folder *folder, const char *path, explore_plan *plan,
                      dodo_error *error) {
  folder->path = path;
  bool ok = platform_make_folder(path, error) &&
            path_from(path, plan->file.name, &folder->script, error) &&
            write_opening(plan, path, &folder->opening, error);
  plan->test_path = folder->script.bytes;
  return ok;
}

void test_folder_free(test_folder *folder) {
  buffer_free(&folder->script);
  buffer_free(&folder->opening);
}

/* Findings of one rule share a file. */
bool test_folder_write(const test_folder *folder, const explore_report *report, dodo_error *error) {
  bool ok = true;
  const explore_result *results = report->results, *end = results + report->result_count;
  for (const explore_result *it = results; ok && it < end; it++) {
    buffer text = {0}, name = {0}, path = {0};
    const explore_result *first = results;
    while (strcmp(first->rule, it->rule) != 0) first++;
    if (first != it) continue;
    buffer_text(&text, buffer_string(&folder->opening));
    for (const explore_result *like = it; like < end; like++)
      if (!strcmp(like->rule, it->rule)) buffer_printf(&text, "\n%s", buffer_string(&like->test));
    buffer_printf(&name, "%d_%s_test.lua", report->mission, it->rule);
    file_join(&path, folder->path, buffer_string(&name));
    ok = buffer_ok(&text, error) && buffer_ok(&name, error) && buffer_ok(&path, error) &&
         file_write(path.bytes, text.bytes, text.size, error);
    buffer_free(&text);
    buffer_free(&name);
    buffer_free(&path);
  }
  return ok;
}
