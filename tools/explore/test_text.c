/* Writes a result as a Lua test, which a person can read and `dodo test` can replay. The test goes
 * by names and cues, so that it still means the same after an edit of the script. */
#include "bindings/text/advice.h"
#include "bindings/text/escape.h"
#include "bindings/text/opcode_facts.h"
#include "tools/explore/search.h"

enum { COMMENT_COLUMN = 60 };
/* How much longer than this run a test waits for its result, in case the script gains a WAIT. */
enum { SPARE_MS = 600000 };

typedef struct {
  explorer *explorer;
  const repro *repro;
  buffer *out;
  bool is_spoilt; /* the player has done harm, after which a mended mission may just end */
  bool uses_target, uses_taken, may_end_early;
} writer;

void write_quoted(buffer *out, const char *before, const char *text, const char *after) {
  buffer_text(out, before);
  escape_text(out, FOR_LUA, text);
  buffer_text(out, after);
}

/* "{ 1.5, -20, 0.0625 }" */
static phrase point_text(dodo_point p) {
  number_text parts[] = {number_fixed(p.x, 4), number_fixed(p.y, 4), number_fixed(p.z, 4)};
  for (int i = 0; i < 3; i++) {
    char *end = strchr(parts[i].text, 0);
    while (end[-1] == '0') end--;
    end[end[-1] == '.' ? -1 : 0] = 0;
  }
  return phrase_of("{ %s, %s, %s }", parts[0].text, parts[1].text, parts[2].text);
}

/* "smuggle.sc:87", or "main.scm+0x8F2" */
static phrase place_text(const explorer *self, uint32_t offset) {
  dodo_origin from = dodo_script_origin(self->map.script, offset);
  const char *file = file_base_name(from.file ? from.file : self->plan->path);
  return phrase_of("%s%s", file, place_phrase(from.line, offset).text);
}

/* ---- Entities and operands ---- */

static bool write_if_holds(const explorer *self, const char *variable, dodo_entity_id id,
                           buffer *out) {
  dodo_error error = {DODO_OK};
  bool holds = variable && dodo_find_named_entity(self->game, variable, &error) == id;
  out->failed |= error.status == DODO_NO_MEMORY;
  if (!holds) return false;
  if (variable[0] == '$' && !is_digit(variable[1])) variable++;
  write_quoted(out, "assert(game:entity ", variable, ")");
  return true;
}

/* By a variable that holds it now, if there is one, since handles change when a car is added. */
static void write_entity(const explorer *self, dodo_entity it, buffer *out) {
  size_t taken = 0, i = 0;
  for (; i < self->moves.count && self->moves.items[i].taken != it.id; i++)
    taken += self->moves.items[i].taken != 0;
  if (it.is_player || i < self->moves.count) {
    buffer_printf(out, it.is_player ? "player" : "taken[%zu]", taken + 1);
    return;
  }
  if (write_if_holds(self, it.variable, it.id, out)) return;
  for (const site *at = self->map.sites + 1; at < self->map.sites_end; at++)
    for (int j = 0; j < at->in->count && j < MAX_VALUES; j++) {
      const dodo_argument *given = &at->in->arguments[j];
      if (given->variable < 0 || given->operand->type != DODO_OPERAND_CHAR + it.kind ||
          play_predict(self, at).values[j].i != it.handle)
        continue;
      dodo_name name = dodo_variable_name(self->map.script, at->in->offset,
                                          given->form == DODO_FORM_LOCAL, (uint32_t)given->value.i);
      if (write_if_holds(self, name.text, it.id, out)) return;
    }
  buffer_printf(out, "assert(game:entity(\"%s\", %d))", dodo_entity_kind_name(it.kind),
                (int)it.handle);
}

static void write_operand(const explorer *self, const char *before, const observation *given,
                          int index, buffer *out) {
  const dodo_operand *operand = &given->at->op->operands[index];
  dodo_value value = given->values[index];
  dodo_entity it = play_operand(self, operand, value.i);
  buffer_text(out, before);
  if (operand->type == DODO_OPERAND_TEXT) {
    value.text[8] = 0;
    write_quoted(out, "", value.text, "");
  } else if (operand->type == DODO_OPERAND_FLOAT) {
    buffer_text(out, number_shortest(value.f).text);
  } else if (it.id) {
    write_entity(self, it, out);
    buffer_text(out, ".handle");
  } else {
    buffer_printf(out, "%d", (int)value.i);
  }
}

static void write_assumption(const explorer *self, const observation *it, buffer *out) {
  const dodo_opcode *op = it->at->op;
  buffer_printf(out, "game:assume(\"%s\", %s", name_in_lua(op).text, it->for_any ? "nil" : "{");
  int inputs = 0;
  for (int i = 0; !it->for_any && i < op->operand_count; i++)
    if (op->operands[i].is_read) write_operand(self, inputs++ ? ", " : " ", it, i, out);
  if (!it->for_any) buffer_text(out, inputs ? " }" : "}");
  if (it->at->is_condition) buffer_text(out, it->result ? ", true" : ", false");
  for (int i = 0; i < op->operand_count; i++)
    if (op->operands[i].is_written) write_operand(self, ", ", it, i, out);
  buffer_char(out, ')');
}

