#include "tools/replay/recording.h"

#include "bindings/text/trace.h"

/* The first limit keeps the page small enough for dodo to read, as it does before it replaces one.
 * The second bounds the browser's memory, as a script that repeats itself takes almost no bytes. */
enum { MAX_REPLAY_BYTES = 15 * 1024 * 1024, MAX_REPLAY_NUMBERS = 50 * 1000 * 1000 };
enum { EVENT_VALUES = 6, MAX_TEXT_NUMBERS = 24, MAX_DIGITS = 9 };

/* In place of a thread's number: no turn has begun in this frame; or only the world has had one. */
enum { NO_TURN = -2, WORLD_TURN = -1 };
/* The page's numbers for the state of an entity, the type of a variable, and an opcode's result. */
enum { GONE, ALIVE, DEAD, BURNING };
enum { TYPE_UNKNOWN, TYPE_INT, TYPE_FLOAT };
enum { NO_RESULT = -1, FAILED = 2 };

typedef enum {
  SKY_FORM,
  AIRCRAFT_FORM,
  ROCKET_FORM,
  ENTITY_FORM,
  VARIABLE_FORM,
  TURN_FORM,
  INSTRUCTION_FORM,
  CALL_FORM,
  EVENT_FORM,
  FORM_KINDS
} form_kind;

bool page_is_full(const page_size *it) {
  return it->bytes > MAX_REPLAY_BYTES || it->numbers > MAX_REPLAY_NUMBERS;
}

void open_json_begin(open_json *it, void (*open)(json_writer *json, const char *key)) {
  it->json.out = &it->text;
  open(&it->json, NULL);
}

void open_json_add(json_writer *to, const char *key, open_json *it) {
  while (it->json.depth) json_end(&it->json);
  json_raw(to, key, buffer_string(&it->text));
  to->out->failed |= it->text.failed;
  buffer_free(&it->text);
}

/* ---- Records ---- */

/* Adds a record, though of an entity or a variable only if that has changed. `key` tells its form
 * from the others of that kind. If the form is new, returns the writer of its object, for the
 * caller to add to; else NULL. */
static json_writer *record(recording *self, form_kind kind, uint64_t key, const int32_t *values,
                           int count) {
  static const char *const kinds[FORM_KINDS] = {
      "sky", "aircraft", "rocket", "entity", "variable", "turn", "instruction", "call", "event"};
  int compared = kind == ENTITY_FORM ? count : kind == VARIABLE_FORM;
  if (self->failed || !tape_add(&self->records, key * FORM_KINDS + kind, values, count, compared))
    return NULL;
  json_writer *form = &self->forms.json;
  while (form->depth > 1) json_end(form); /* the form before */
  json_object(form, NULL);
  json_text(form, "is", kinds[kind]);
  return form;
}

/* Gives a text a number in a map: 0 for the first, and so on. Returns whether it is new there. */
PRINTF(4)
static bool is_new_name(recording *self, name_map *map, uint32_t *number, const char *format, ...) {
  va_list values;
  va_start(values, format);
  buffer_clear(&self->name);
  buffer_vprintf(&self->name, format, values);
  va_end(values);
  map->keeps_case = true;
  const name_entry *known = name_map_find(map, buffer_string(&self->name));
  *number = known ? known->value : (uint32_t)map->count;
  dodo_error ignored;
  if (!known) self->failed |= !name_map_set(map, buffer_string(&self->name), *number, &ignored);
  return !known && !self->failed;
}

/* Starts a thread's turn, unless it is under way. Lua outside any thread has the id 0. */
static void record_turn(recording *self, const dodo_thread *thread) {
  if (thread->id == self->turn && strcmp(thread->name, self->turn_name) == 0) return;
  self->turn = (int32_t)thread->id;
  memcpy(self->turn_name, thread->name, sizeof self->turn_name);
  uint32_t name;
  is_new_name(self, &self->names, &name, "%s", thread->name);
  json_writer *form = record(self, TURN_FORM, 2 * name + thread->is_mission, &self->turn, 1);
  if (!form) return;
  json_text(form, "name", thread->name);
  json_bool(form, "isMission", thread->is_mission);
}

