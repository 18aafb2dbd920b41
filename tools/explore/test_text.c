/* Writes a result as a Lua test, which a person can read and `dodo test` can replay. The test goes
 * by names and cues, so that it still means the same after an edit of the script. */
#include "bindings/text/advice.h"
#include "bindings/text/escape.h"
#include "bindings/text/opcode_facts.h"
#include "bindings/text/trace.h"
#include "runtime/base/file.h"
#include "runtime/base/number.h"
#include "tools/explore/repro.h"

enum { COMMENT_COLUMN = 60 };
/* How much longer than this run a test waits for its result, in case the script gains a WAIT. */
enum { SPARE_MS = 600000 };

typedef struct {
  play *play;
  const repro *repro;
  buffer *out;
  bool is_spoilt; /* the player has done what a mended mission may answer by ending */
  bool uses_target, uses_taken, may_end_early;
} writer;

static void write_string(buffer *out, const char *text) {
  escape_lua(out, text, strlen(text));
}

/* A comment has to stay on its line, whatever a script calls things. */
static void write_comment(buffer *out, const char *start, const char *text) {
  buffer_text(out, start);
  escape_line(out, text, strlen(text));
  buffer_char(out, '\n');
}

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

/* ---- Entities and operands ---- */

static bool write_if_holds(const play *game, const char *variable, dodo_entity_id id, buffer *out) {
  dodo_error error = {DODO_OK};
  bool holds = variable && dodo_find_named_entity(game->game, variable, &error) == id;
  out->failed |= error.status == DODO_NO_MEMORY;
  if (!holds) return false;
  buffer_text(out, "assert(game:entity ");
  write_string(out, variable + (variable[0] == '$' && (variable[1] < '0' || variable[1] > '9')));
  buffer_char(out, ')');
  return true;
}

/* By a variable that holds it now, if there is one. A handle changes with each car that is added.
 */
static void write_entity(writer *self, const dodo_entity *it, buffer *out) {
  const play *game = self->play;
  if (it->is_player) {
    buffer_text(out, "player");
    return;
  }
  for (size_t i = 0, number = 0; i < game->moves.count; i++) {
    number += game->moves.items[i].taken != 0;
    if (game->moves.items[i].taken != it->id) continue;
    buffer_printf(out, "taken[%zu]", number);
    return;
  }
  if (write_if_holds(game, it->variable, it->id, out)) return;
  for (uint32_t index = 1; index < game->map.count; index++) {
    const dodo_instruction *in = game->map.sites[index].in;
    for (int i = 0; i < in->count && i < MAX_VALUES; i++) {
      const dodo_argument *given = &in->arguments[i];
      if (given->variable < 0 || given->operand->type != DODO_OPERAND_CHAR + it->kind ||
          play_predict(game, index).values[i].i != it->handle)
        continue;
      dodo_name name = dodo_variable_name(game->map.script, in->offset,
                                          given->form == DODO_FORM_LOCAL, (uint32_t)given->value.i);
      if (write_if_holds(game, name.text, it->id, out)) return;
    }
  }
  buffer_printf(out, "assert(game:entity(\"%s\", %d))", dodo_entity_kind_name(it->kind),
                (int)it->handle);
}

static void write_value(writer *self, const dodo_operand *operand, const dodo_value *value,
                        buffer *out) {
  const char *end = memchr(value->text, 0, 8);
  dodo_entity it;
  if (operand->type == DODO_OPERAND_TEXT) {
    escape_lua(out, value->text, end ? (size_t)(end - value->text) : 8);
  } else if (operand->type == DODO_OPERAND_FLOAT) {
    buffer_text(out, number_shortest(value->f).text);
  } else if (play_find_operand(self->play, operand, value->i, &it)) {
    write_entity(self, &it, out);
    buffer_text(out, ".handle");
  } else {
    buffer_printf(out, "%d", (int)value->i);
  }
}