/* ---- Moves ---- */

/* Each call does just what moves.c does for that move. */
static void write_call(const explorer *self, const move *it, const char *subject, buffer *out) {
  int number = it->number;
  phrase to = point_text(it->to);
  switch (it->kind) {
  case MOVE_WAIT: buffer_printf(out, "game:wait(%lld)", 1LL * number * EXPLORE_FRAME_MS); break;
  case MOVE_CUE:
    write_quoted(out, "game:wait_for ", cue_text(self->map.sites[number].in).text, "");
    break;
  case MOVE_GO: buffer_printf(out, "player:go_to(%s, %d)", to.text, number); break;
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
  case MOVE_FIRE: buffer_printf(out, "player:shoot %s", to.text); break;
  case MOVE_ROCKET:
    write_quoted(out, "game:fire_rocket { from = player, direction = assert(game:aim(",
                 dodo_kind_name((dodo_kind)number), ", player)) }");
    break;
  default: write_assumption(self, &self->assumptions.items[number], out);
  }
}

/* Adds a comment on its goal to a line that is `width` wide. */
static void write_goal(const explorer *self, goal why, size_t width, buffer *out) {
  const site *at = why.condition;
  buffer_printf(out, "%*s -- ", width < COMMENT_COLUMN ? (int)(COMMENT_COLUMN - width) : 0, "");
  if (at) buffer_printf(out, "to make %s %s, at ", at->op->name, why.wanted ? "true" : "false");
  escape_text(out, FOR_LINE, at ? place_text(self, at->in->offset).text : why.words);
}

/* A move that worked in this run has to work in the test, or the test has missed its situation. */
static void write_move(writer *test, const move *it, bool explains) {
  const explorer *self = test->explorer;
  buffer *out = test->out;
  dodo_entity subject = {0};
  if (move_has_subject(it->kind)) subject = play_find(self, it->subject_kind, it->subject_handle);
  if (subject.id && !subject.is_player) {
    test->uses_target = true;
    buffer_text(out, "  target = ");
    write_entity(self, subject, out);
    buffer_char(out, '\n');
  }
  if (it->kind == MOVE_DIE) buffer_printf(out, "  game:wait(%d)\n", DYING_MS);
  if (it->kind == MOVE_ATTACK && it->number)
    buffer_printf(out, "  player:arm(\"%s\", %d)\n", BROUGHT_WEAPON, BROUGHT_ROUNDS);
  size_t start = out->size;
  bool may_end = it->kind == MOVE_CUE && test->is_spoilt;
  bool must_work = it->kind != MOVE_WAIT && it->kind != MOVE_ASSUME && !it->is_cut_short &&
                   (!test->is_spoilt || it->kind != MOVE_GO);
  test->may_end_early |= may_end;
  buffer_text(out, it->taken && test->uses_taken ? "  taken[#taken + 1] = " : "  ");
  buffer_text(out, may_end ? "if not " : must_work ? "assert(" : "");
  write_call(self, it, subject.is_player ? "player" : "target", out);
  buffer_text(out, may_end ? " then goto ended end" : must_work ? ")" : "");
  if (explains) write_goal(self, it->goal, out->size - start, out);
  buffer_char(out, '\n');
}

/* The moves are made as they are written, so that each entity is named as it is at that time. */
static void write_moves(writer *test) {
  const move_list *moves = &test->repro->moves;
  size_t last_harm = 0;
  for (size_t i = 0; i < moves->count; i++) {
    const move *it = &moves->items[i];
    if (move_harms(it->kind)) last_harm = i;
    test->uses_taken |= it->kind == MOVE_ASSUME || (move_has_subject(it->kind) && !it->ordinal);
  }
  goal explained = {0};
  for (size_t i = 0, made = test->explorer->moves.count; i < moves->count; i++) {
    const move *it = &moves->items[i];
    bool explains =
        it->kind != MOVE_WAIT && it->kind != MOVE_CUE && !is_same_goal(explained, it->goal);
    if (explains) explained = it->goal;
    write_move(test, it, explains);
    if (i >= made) play_move(test->explorer, *it);
    test->is_spoilt |= !test->repro->result.is_ending && move_harms(it->kind) &&
                       (i == last_harm || it->goal.is_unasked);
  }
  if (test->may_end_early) buffer_text(test->out, "  ::ended::\n");
}

/* ---- What the test checks ---- */

static void write_setting(const explorer *self, const site *at, bool is_change, buffer *out) {
  observation given = play_predict(self, at);
  int count = is_change ? at->op->operand_count : setting_operands(at->op);
  write_quoted(out, "    if it.name == ", at->op->name, "");
  for (int i = 0; i < count && i < MAX_VALUES; i++) {
    bool is_float = at->op->operands[i].type == DODO_OPERAND_FLOAT;
    buffer_printf(out, " and %sit.operands[%d]", is_float ? "math.abs(" : "", i + 1);
    write_operand(self, is_float ? " - " : " == ", &given, i, out);
    if (is_float) buffer_text(out, ") < 0.01");
  }
  buffer_printf(out, " then is_left = %s end\n", is_change ? "true" : "false");
}