/* Rounded as number_fixed rounds the single that a script would read. */
static int32_t hundredths(double value) {
  double scaled = fabs(value) < 2e7 ? (double)(float)value * 100 : copysign(2e9, value);
  return (int32_t)nearbyint(scaled);
}

/* ---- Files ---- */

/* Frees `text`. */
static void write_file(recording *self, const char *name, buffer *text) {
  json_writer *json = &self->files.json;
  json_object(json, NULL);
  json_text(json, "name", name);
  if (text->size) json_bytes(json, "text", text->bytes, text->size);
  json_end(json);
  self->failed |= text->failed;
  buffer_free(text);
}

/* Adds a file to the page unless it is there, and returns its index. A chunk that is no ordinary
 * file, or cannot be read again, just has no text. */
static uint32_t list_lua_file(recording *self, const char *path) {
  uint32_t number;
  if (!is_new_name(self, &self->file_numbers, &number, "Lua %s", path)) return number;
  buffer text = {0};
  dodo_error error = {DODO_OK};
  if (platform_kind(path) == ENTRY_FILE) text_read(path, &text, &error);
  self->failed |= error.status == DODO_NO_MEMORY;
  write_file(self, path, &text);
  return number;
}

/* The same for an instruction's source file, or else its script. Those are told apart by address,
 * since they can share a name with each other, or with the Lua that holds their text. */
static uint32_t list_file_of(recording *self, const dodo_instruction *in) {
  const char *name = dodo_script_origin(in->script, in->offset).file;
  const dodo_source *source =
      name ? dodo_script_source(in->script, (size_t)dodo_find_source(in->script, name)) : NULL;
  uint32_t number;
  if (!is_new_name(self, &self->file_numbers, &number, "%p %p", (const void *)in->script,
                   (const void *)source))
    return number;
  buffer text = {0};
  for (int i = 0; source && i < source->line_count; i++)
    buffer_printf(&text, "%s\n", source->lines[i]);
  write_file(self, source ? source->name : dodo_script_layout(in->script).file.name, &text);
  return number;
}

/* ---- Texts ---- */

/* Reads a number such as -12.50 as -1250 with 2 decimals, and returns its length; or 0 for one
 * that would not be written back the same, such as 0358. */
static size_t read_decimal(const char *text, int32_t *value, int *decimals) {
  const char *first = text + (*text == '-'), *at = first, *point = NULL;
  if (!is_digit(*first) || (*first == '0' && is_digit(first[1]))) return 0;
  int32_t size = 0;
  for (int digits = 0; is_digit(*at); at++) {
    if (++digits > MAX_DIGITS) return 0;
    size = size * 10 + (*at - '0');
    if (!point && at[1] == '.' && is_digit(at[2])) point = ++at;
  }
  if (first > text && size == 0) return 0;
  *value = first > text ? -size : size;
  *decimals = point ? (int)(at - point - 1) : 0;
  return (size_t)(at - text);
}

/* "at 12.50, 100%" becomes "at %2, %0%%", with the values 1250 and 100. */
static int split_numbers(const char *text, buffer *pattern, int32_t *values) {
  int count = 0;
  for (const char *at = text; *at;) {
    int decimals = 0;
    bool starts_word = at > text && strchr(" (", at[-1]);
    size_t size =
        starts_word && count < MAX_TEXT_NUMBERS ? read_decimal(at, &values[count], &decimals) : 0;
    if (size || *at == '%') buffer_char(pattern, '%');
    buffer_char(pattern, size ? (char)('0' + decimals) : *at);
    count += size > 0;
    at += size ? size : 1;
  }
  return count;
}

/* A call or an event. */
typedef struct {
  const char *name; /* of the event; "" for a call */
  bool is_from_lua; /* if so, the line that is running is recorded with it */
  int32_t values[EVENT_VALUES + MAX_TEXT_NUMBERS];
} text_record;

/* Takes its text from `self->text`, which it empties. The numbers in the text become further values
 * of the record, so that lines which differ only in those share a form. */
