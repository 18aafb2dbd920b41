#include "bindings/text/events.h"

#include <stdio.h>
#include <string.h>

call_operand operand_of(const dodo_opcode_call *call, int index) {
  call_operand it = {declared_operand(call->op, index), DODO_FORM_INT, {call->values[index].i}};
  dodo_operand_type type = it.declared->type;
  bool is_open = type == DODO_OPERAND_STRING || type == DODO_OPERAND_REST;
  if (type == DODO_OPERAND_TEXT || is_open) it.text = dodo_call_text(call, index, &it.text_size);
  if (it.text)
    it.form = DODO_FORM_TEXT;
  else if (type == DODO_OPERAND_FLOAT ||
           (type == DODO_OPERAND_REST && dodo_call_argument(call, index).form == DODO_FORM_FLOAT))
    it.form = DODO_FORM_FLOAT;
  return it;
}

unsigned id_of_call(const dodo_opcode_call *call) {
  return dodo_opcode_id(dodo_game_opcodes(call->game), call->op) |
         (call->negated ? NOT_BIT_OF_ID : 0);
}

static void add(event_description *out, event_field field) {
  out->fields[out->count++] = field;
}

static void add_word(event_description *out, unsigned shown, const char *name, const char *text) {
  add(out, (event_field){shown, name, " ", VALUE_WORD, .word = text});
}

static void add_integer(event_description *out, unsigned shown, const char *name, int64_t value) {
  add(out, (event_field){shown, name, " ", VALUE_INTEGER, .integer = value});
}

static void add_boolean(event_description *out, unsigned shown, const char *name, bool value) {
  add(out, (event_field){shown, name, " ", VALUE_BOOLEAN, .integer = value});
}

static void add_place(event_description *out, dodo_point at) {
  add(out, (event_field){IN_ALL, "at", " at ", VALUE_PLACE, .point = at});
}

static void add_thread(event_description *out, const dodo_game *game, dodo_thread_id id) {
  dodo_thread thread;
  if (!id || !dodo_get_thread(game, id, &thread, NULL)) return;
  memcpy(out->thread, thread.name, sizeof out->thread);
  add_word(out, IN_ALL, "thread", out->thread);
}

/* There is one of each mission Dodo, so text leaves its index out. */
static void add_aircraft(event_description *out, const dodo_event *happened) {
  add_word(out, IN_ALL, "kind", dodo_kind_name(happened->aircraft));
  add_integer(out, happened->aircraft < DODO_DRUG_RUN ? IN_ALL : AS_DATA, "index", happened->index);
}

static void add_text(event_description *out, const dodo_text *text) {
  add_word(out, IN_ALL, "style", text->style);
  add_word(out, IN_ALL, "key", text->key);
  if (*text->inner) add_word(out, IN_ALL, "inner", text->inner);
  add_integer(out, AS_DATA, "duration", text->duration);
  add(out, (event_field){text->number_count ? IN_ALL : AS_DATA, "numbers", " with ", VALUE_NUMBERS,
                         .integer = text->number_count, .numbers = text->numbers});
  if (text->duration)
    add(out, (event_field){AS_TEXT, NULL, " for ", VALUE_INTEGER, .integer = text->duration,
                           .after = " ms"});
  if (text->text)
    add(out, (event_field){IN_TEXT | AS_DATA, "text", ": \"", VALUE_WORD, .word = text->text,
                           .after = "\""});
}

const char *name_of_number(const dodo_game *game, dodo_operand_type type, int32_t number) {
  const dodo_opcode_set *set = dodo_game_opcodes(game);
  bool is_weapon = type == DODO_OPERAND_WEAPON;
  const char *example = is_weapon ? "GIVE_WEAPON_TO_CHAR" : "REQUEST_MODEL";
  return dodo_constant_name(set, dodo_opcode_by_name(set, example, NULL), is_weapon, number);
}