static void write_assumption(writer *self, const assumption *it, buffer *out) {
  const dodo_opcode *op = self->play->map.sites[it->answer.site].op;
  buffer_text(out, "game:assume(\"");
  add_lua_name(out, op);
  buffer_text(out, it->for_any ? "\", nil" : "\", {");
  int inputs = 0;
  for (int i = 0; !it->for_any && i < op->operand_count; i++) {
    if (!op->operands[i].is_read) continue;
    buffer_text(out, inputs++ ? ", " : " ");
    write_value(self, &op->operands[i], &it->answer.values[i], out);
  }
  if (!it->for_any) buffer_text(out, inputs ? " }" : "}");
  if (op->flags & DODO_OP_CONDITION) buffer_text(out, it->answer.result ? ", true" : ", false");
  for (int i = 0; i < op->operand_count; i++) {
    if (!op->operands[i].is_written) continue;
    buffer_text(out, ", ");
    write_value(self, &op->operands[i], &it->answer.values[i], out);
  }
  buffer_char(out, ')');
}

/* ---- Moves ---- */

/* Each call does just what moves.c does for that move. */
static void write_call(writer *self, const move *it, const char *subject, buffer *out) {
  int number = it->number;
  switch (it->kind) {
  case MOVE_WAIT:
    buffer_printf(out, "game:wait(%lld)", (long long)number * self->play->plan->options.frame_ms);
    break;
  case MOVE_CUE:
    buffer_text(out, "game:wait_for ");
    write_string(out, map_cue_text(&self->play->map, (uint32_t)number).text);
    break;
  case MOVE_GO:
    buffer_text(out, "player:go_to(");
    write_point(out, it->to);
    buffer_printf(out, ", %d)", number);
    break;
  case MOVE_TAKE_CAR:
    buffer_printf(out, number < 0 ? "player:take_car()" : "player:take_car(%d)", number);
    break;
  case MOVE_SUMMON: buffer_printf(out, "player:summon(%d)", number); break;
  case MOVE_ENTER: buffer_printf(out, "player:enter(%s)", subject); break;
  case MOVE_LEAVE: buffer_text(out, "player:leave()"); break;
  case MOVE_DAMAGE: buffer_printf(out, "%s:damage(%d)", subject, number); break;
  case MOVE_KILL: buffer_printf(out, "%s:kill()", subject); break;
  case MOVE_ATTACK: buffer_printf(out, "player:attack(%s)", subject); break;
  case MOVE_DIE: buffer_text(out, "player:kill()"); break;
  case MOVE_SHOOT: buffer_printf(out, "player:shoot(%s)", subject); break;
  case MOVE_FIRE:
    buffer_text(out, "player:shoot ");
    write_point(out, it->to);
    break;
  case MOVE_ROCKET:
    buffer_printf(
        out, "game:fire_rocket { from = player, direction = assert(game:aim(\"%s\", player)) }",
        dodo_kind_name((dodo_kind)number));
    break;
  default: write_assumption(self, &self->play->assumptions[number], out);
  }
}

static void write_place(const play *game, uint32_t offset, buffer *out) {
  dodo_origin from = dodo_script_origin(game->map.script, offset);
  trace_place(out, file_base_name(from.file ? from.file : game->plan->file.name), from.line,
              offset);
}

static void write_goal(const play *game, goal why, size_t width, buffer *out) {
  buffer text = {0};
  const site *at = &game->map.sites[why.site];
  if (why.site) {
    buffer_printf(&text, "to make %s %s, at ", at->op->name, why.wanted ? "true" : "false");
    write_place(game, at->in->offset, &text);
  }
  buffer_printf(out, "%*s", width < COMMENT_COLUMN ? (int)(COMMENT_COLUMN - width) : 0, "");
  write_comment(out, " -- ", why.site ? buffer_string(&text) : why.words);
  out->failed |= text.failed;
  buffer_free(&text);
}