static void record_text(recording *self, text_record it) {
  int count = *it.name ? EVENT_VALUES : 1, line = 0;
  buffer pattern = {0};
  count += split_numbers(buffer_string(&self->text), &pattern, it.values + count);
  self->failed |= pattern.failed;
  buffer_clear(&self->text);
  if (self->turn == NO_TURN) record_turn(self, &(dodo_thread){WORLD_TURN});
  const char *file = NULL;
  if (it.is_from_lua && self->L) host_where(self->L, self->game, &file, &line);
  uint32_t key;
  is_new_name(self, &self->names, &key, "%s\n%s %d %s", buffer_string(&pattern), it.name, line,
              file ? file : "");
  json_writer *form = record(self, *it.name ? EVENT_FORM : CALL_FORM, key, it.values, count);
  if (form) {
    json_text(form, "name", it.name);
    json_text(form, "text", buffer_string(&pattern));
    if (file) json_integer(form, "file", list_lua_file(self, file));
    if (file) json_integer(form, "line", line);
  }
  buffer_free(&pattern);
}

/* ---- The sky ---- */

/* The page knows aircraft by negative numbers, and entities by positive ones. */
static int32_t aircraft_number(dodo_kind kind, int index) {
  return -((int32_t)kind * DODO_MAX_AIRCRAFT + index);
}

static void record_aircraft(recording *self, const dodo_pose *pose) {
  dodo_point at = pose->position, forward = pose->forward;
  int32_t values[] = {hundredths(at.x),      hundredths(at.y),      hundredths(at.z),
                      hundredths(forward.x), hundredths(forward.y), pose->hit};
  int32_t number = aircraft_number(pose->kind, pose->index);
  json_writer *form = record(self, AIRCRAFT_FORM, (uint32_t)number, values, COUNT(values));
  if (!form) return;
  json_text(form, "name", dodo_kind_name(pose->kind));
  json_integer(form, "number", number);
  json_integer(form, "index", pose->index);
}

static void record_sky(recording *self) {
  int32_t values[] = {self->frame_count, dodo_flight(self->game, DODO_DRUG_RUN),
                      dodo_flight(self->game, DODO_DROP_OFF), (int32_t)self->frame};
  record(self, SKY_FORM, 0, values, COUNT(values));
  for (dodo_kind kind = 0; dodo_kind_name(kind); kind++) {
    dodo_fleet_view fleet;
    self->failed |= !dodo_view_fleet(self->game, kind, &fleet, NULL);
    for (size_t i = 0; i < fleet.count; i++) record_aircraft(self, &fleet.poses[i]);
  }

  dodo_point rockets[DODO_MAX_ROCKETS];
  size_t count = dodo_rockets(self->game, rockets);
  for (size_t i = 0; i < count; i++) {
    int32_t at[] = {hundredths(rockets[i].x), hundredths(rockets[i].y), hundredths(rockets[i].z)};
    record(self, ROCKET_FORM, i, at, COUNT(at));
  }
}

/* ---- The stage ---- */

static int32_t entity_number(const recording *self, dodo_entity_id id) {
  return id ? (int32_t)(self->first_number + id) : 0;
}

/* What an opcode's operand calls a value, such as "PONY"; or NULL. */
static const char *constant_name(const recording *self, unsigned opcode, int index, int32_t value) {
  const dodo_opcode_set *set = dodo_game_opcodes(self->game);
  return dodo_constant_name(set, dodo_opcode_by_id(set, opcode, NULL), index, value);
}

/* Records an entity if it has changed. */
static void record_entity(recording *self, const dodo_entity *it, bool is_gone) {
  int32_t number = entity_number(self, it->id);
  int32_t values[] = {is_gone       ? GONE
                      : it->dead    ? DEAD
                      : it->burning ? BURNING
                                    : ALIVE,
                      hundredths(it->position.x),
                      hundredths(it->position.y),
                      hundredths(it->position.z),
                      hundredths(it->heading),
                      it->kind <= DODO_CAR ? hundredths(it->health) : 0,
                      entity_number(self, it->kind == DODO_BLIP ? it->target : it->car)};
  uint64_t key = 2 * (uint64_t)(uint32_t)number + (it->variable != NULL);
  json_writer *form = record(self, ENTITY_FORM, key, values, COUNT(values));
  if (!form) return;
  if (number > self->last_number) self->last_number = number;
  const char *model = it->model > 0 ? constant_name(self, 0x0247, 0, it->model) : NULL;
  json_text(form, "name", it->is_player ? "player" : dodo_entity_kind_name(it->kind));
  json_integer(form, "number", number);
  json_integer(form, "handle", it->handle);
  if (it->variable) json_text(form, "variable", it->variable);
  if (model) json_text(form, "model", model);
}

