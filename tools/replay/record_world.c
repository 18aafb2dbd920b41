/* Where the aircraft, rockets and entities are, and what happens to them. */
#include "bindings/text/trace.h"
#include "tools/replay/recording.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GONE, ALIVE, DEAD, BURNING };
enum { LABEL_SIZE = 32 };

/* Rounded as number_fixed rounds the single that a script would read. */
static int32_t hundredths(double value) {
  double scaled = fabs(value) < 2e7 ? (double)(float)value * 100 : copysign(2e9, value);
  return (int32_t)nearbyint(scaled);
}

/* ---- The sky ---- */

/* Asking the game for a fleet would read its file, and so add diagnostics, call the ground
 * function or fail. A twin is asked instead: until a game reads a fleet's file, nothing can touch
 * that fleet, so both would fly it alike. A fleet whose file is wrong is just not drawn. */
static void make_twin(recording *self) {
  dodo_error error;
  dodo_close(self->twin);
  self->twin = dodo_new_like(self->game, &error);
  self->failed |= !self->twin && error.status == DODO_NO_MEMORY;
  bool knows_ground = !dodo_game_options(self->game).ground_at;
  for (dodo_kind kind = knows_ground ? DODO_AIRTRAIN : DODO_DODO; kind <= DODO_DODO; kind++) {
    dodo_pose pose;
    if (self->twin && !dodo_aircraft(self->twin, kind, 1, &pose, &error))
      self->failed |= error.status == DODO_NO_MEMORY;
  }
}

static void update_twin(recording *self) {
  /* Loading a Vice City script can still change the edition of a new game. */
  if (!self->twin || dodo_game_options(self->twin).game != dodo_game_options(self->game).game ||
      dodo_frame(self->twin) > self->frame)
    make_twin(self);
  if (self->twin) dodo_step(self->twin, self->frame - dodo_frame(self->twin), NULL);
}

/* Whichever game has read this kind's file; or NULL. */
static dodo_game *flown_by(const recording *self, dodo_kind kind) {
  if (dodo_loaded_route(self->game, kind)) return self->game;
  return self->twin && dodo_loaded_route(self->twin, kind) ? self->twin : NULL;
}

static void name_aircraft(char label[LABEL_SIZE], dodo_kind kind, int index) {
  bool is_alone = kind == DODO_DRUG_RUN || kind == DODO_DROP_OFF;
  snprintf(label, LABEL_SIZE, is_alone ? "%s" : "%s %d", dodo_kind_name(kind), index);
}

static void record_aircraft(recording *self, const dodo_pose *pose) {
  dodo_point at = pose->position, forward = pose->forward;
  int32_t values[] = {hundredths(at.x),      hundredths(at.y),      hundredths(at.z),
                      hundredths(forward.x), hundredths(forward.y), pose->hit};
  uint64_t key = (uint64_t)pose->kind * DODO_MAX_AIRCRAFT + (uint64_t)pose->index;
  json_writer *form = record(self, AIRCRAFT_FORM, key, values, COUNT(values));
  if (!form) return;
  char label[LABEL_SIZE];
  name_aircraft(label, pose->kind, pose->index);
  json_text(form, "name", dodo_kind_name(pose->kind));
  json_text(form, "aircraft", label);
  json_end(form);
}

static void record_fleet(recording *self, dodo_kind kind) {
  dodo_game *game = flown_by(self, kind);
  int count = game ? dodo_fleet_of(dodo_game_options(game).game, kind)->count : 0;
  for (int index = 1; index <= count; index++) {
    dodo_pose pose;
    dodo_error absent;
    if (dodo_aircraft(game, kind, index, &pose, &absent)) record_aircraft(self, &pose);
  }
}

static void record_sky(recording *self) {
  update_twin(self);
  int32_t values[] = {self->frame_count, dodo_flight(self->game, DODO_DRUG_RUN),
                      dodo_flight(self->game, DODO_DROP_OFF), (int32_t)self->frame};
  json_writer *form = record(self, SKY_FORM, 0, values, COUNT(values));
  if (form) json_end(form);
  for (dodo_kind kind = 0; dodo_kind_name(kind); kind++) record_fleet(self, kind);

  dodo_point rockets[DODO_MAX_ROCKETS];
  size_t count = dodo_rockets(self->game, rockets);
  for (size_t i = 0; i < count; i++) {
    int32_t at[] = {hundredths(rockets[i].x), hundredths(rockets[i].y), hundredths(rockets[i].z)};
    form = record(self, ROCKET_FORM, i, at, COUNT(at));
    if (form) json_end(form);
  }
}