/* A move that worked in this run has to work in the test, or the test has missed its situation. */
static void write_move(writer *self, const move *it, bool explains) {
  buffer *out = self->out;
  dodo_entity subject = {0};
  if (it->subject.handle && play_find(self->play, it->subject, &subject) && !subject.is_player) {
    self->uses_target = true;
    buffer_text(out, "  target = ");
    write_entity(self, &subject, out);
    buffer_char(out, '\n');
  }
  if (it->kind == MOVE_DIE) buffer_printf(out, "  game:wait(%d)\n", DYING_MS);
  if (it->kind == MOVE_ATTACK && it->number)
    buffer_printf(out, "  player:arm(\"%s\", %d)\n", BROUGHT_WEAPON, BROUGHT_ROUNDS);
  size_t start = out->size;
  bool may_end = it->kind == MOVE_CUE && self->is_spoilt;
  bool must_work = it->kind != MOVE_WAIT && it->kind != MOVE_ASSUME && !it->is_cut_short &&
                   (!self->is_spoilt || it->kind != MOVE_GO);
  self->may_end_early |= may_end;
  buffer_text(out, it->taken && self->uses_taken ? "  taken[#taken + 1] = " : "  ");
  buffer_text(out, may_end ? "if not " : must_work ? "assert(" : "");
  write_call(self, it, subject.is_player ? "player" : "target", out);
  buffer_text(out, may_end ? " then goto ended end" : must_work ? ")" : "");
  if (explains)
    write_goal(self->play, it->goal, out->size - start, out);
  else
    buffer_char(out, '\n');
}

static void write_moves(writer *self) {
  const move_list *moves = &self->repro->moves;
  size_t last_harm = 0;
  for (size_t i = 0; i < moves->count; i++)
    if (move_harms(moves->items[i].kind)) last_harm = i;
  goal explained = {0};
  for (size_t i = 0, made = self->play->moves.count; i < moves->count; i++) {
    const move *it = &moves->items[i];
    bool explains =
        it->kind != MOVE_WAIT && it->kind != MOVE_CUE && !is_same_goal(explained, it->goal);
    if (explains) explained = it->goal;
    write_move(self, it, explains);
    if (i >= made) play_move(self->play, *it);
    self->is_spoilt |= !self->repro->result.is_ending && move_harms(it->kind) &&
                       (i == last_harm || it->goal.is_unasked);
  }
}

/* ---- What the test checks ---- */

static void write_setting(writer *self, uint32_t index, bool is_change) {
  const dodo_opcode *op = self->play->map.sites[index].op;
  observation given = play_predict(self->play, index);
  buffer_text(self->out, "    if it.name == ");
  write_string(self->out, op->name);
  for (int i = 0; i < MAX_VALUES && i < (is_change ? op->operand_count : setting_operands(op));
       i++) {
    bool is_float = op->operands[i].type == DODO_OPERAND_FLOAT;
    buffer_printf(
        self->out,
        is_float ? " and math.abs(it.operands[%d] - " : " and it.operands[%d] == ", i + 1);
    write_value(self, &op->operands[i], &given.values[i], self->out);
    if (is_float) buffer_text(self->out, ") < 0.01");
  }
  buffer_printf(self->out, " then is_left = %s end\n", is_change ? "true" : "false");
}

/* A mended mission may pass, fail, or simply end. Lua knows its thread by name. */
static void write_wait_for_ending(const play *game, buffer *out) {
  dodo_thread thread = {0};
  dodo_get_thread(game->game, game->thread, &thread, NULL);
  buffer_printf(out,
                "  game:assert_within(%d, function()\n"
                "    for _, thread in ipairs(game:threads()) do\n"
                "      if thread.name == ",
                SPARE_MS);
  write_string(out, thread.name);
  buffer_text(out, " then return game:outcome() end\n"
                   "    end\n"
                   "    return true\n"
                   "  end, \"stuck: an ending\")\n");
}