/* The same by its id. False if it has gone. */
static bool update_entity(recording *self, dodo_entity_id id) {
  dodo_entity it;
  bool exists = id && dodo_get_entity(self->game, id, &it, NULL);
  if (exists) record_entity(self, &it, false);
  return exists;
}

static void record_entities(recording *self) {
  if (!self->id_count) self->id_count = dodo_entities(self->game, self->ids);
  for (size_t i = 0; i < self->id_count; i++) update_entity(self, self->ids[i]);
}

/* Records the entities that an opcode has named, and any order that it has given. */
static void record_operands(recording *self, const dodo_opcode_call *call) {
  self->stale.handle = 0;
  for (int i = 0; i < call->op->operand_count; i++) {
    dodo_operand_type type = call->op->operands[i].type;
    if (type == DODO_OPERAND_PLAYER) update_entity(self, self->ids[0]); /* he is the oldest */
    if (type < DODO_OPERAND_CHAR || type > DODO_OPERAND_BLIP) continue;
    dodo_entity it = {.kind = (dodo_entity_kind)(type - DODO_OPERAND_CHAR),
                      .handle = call->values[i].i};
    dodo_entity_id id = dodo_find_entity(self->game, it.kind, it.handle, NULL);
    if (!update_entity(self, id) && call->op->operands[i].crashes_if_stale) self->stale = it;
    if (i > 0 || !id || self->was_refused || call->op->effect != DODO_DOES_ORDER) continue;
    buffer_text(&self->text, call->op->name);
    record_text(self, (text_record){"order", .values = {true, entity_number(self, id)}});
  }
}

/* ---- Frames and events ---- */

/* Starts a frame, with the world as it stands. */
static void record_frame(recording *self) {
  bool is_restored = self->frame_count && dodo_frame(self->game) != self->frame + 1;
  self->frame = dodo_frame(self->game);
  self->frame_count++;
  self->turn = NO_TURN;
  record_sky(self);
  if (is_restored) {
    self->first_number = self->last_number;
    self->id_count = 0;
    record_text(self, (text_record){"restored"});
  }
  record_entities(self);
}

/* The words on screen or their key, or what removed the entity, or the weapon. */
static void describe_detail(recording *self, const dodo_event *happened) {
  const dodo_text *text = &happened->text;
  const char *weapon = constant_name(self, 0x01B1, 1, happened->weapon);
  if (happened->kind == DODO_EVENT_TEXT) {
    buffer_text(&self->text, text->text ? text->text : text->key);
    if (!text->text && *text->inner) buffer_printf(&self->text, " %s", text->inner);
    for (int i = 0; !text->text && i < text->number_count; i++)
      buffer_printf(&self->text, " %d", text->numbers[i]);
  } else if (happened->cause) {
    buffer_text(&self->text, happened->cause);
  } else if (happened->entity.id && weapon) {
    buffer_text(&self->text, weapon);
  }
}

static void record_event(recording *self, const dodo_event *happened) {
  if (!trace_is_news(&self->texts, happened)) return;
  dodo_entity_id id = happened->entity.id;
  if (happened->kind == DODO_EVENT_PACKAGE)
    id = dodo_find_entity(self->game, DODO_PICKUP, happened->index, NULL);
  int32_t subject = trace_has_aircraft(happened)
                        ? aircraft_number(happened->aircraft, happened->index)
                        : entity_number(self, id);
  /* What the world's update does is heard when the next frame has opened. */
  bool is_in_frame = dodo_frame(self->game) == self->frame;
  bool by_opcode = happened->call;
  dodo_point at = happened->at;
  describe_detail(self, happened);
  record_text(self, (text_record){dodo_event_name(happened->kind),
                                  is_in_frame && !by_opcode && !happened->thread,
                                  {by_opcode, subject, entity_number(self, happened->other.id),
                                   hundredths(at.x), hundredths(at.y), hundredths(at.z)}});
  bool is_removed = happened->kind == DODO_EVENT_REMOVED;
  if (is_removed || happened->kind == DODO_EVENT_CREATED) self->id_count = 0;
  if (happened->entity.id && !update_entity(self, id))
    record_entity(self, &happened->entity, is_removed);
  update_entity(self, happened->other.id);
  bool changes_sky = happened->kind == DODO_EVENT_SPAWN || happened->kind == DODO_EVENT_ROCKET;
  if (is_in_frame && changes_sky) record_sky(self);
}