/* A script learns of a landing or a crash only in the next frame, so that is an event too. */
static void record_conditions(recording *self, bool by_opcode) {
  static const struct {
    dodo_kind kind;
    dodo_flight_state state;
    const char *id, *name;
  } conditions[] = {{DODO_DRUG_RUN, DODO_LANDED, "033B", "HAS_DRUG_RUN_BEEN_COMPLETED"},
                    {DODO_DRUG_RUN, DODO_SHOT_DOWN, "033C", "HAS_DRUG_PLANE_BEEN_SHOT_DOWN"},
                    {DODO_DROP_OFF, DODO_SHOT_DOWN, "0359", "HAS_DROP_OFF_PLANE_BEEN_SHOT_DOWN"}};
  for (size_t i = 0; i < COUNT(conditions); i++) {
    bool holds = dodo_flight(self->game, conditions[i].kind) == conditions[i].state;
    if (holds == self->conditions[i]) continue;
    self->conditions[i] = holds;
    buffer_printf(&self->text, "%s (%s) turns %s", conditions[i].name, conditions[i].id,
                  holds ? "true" : "false");
    record_text(self, (text_record){EVENT_FORM, "condition", dodo_kind_name(conditions[i].kind),
                                    .values = {by_opcode}});
  }
}

/* ---- The stage ---- */

static int compare_id(const void *id, const void *entity) {
  dodo_entity_id a = *(const dodo_entity_id *)id, b = ((const known_entity *)entity)->id;
  return (a > b) - (a < b);
}

static known_entity *find_known(const recording *self, dodo_entity_id id) {
  if (!id || !self->entity_count) return NULL;
  return bsearch(&id, self->entities, self->entity_count, sizeof *self->entities, compare_id);
}

static int32_t entity_number(const recording *self, dodo_entity_id id) {
  const known_entity *known = find_known(self, id);
  return known ? known->number : 0;
}

/* Takes note of an entity that is newer than all that are known. */
static void add_known(recording *self, dodo_entity_id id) {
  size_t count = self->entity_count;
  if (count && id <= self->entities[count - 1].id) return;
  self->failed |= !ARRAY_GROW(self->entities, self->entity_capacity, count);
  if (!self->failed)
    self->entities[self->entity_count++] = (known_entity){id, ++self->entities_seen};
}

/* What an opcode's operand calls a value, such as "PONY"; or NULL. */
static const char *constant_name(const recording *self, unsigned opcode, int index, int32_t value) {
  const dodo_opcode_set *set = dodo_game_opcodes(self->game);
  return dodo_constant_name(set, dodo_opcode_by_id(set, opcode, NULL), index, value);
}

static void write_entity(const recording *self, json_writer *form, const dodo_entity *entity) {
  const char *model = constant_name(self, 0x0247, 0, entity->model);
  json_text(form, "name", entity->is_player ? "player" : dodo_entity_kind_name(entity->kind));
  json_integer(form, "number", entity_number(self, entity->id));
  if (model && !entity->is_player) json_text(form, "model", model);
  json_end(form);
}

/* Records an entity if it has changed. If `entity` is NULL, it has gone. */
static void record_entity(recording *self, known_entity *known, const dodo_entity *entity) {
  int32_t values[ENTITY_VALUES];
  memcpy(values, known->values, sizeof values);
  values[0] = !entity ? GONE : entity->dead ? DEAD : entity->burning ? BURNING : ALIVE;
  if (entity) {
    dodo_point at = entity->position;
    int32_t now[] = {hundredths(at.x),
                     hundredths(at.y),
                     hundredths(at.z),
                     hundredths(entity->heading),
                     entity->kind <= DODO_CAR ? hundredths(entity->health) : 0,
                     entity_number(self, entity->kind == DODO_BLIP ? entity->target : entity->car)};
    memcpy(values + 1, now, sizeof now);
  }
  if (memcmp(values, known->values, sizeof values) == 0) return;
  memcpy(known->values, values, sizeof values);
  uint64_t key = 2 * (uint64_t)known->number + known->is_named;
  json_writer *form = record(self, ENTITY_FORM, key, values, ENTITY_VALUES);
  if (form && entity) write_entity(self, form, entity);
}

static void update_entity(recording *self, known_entity *known) {
  dodo_entity entity;
  if (known && dodo_get_entity(self->game, known->id, &entity, NULL))
    record_entity(self, known, &entity);
}

void record_entities(recording *self) {
  /* The player has no event that says he is made, and nor has anything after a restore. */
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  size_t count = self->entity_count ? 0 : dodo_entities(self->game, ids);
  for (size_t i = 0; i < count; i++) add_known(self, ids[i]);
  for (size_t i = 0; i < self->entity_count; i++) update_entity(self, &self->entities[i]);
}