static void write_check(writer *self) {
  const repro *it = self->repro;
  const char *rule = it->result.finding.rule;
  buffer *out = self->out;
  long long ms = it->tail * self->play->plan->options.frame_ms / 1000 * 1000 + SPARE_MS;
  if (self->may_end_early) buffer_text(out, "  ::ended::\n");
  if (it->result.is_ending)
    buffer_printf(
        out,
        "  game:assert_within(%lld, function() return game:outcome() end, \"an ending\")\n"
        "  dodo.assert_equal(game:outcome(), \"%s\", \"the mission's outcome\")\n",
        ms, rule);
  else if (repro_is_stuck(it))
    write_wait_for_ending(self->play, out);
  else
    buffer_printf(out, "  game:join(%lld)\n", ms);
  if (it->undoing_site)
    buffer_text(out,
                "  assert(not is_left, \"the setting has not been put back [left-behind]\")\n");
  else if (!it->result.is_ending && !it->result.finding.is_error && !repro_is_stuck(it))
    buffer_printf(out,
                  "  for _, it in ipairs(game:diagnostics()) do\n"
                  "    assert(it.rule ~= \"%s\", it.message .. \" [\" .. it.rule .. \"]\")\n"
                  "  end\n",
                  rule);
}

/* ---- The whole test ---- */

static void write_heading(const play *game, const explore_report *report, const repro *it,
                          buffer *out) {
  const dodo_diagnostic *found = &it->result.finding;
  buffer name = {0}, note = {0};
  buffer_printf(&name, *report->name.text ? "mission %d (%s) " : "mission %d %s", report->mission,
                report->name.text);
  buffer_printf(&name, it->result.is_ending ? "can be %s" : "must not have %s", found->rule);
  if (!it->result.is_ending) {
    buffer_printf(&name, *found->reason ? " (%s) at " : "%s at ", found->reason);
    write_place(game, (uint32_t)found->offset, &name);
    buffer_text(out, "-- This fails until the script is mended:\n");
    if (*found->source) write_comment(out, "--   ", found->source);
    write_comment(out, "-- ", found->message);
    advice_add_sample(&note, report->samples);
    if (note.size) buffer_printf(out, "-- %s", buffer_string(&note));
  }
  buffer_text(out, "dodo.mission(");
  write_string(out, buffer_string(&name));
  buffer_text(out, ", options, function(game)\n");
  out->failed |= name.failed || note.failed;
  buffer_free(&name);
  buffer_free(&note);
}

/* A mission goes by its name or its file, if that finds it, since numbers change. */
static void write_load(const explore_plan *plan, const explore_report *report, buffer *out) {
  if (plan->main_path) buffer_text(out, "  game:load(main)\n");
  buffer_text(out, "  game:load(");
  write_string(out, plan->test_path);
  if (!dodo_script_layout(plan->script).is_cleo) {
    const char *file = dodo_mission_file(plan->script, report->mission);
    const char *names[] = {report->name.text, file ? file_base_name(file) : ""};
    int found = -1;
    buffer_text(out, ", { mission = ");
    for (size_t i = 0; i < COUNT(names) && found != report->mission; i++)
      if (*names[i] && dodo_find_mission(plan->script, names[i], &found, NULL) &&
          found == report->mission)
        write_string(out, names[i]);
    if (found != report->mission) buffer_printf(out, "%d", report->mission);
    buffer_text(out, ", boot = true }");
  }
  buffer_text(out, plan->has_with ? ")\n  dofile(with)(game)\n" : ")\n");
}

void repro_write(play *game, const explore_report *report, const repro *it, buffer *out) {
  /* The moves are written first, since they tell which variables the test needs. */
  buffer body = {0};
  writer self = {game, it, &body};
  for (size_t i = 0; i < it->moves.count; i++)
    self.uses_taken |= move_uses_taken(&it->moves.items[i]);
  write_moves(&self);
  write_check(&self);
  write_heading(game, report, it, out);
  write_load(game->plan, report, out);
  self.out = out;
  if (it->undoing_site) {
    buffer_text(out, "  local is_left\n  game:on(\"opcode\", function(it)\n");
    write_setting(&self, it->undoing_site, false);
    write_setting(&self, map_site_at(&game->map, it->result.finding.offset), true);
    buffer_text(out, "  end)\n");
  }
  if (strstr(buffer_string(&body), "player")) buffer_text(out, "  local player = game:player()\n");
  if (self.uses_target) buffer_text(out, "  local target\n");
  if (self.uses_taken) buffer_text(out, "  local taken = {}\n");
  buffer_printf(out, "%send)\n", buffer_string(&body));
  out->failed |= body.failed;
  buffer_free(&body);
}