/* ---- Variables ---- */

/* A CLEO script has no names of its own for the main script's globals, but the game has. */
static void write_name(const recording *self, json_writer *json, const char *key,
                       const dodo_instruction *in, const dodo_argument *it) {
  bool is_local = it->form == DODO_FORM_LOCAL;
  const dodo_script *main = dodo_main_script(self->game), *script = in->script;
  if (main && !is_local && !dodo_script_variable(script, in->offset, false, (uint32_t)it->value.i))
    script = main;
  json_text(json, key,
            dodo_variable_name(script, in->offset, is_local, (uint32_t)it->value.i).text);
}

/* Records a global if it has changed. If it is new, it is watched from then on, and this returns
 * its form for the caller to name. */
static json_writer *record_global(recording *self, uint32_t offset, int32_t type) {
  dodo_value value;
  if (!dodo_global(self->game, offset, &value, NULL)) return NULL;
  json_writer *form = record(self, VARIABLE_FORM, offset, (int32_t[]){value.i, type}, 2);
  if (form) self->failed |= !APPEND(self->globals, offset);
  return form;
}

/* Records those that have changed with no instruction naming them. */
static void record_globals(recording *self) {
  const char *name;
  for (uint32_t at; (name = dodo_global_at(self->game, self->names_seen, &at));
       self->names_seen++) {
    /* No instruction can name a global at so high an offset: Lua has made it. */
    json_writer *form = at > UINT16_MAX ? record_global(self, at, TYPE_UNKNOWN) : NULL;
    if (form) json_text(form, "name", name);
  }
  for (size_t i = 0; i < self->globals.count; i++)
    record_global(self, self->globals.items[i], TYPE_UNKNOWN);
}

/* A local has a form for each thread, and for each scope that gives it a name. */
static json_writer *record_local(recording *self, const dodo_thread *thread, uint32_t number,
                                 int32_t type) {
  const dodo_variable *named =
      dodo_script_variable(thread->place.script, thread->place.offset, true, number);
  uint64_t key = (uint64_t)thread->id << 32 | ((named ? named->start : 0) * DODO_LOCALS + number);
  json_writer *form =
      record(self, VARIABLE_FORM, key, (int32_t[]){thread->locals[number].i, type}, 2);
  if (form) json_integer(form, "thread", thread->id);
  return form;
}

static void record_variable(recording *self, const dodo_thread *thread, const dodo_instruction *in,
                            const dodo_argument *it) {
  int32_t type = it->operand->type == DODO_OPERAND_FLOAT ? TYPE_FLOAT : TYPE_INT;
  if (it->operand->type == DODO_OPERAND_REST) type = TYPE_UNKNOWN;
  json_writer *form = it->form == DODO_FORM_LOCAL
                          ? record_local(self, thread, (uint32_t)it->value.i, type)
                          : record_global(self, (uint32_t)it->value.i, type);
  if (form) write_name(self, form, "name", in, it);
}

/* ---- Opcodes ---- */

/* Adds an instruction to the page's code. False if it is there already. */
static bool list_instruction(recording *self, const dodo_instruction *in, uint32_t file) {
  if (!is_new_name(self, &self->names, &(uint32_t){0}, "instruction %u %u", file, in->offset))
    return false;
  json_writer *json = &self->code.json;
  json_object(json, NULL);
  json_integer(json, "file", file);
  json_integer(json, "offset", in->offset);
  json_integer(json, "line", dodo_script_line(in->script, in->offset));
  const char *label = dodo_script_label(in->script, in->offset);
  if (label) json_text(json, "label", label);
  char text[1024];
  int start = snprintf(text, sizeof text, "%04X ", in->id);
  self->failed |= !dodo_spell(in->script, in->offset, -1, self->game, text + start,
                              sizeof text - (size_t)start, NULL);
  json_text(json, "text", text);
  const uint8_t *bytes = dodo_script_layout(in->script).file.bytes;
  for (uint32_t i = 0; i < in->size; i++)
    buffer_printf(&self->text, "%s%02X", i ? " " : "", bytes[in->offset + i]);
  json_text(json, "bytes", buffer_string(&self->text));
  buffer_clear(&self->text);
  json_end(json);
  return true;
}