/* Lua is given the other entity itself, so only text and JSON need its name. */
static void add_entity(event_description *out, const dodo_event *happened) {
  const dodo_entity *it = &happened->entity, *other = &happened->other;
  bool shot = happened->kind == DODO_EVENT_SHOT;
  out->names[0] = dodo_entity_name(it);
  out->names[1] = dodo_entity_name(other);
  add_word(out, IN_TEXT | IN_JSON, "name", out->names[0].text);
  add_word(out, IN_GOLDEN | AS_DATA, "kind", dodo_entity_kind_name(it->kind));
  add_integer(out, IN_GOLDEN | AS_DATA, "handle", it->handle);
  if (it->model != -1)
    add(out, (event_field){happened->kind == DODO_EVENT_CREATED ? IN_ALL : AS_DATA, "model",
                           " of model ", VALUE_INTEGER, .integer = it->model,
                           .label = name_of_number(happened->game, DODO_OPERAND_MODEL, it->model)});
  add_place(out, happened->at);
  if (other->id && happened->kind != DODO_EVENT_COLLECTED) {
    snprintf(out->other, sizeof out->other, "%s %d", dodo_entity_kind_name(other->kind),
             other->handle);
    add(out, (event_field){AS_TEXT | IN_JSON, shot ? "target" : "by", shot ? " aiming at " : " by ",
                           VALUE_WORD, .word = out->other, .label = out->names[1].text});
  }
  if (happened->weapon >= 0)
    add(out, (event_field){
                 IN_ALL, "weapon", " with weapon ", VALUE_INTEGER, .integer = happened->weapon,
                 .label = name_of_number(happened->game, DODO_OPERAND_WEAPON, happened->weapon)});
  if (happened->cause)
    add(out, (event_field){IN_ALL, "cause", ": ", VALUE_WORD, .word = happened->cause});
}

/* As text, an opcode is written like a line of code instead: see trace.c. */
static void add_call(event_description *out, const dodo_opcode_call *call) {
  unsigned id = id_of_call(call);
  snprintf(out->opcode, sizeof out->opcode, "%04X", id);
  add_thread(out, call->game, call->thread_id);
  dodo_place place = dodo_call_place(call);
  if (place.script) add_integer(out, AS_DATA, "offset", place.offset);
  if (place.line) add_word(out, AS_DATA, "file", place.file);
  if (place.line) add_integer(out, AS_DATA, "line", place.line);
  add_word(out, IN_JSON, "opcode", out->opcode);
  add_integer(out, IN_LUA, "id", id & ~NOT_BIT_OF_ID);
  add_boolean(out, IN_LUA, "negated", call->negated);
  add_word(out, AS_DATA, "name", call->op->name);
  add(out, (event_field){AS_DATA, "operands", NULL, VALUE_OPERANDS});
  if (call->op->flags & DODO_OP_CONDITION) add_boolean(out, AS_DATA, "result", call->result);
}

void describe_event(const dodo_event *happened, event_description *out) {
  out->count = 0;
  switch (happened->kind) {
  case DODO_EVENT_SPAWN: add_aircraft(out, happened); break;
  case DODO_EVENT_HIT:
  case DODO_EVENT_SHOT_DOWN:
  case DODO_EVENT_LANDED:
    add_aircraft(out, happened);
    add_place(out, happened->at);
    break;
  case DODO_EVENT_ROCKET:
    add_place(out, happened->at);
    add(out,
        (event_field){IN_ALL, "direction", " heading ", VALUE_POINT, .point = happened->direction});
    break;
  case DODO_EVENT_TEXT: add_text(out, &happened->text); break;
  case DODO_EVENT_PACKAGE:
    add_integer(out, IN_ALL, "handle", happened->index);
    add_place(out, happened->at);
    break;
  case DODO_EVENT_CREATED:
  case DODO_EVENT_REMOVED:
  case DODO_EVENT_DIED:
  case DODO_EVENT_COLLECTED:
  case DODO_EVENT_SHOT: add_entity(out, happened); break;
  case DODO_EVENT_DEATH_CHECK: add_thread(out, happened->game, happened->thread); break;
  case DODO_EVENT_OPCODE: add_call(out, happened->call); break;
  default: break;
  }
}

event_name_list list_event_names(void) {
  event_name_list list = {0};
  for (int kind = 0; kind <= DODO_EVENT_OPCODE; kind++) list.names[kind] = dodo_event_name(kind);
  return list;
}