void record_operands(recording *self, const dodo_opcode_call *call) {
  if (!self->entity_count) record_entities(self);
  for (int i = 0; i < call->count && i < call->op->operand_count; i++) {
    dodo_operand_type type = call->op->operands[i].type;
    if (type == DODO_OPERAND_PLAYER && self->entity_count) update_entity(self, self->entities);
    if (type < DODO_OPERAND_CHAR || type > DODO_OPERAND_BLIP) continue;
    dodo_entity_kind kind = (dodo_entity_kind)(type - DODO_OPERAND_CHAR);
    update_entity(self,
                  find_known(self, dodo_find_entity(self->game, kind, call->values[i].i, NULL)));
  }
}

/* Brings the stage up to date with an event that has just been recorded. */
static void record_effects(recording *self, const dodo_event *happened) {
  known_entity *known = find_known(self, happened->entity.id);
  if (!known) return;
  record_entity(self, known, &happened->entity);
  update_entity(self, find_known(self, happened->other.id));
  if (happened->kind != DODO_EVENT_REMOVED) return;
  record_entity(self, known, NULL);
  known_entity *end = self->entities + --self->entity_count;
  memmove(known, known + 1, (size_t)(end - known) * sizeof *known);
}

/* ---- Frames and events ---- */

void record_frame(recording *self) {
  bool jumps = self->frame_count && dodo_frame(self->game) != self->frame + 1;
  self->frame = dodo_frame(self->game);
  self->frame_count++;
  self->turn = NO_TURN;
  record_sky(self);
  if (jumps) {
    while (self->entity_count) record_entity(self, &self->entities[--self->entity_count], NULL);
    record_text(self, (text_record){EVENT_FORM, "restored"});
  }
  record_entities(self);
  record_conditions(self, false);
}

/* The words on screen, or what removed the entity, or the weapon. */
static void describe_detail(recording *self, const dodo_event *happened) {
  const dodo_text *text = &happened->text;
  const char *weapon = constant_name(self, 0x01B1, 1, happened->weapon);
  if (happened->kind == DODO_EVENT_TEXT) {
    buffer_text(&self->text, text->key);
    if (*text->inner) buffer_printf(&self->text, " %s", text->inner);
    for (int i = 0; i < text->number_count; i++)
      buffer_printf(&self->text, " %d", text->numbers[i]);
  } else if (happened->cause) {
    buffer_text(&self->text, happened->cause);
  } else if (happened->entity.id && weapon) {
    buffer_text(&self->text, weapon);
  }
}

void record_event(recording *self, const dodo_event *happened) {
  dodo_error ignored;
  bool is_news = false;
  self->failed |= !trace_note_text(&self->texts, happened, &is_news, &ignored);
  if (!is_news) return;
  dodo_entity_id id = happened->entity.id;
  if (happened->kind == DODO_EVENT_PACKAGE)
    id = dodo_find_entity(self->game, DODO_PICKUP, happened->index, NULL);
  if (id && !self->entity_count) add_known(self, dodo_player(self->game, NULL));
  if (happened->kind == DODO_EVENT_CREATED) add_known(self, id);
  char label[LABEL_SIZE];
  name_aircraft(label, happened->aircraft, happened->index);
  /* What the world's update does is heard when the next frame has opened. */
  bool is_in_frame = dodo_frame(self->game) == self->frame;
  bool by_opcode = happened->call;
  dodo_point at = happened->at;
  describe_detail(self, happened);
  record_text(self, (text_record){EVENT_FORM,
                                  dodo_event_name(happened->kind),
                                  trace_has_aircraft(happened) ? label : NULL,
                                  is_in_frame && !by_opcode && !happened->thread,
                                  {by_opcode, entity_number(self, id),
                                   entity_number(self, happened->other.id), hundredths(at.x),
                                   hundredths(at.y), hundredths(at.z)}});
  record_effects(self, happened);
  bool changes_sky = happened->kind == DODO_EVENT_SPAWN || happened->kind == DODO_EVENT_ROCKET;
  if (!is_in_frame || !changes_sky) return;
  record_sky(self);
  record_conditions(self, by_opcode);
}

void write_routes(recording *self, json_writer *json) {
  json_lines(json, "routes");
  for (dodo_kind kind = 0; dodo_kind_name(kind); kind++) {
    dodo_game *game = flown_by(self, kind);
    if (!game) continue;
    const dodo_route *route = dodo_loaded_route(game, kind);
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