/* Also lists the instruction, and those after it in the same file. */
static void write_instruction(recording *self, json_writer *form, const dodo_instruction *in) {
  uint32_t file = list_file_of(self, in);
  json_integer(form, "file", file);
  json_integer(form, "offset", in->offset);
  json_array(form, "variables");
  for (int i = 0; i < in->count; i++)
    if (in->arguments[i].variable >= 0) write_name(self, form, NULL, in, &in->arguments[i]);
  /* Some more are listed, so that what a jump passes over shows too. A script with no source can
   * be too large to list whole. */
  enum { LISTED_AHEAD = 24, SOURCE_LISTED_AHEAD = 5000 };
  const dodo_instruction *end = dodo_script_code(in->script, NULL)->end;
  for (int i = 0, most = LISTED_AHEAD; i < most && in < end && list_file_of(self, in) == file;
       i++, in++)
    if (list_instruction(self, in, file) && dodo_script_layout(in->script).from_source)
      most = SOURCE_LISTED_AHEAD;
}

/* Records the instruction that a thread stands at, unless it is a jump over the script's header. */
static void record_instruction(recording *self, dodo_thread *thread, int32_t result) {
  dodo_error error;
  const dodo_instruction *in =
      dodo_instruction_at(thread->place.script, thread->place.offset, &error);
  self->failed |= !in && error.status == DODO_NO_MEMORY;
  if (!in) return;
  thread->is_mission &= in->mission >= 0 || thread->is_cleo; /* not the main code's side jobs */
  record_turn(self, thread);
  int32_t values[] = {result, thread->flag};
  json_writer *form = record(self, INSTRUCTION_FORM, (uintptr_t)in, values, COUNT(values));
  if (form) write_instruction(self, form, in);
  for (int i = 0; i < in->count; i++)
    if (in->arguments[i].variable >= 0) record_variable(self, thread, in, &in->arguments[i]);
}

static void record_call(recording *self, const dodo_thread *thread, dodo_event happened,
                        int32_t result) {
  record_globals(self); /* Lua may have set some since its last opcode */
  record_turn(self, thread);
  if (result == FAILED) happened.kind = DODO_EVENT_BEFORE; /* it has no results */
  trace_describe(&self->text, &happened);
  record_text(self, (text_record){"", .is_from_lua = true, .values = {result}});
}

/* An instruction that has stopped the game without being run. */
static void record_fault(recording *self) {
  dodo_thread_id id;
  dodo_thread thread;
  if (dodo_fault(self->game, &id) && !self->was_refused &&
      dodo_get_thread(self->game, id, &thread, NULL) && !thread.is_host)
    record_instruction(self, &thread, FAILED);
}

/* After an opcode has run or failed. */
static void record_opcode(recording *self, const dodo_event *happened) {
  const dodo_opcode_call *call = happened->call;
  int32_t result = call->op->flags & DODO_OP_CONDITION ? call->result : NO_RESULT;
  self->was_refused = happened->kind == DODO_EVENT_REFUSED;
  if (self->was_refused) result = FAILED;
  dodo_thread thread = {0};
  if (call->thread_id) dodo_get_thread(self->game, call->thread_id, &thread, NULL);
  if (thread.id != self->turn) update_entity(self, self->ids[0]); /* Lua may move the player */
  if (call->instruction && thread.id && !thread.is_host)
    record_instruction(self, &thread, result);
  else
    record_call(self, &thread, *happened, result);
  if (self->was_refused || !(call->op->flags & DODO_OP_READS)) record_operands(self, call);
}

/* ---- The whole game ---- */

/* Brings the page's size up to date, now that this game has so many bytes. */
static void count_growth(recording *self, size_t bytes) {
  self->page->bytes += bytes - self->counted.bytes;
  self->page->numbers += self->records.length - self->counted.numbers;
  self->counted = (page_size){bytes, self->records.length};
}

