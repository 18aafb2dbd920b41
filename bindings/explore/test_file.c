#include "bindings/explore/result.h"
#include "bindings/report/escape.h"
#include "runtime/base/names.h"
#include "runtime/base/number.h"

#include <math.h>
#include <string.h>

enum { COMMENT_COLUMN = 52, STUCK_MS = 600000 };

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
  for (const char *c = op->name; *c; c++) buffer_char(out, name_lower(*c));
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
  const char *kind = dodo_entity_kind_name(it->whom.kind);
  int number = it->number, handle = it->whom.handle;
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

static void write_purpose(const play *self, purpose why, buffer *out) {
  if (!why.site) {
    buffer_text(out, why.words);
    return;
  }
  const site *at = &self->map.sites[why.site];
  int line = dodo_script_line(self->map.script, at->offset);
  buffer_printf(out, "to make %s %s, at ", at->op->name, why.wanted ? "true" : "false");
  buffer_printf(out, line ? "line %u" : "+0x%X", line ? (unsigned)line : (unsigned)at->offset);
}

static void write_moves(const play *self, const trail *moves, buffer *out) {
  for (size_t i = 0; i < moves->count; i++) {
    move_kind kind = moves->moves[i].kind;
    if (kind == MOVE_WAIT || kind == MOVE_ASSUME || kind == MOVE_KILL || kind == MOVE_DAMAGE)
      continue;
    buffer_text(out, "  local player = game:player()\n");
    break;
  }
  const move *explained = NULL;
  for (const move *it = moves->moves; it && it < moves->moves + moves->count; it++) {
    size_t start = out->size;
    buffer_text(out, "  ");
    write_move(self, it, out);
    bool is_new = !explained || explained->goal != it->goal ||
                  explained->why.site != it->why.site || explained->why.wanted != it->why.wanted;
    if (it->kind != MOVE_WAIT && is_new) {
      size_t width = out->size - start;
      buffer_printf(out, "%*s -- ", width < COMMENT_COLUMN ? (int)(COMMENT_COLUMN - width) : 0, "");
      write_purpose(self, it->why, out);
      explained = it;
    }
    buffer_char(out, '\n');
  }
}

static void write_check(const outcome *it, long long ms, buffer *out) {
  const explore_result *result = &it->result;
  if (result->is_ending) {
    buffer_printf(out,
                  "  game:assert_within(%lld, function() return game:outcome() == \"%s\" end)\n",
                  (ms / 1000 + 2) * 1000, result->rule);
  } else if (!strcmp(result->rule, "stuck")) {
    buffer_printf(
        out,
        "  game:assert_within(%d, function() return game:outcome() end, \"stuck: an ending\")\n",
        STUCK_MS);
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

void outcome_write(const play *self, const explore_report *report, const outcome *it, buffer *out) {
  const explore_result *result = &it->result;
  const explore_plan *plan = self->plan;
  buffer name = {0};
  buffer_printf(&name, *report->name ? "mission %d (%s) " : "mission %d %s", report->mission,
                report->name);
  if (result->is_ending)
    buffer_printf(&name, "can be %s", result->rule);
  else
    buffer_printf(&name,
                  result->line ? "has no finding %s at line %u" : "has no finding %s at +0x%X",
                  result->rule, result->line ? (unsigned)result->line : (unsigned)result->offset);
  if (!result->is_ending) {
    buffer_text(out, "-- This fails until the script is mended:\n-- ");
    for (const char *c = result->message; *c; c++) buffer_char(out, (uint8_t)*c < ' ' ? ' ' : *c);
    buffer_char(out, '\n');
  }
  buffer_text(out, "dodo.mission(");
  escape_lua(out, buffer_string(&name), name.size);
  buffer_text(out, ", options, function(game)\n  game:load(");
  escape_lua(out, plan->test_path, strlen(plan->test_path));
  buffer_printf(out, ", { mission = %d, boot = true })\n", report->mission);
  write_moves(self, &it->trail, out);
  write_check(it, (long long)it->tail * plan->options.frame_ms, out);
  buffer_text(out, "end)\n");
  out->failed |= name.failed;
  buffer_free(&name);
}