static void write_check(const explorer *self, const repro *it, buffer *out) {
  const char *rule = it->result.finding.rule;
  long long ms = it->tail * EXPLORE_FRAME_MS / 1000 * 1000 + SPARE_MS;
  if (it->result.is_ending) {
    buffer_printf(
        out,
        "  game:assert_within(%lld, function() return game:outcome() end, \"an ending\")\n"
        "  dodo.assert_equal(game:outcome(), \"%s\", \"the mission's outcome\")\n",
        ms, rule);
  } else if (it->is_stuck) { /* a mended mission may pass, fail, or simply end */
    buffer_printf(out, "  game:assert_within(%d, function()\n", SPARE_MS);
    write_quoted(out, "    for _, thread in ipairs(game:threads()) do\n      if thread.name == ",
                 play_thread(self).name, " then return game:outcome() end\n    end\n");
    buffer_text(out, "    return true\n  end, \"stuck: an ending\")\n");
  } else {
    buffer_printf(out, "  game:join(%lld)\n", ms);
    if (it->undoing)
      buffer_text(out,
                  "  assert(not is_left, \"the setting has not been put back [left-behind]\")\n");
    else if (!it->result.finding.is_error)
      write_quoted(out,
                   "  for _, it in ipairs(game:diagnostics()) do\n    assert(it.rule ~= ", rule,
                   ", it.message .. \" [\" .. it.rule .. \"]\")\n  end\n");
  }
}

/* ---- The whole test ---- */

static void write_heading(const explorer *self, const explore_result *it, buffer *out) {
  const explore_report *report = self->report;
  const dodo_diagnostic *found = &it->finding;
  char text[512] = "";
  buffer *name = BUFFER_OVER(text);
  buffer_printf(name, *report->name.text ? "mission %d (%s) " : "mission %d %s", report->mission,
                report->name.text);
  buffer_printf(name, it->is_ending ? "can be %s" : "must not have %s", found->rule);
  if (!it->is_ending) {
    buffer_printf(name, *found->reason ? " (%s) at %s" : "%s at %s", found->reason,
                  place_text(self, (uint32_t)found->offset).text);
    buffer_text(out, "-- This fails until the script is mended:");
    if (*found->source) escape_word(out, "\n--   ", found->source);
    escape_word(out, "\n-- ", found->message);
    buffer_text(out, report->samples ? "\n-- " : "\n");
    advice_add_sample(out, report->samples);
  }
  write_quoted(out, "dodo.mission(", text, ", options, function(game)\n");
}

static bool finds_mission(const explorer *self, const char *name) {
  int found;
  return *name && dodo_find_mission(self->map.script, name, &found, NULL) &&
         found == self->report->mission;
}

/* A mission goes by its name or its file, if that finds it, since numbers change. */
static void write_load(const explorer *self, buffer *out) {
  const char *name = self->report->name.text;
  const char *file = dodo_mission_file(self->map.script, self->report->mission);
  if (file && !finds_mission(self, name)) name = file_base_name(file);
  if (self->plan->main_path) buffer_text(out, "  game:load(main)\n");
  write_quoted(out, "  game:load(", self->plan->script_path.text, "");
  if (self->map.layout.is_cleo)
    buffer_text(out, ")\n");
  else if (finds_mission(self, name))
    write_quoted(out, ", { mission = ", name, ", boot = true })\n");
  else
    buffer_printf(out, ", { mission = %d, boot = true })\n", self->report->mission);
  if (self->plan->with_path) buffer_text(out, "  dofile(with)(game)\n");
}

void repro_write(explorer *self, const repro *it, buffer *out) {
  if (!play_restore(self, self->starts)) return;
  /* The moves are written first, since they tell which variables the test needs. */
  buffer body = {0};
  writer test = {self, it, &body};
  write_moves(&test);
  write_check(self, it, &body);
  buffer_char(out, '\n');
  write_heading(self, &it->result, out);
  write_load(self, out);
  if (it->undoing) {
    buffer_text(out, "  local is_left\n  game:on(\"opcode\", function(it)\n");
    write_setting(self, it->undoing, false, out);
    write_setting(self, site_at(&self->map, it->result.finding.offset), true, out);
    buffer_text(out, "  end)\n");
  }
  if (strstr(buffer_string(&body), "player")) buffer_text(out, "  local player = game:player()\n");
  if (test.uses_target) buffer_text(out, "  local target\n");
  if (test.uses_taken) buffer_text(out, "  local taken = {}\n");
  buffer_printf(out, "%send)\n", buffer_string(&body));
  if (out->failed || body.failed) (void)FAIL_MEMORY(&self->error);
  buffer_free(&body);
}