/* Never fails the game: a want of memory is reported when the page is made. */
static bool hear(void *user, const dodo_event *happened, dodo_error *error) {
  recording *self = user;
  self->is_cut = page_is_full(self->page);
  if (self->is_cut) return dodo_listen(self->game, 0, hear, self, error);
  /* Any other event is of the frame that was recorded last, unless the game has been restored. */
  if (happened->kind == DODO_EVENT_FRAME || happened->frame != self->frame) {
    record_frame(self);
    record_globals(self);
  }
  if (DODO_HEAR(happened->kind) & DODO_HEAR_WORLD)
    record_event(self, happened);
  else if (happened->kind != DODO_EVENT_FRAME)
    record_opcode(self, happened);
  count_growth(self, self->forms.text.size + self->files.text.size + self->code.text.size +
                         self->records.digits.size);
  return true;
}

recording *recording_begin(dodo_game *game, lua_State *L, const char *lua_file, page_size *page,
                           dodo_error *error) {
  recording *self = malloc(sizeof *self);
  if (!self) return AS_NULL(FAIL_MEMORY(error));
  *self = (recording){game, L, .page = page, .turn = NO_TURN};
  uint32_t hears = DODO_HEAR_WORLD | DODO_HEAR(DODO_EVENT_OPCODE) | DODO_HEAR(DODO_EVENT_REFUSED) |
                   DODO_HEAR(DODO_EVENT_FRAME) | DODO_HEAR_NESTED;
  if (!dodo_listen(game, hears, hear, self, error)) {
    free(self);
    return NULL;
  }
  open_json_begin(&self->object, json_object);
  open_json_begin(&self->forms, json_lines);
  open_json_begin(&self->files, json_lines);
  open_json_begin(&self->code, json_lines);
  record_frame(self);
  if (lua_file) list_lua_file(self, lua_file);
  return self;
}

static const char *outcome_of(const dodo_game *game) {
  dodo_thread_id ids[DODO_MAX_THREADS];
  if (dodo_outcome(game)) return dodo_outcome(game) == DODO_PASSED ? "passed" : "failed";
  return dodo_threads(game, ids) ? "running" : "ended";
}

static void write_routes(recording *self, json_writer *json) {
  json_lines(json, "routes");
  for (dodo_kind kind = 0; dodo_kind_name(kind); kind++) {
    dodo_fleet_view fleet;
    if (!dodo_view_fleet(self->game, kind, &fleet, NULL) || !fleet.route) continue;
    const dodo_route *route = fleet.route;
    json_object(json, NULL);
    json_text(json, "name", dodo_kind_name(kind));
    json_bool(json, "closed", route->fleet->closed);
    json_array(json, "nodes");
    for (size_t i = 0; i < route->count; i++) json_point(json, NULL, route->points[i]);
    json_end(json);
    json_end(json);
  }
  json_end(json);
}

static void write_game(recording *self, json_writer *json) {
  dodo_options options = dodo_game_options(self->game);
  json_text(json, "edition", edition_title(options.game));
  json_integer(json, "frameMs", options.frame_ms);
  json_bool(json, "airtrainsFall", options.destroyable_airtrain);
  json_bool(json, "usesSample", dodo_samples_read(self->game));
  json_bool(json, "cut", self->is_cut);
  json_integer(json, "endMs", dodo_time(self->game));
  json_text(json, "outcome", outcome_of(self->game));
  const dodo_error *fault = dodo_fault(self->game, NULL);
  if (fault && fault->offset >= 0) json_text(json, "crash", fault->message + fault->why_at);
  json_text(json, "staleKind", dodo_entity_kind_name(self->stale.kind));
  json_integer(json, "staleHandle", self->stale.handle);
  write_routes(self, json);
  open_json_add(json, "files", &self->files);
  open_json_add(json, "code", &self->code);
  open_json_add(json, "forms", &self->forms);
  tape_write(&self->records, json, "tape");
  json->out->failed |= self->failed || self->text.failed || self->name.failed;
}

void recording_end(recording *self) {
  dodo_listen(self->game, 0, hear, self, NULL);
  if (!self->is_cut) {
    record_entities(self);
    record_globals(self);
    record_fault(self);
  }
  write_game(self, &self->object.json);
  count_growth(self, self->object.text.size);
  tape_free(&self->records);
  buffer_free(&self->text);
  buffer_free(&self->name);
  name_map_free(&self->names);
  name_map_free(&self->file_numbers);
  name_map_free(&self->texts);
  free(self->globals.items);
  self->game = NULL;
}
