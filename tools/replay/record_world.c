/* Where the aircraft, rockets and entities are, and what happens to them. */
#include "bindings/text/trace.h"
#include "tools/replay/recording.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { GONE, ALIVE, DEAD };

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
  self->form_text.failed |= !self->twin && error.status == DODO_NO_MEMORY;
  bool knows_ground = !dodo_game_options(self->game).ground_at;
  for (dodo_kind kind = knows_ground ? DODO_AIRTRAIN : DODO_DODO; kind <= DODO_DODO; kind++) {
    dodo_pose pose;
    if (self->twin && !dodo_aircraft(self->twin, kind, 1, &pose, &error))
      self->form_text.failed |= error.status == DODO_NO_MEMORY;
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
  char label[LABEL_SIZE];
  name_aircraft(label, pose->kind, pose->index);
  buffer_text(&self->key, label);
  json_writer *form = record(self, "aircraft", values, COUNT(values));
  if (!form) return;
  json_text(form, "name", dodo_kind_name(pose->kind));
  json_text(form, "label", label);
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
  json_writer *form = record(self, "sky", values, COUNT(values));
  if (form) json_end(form);
  for (dodo_kind kind = 0; dodo_kind_name(kind); kind++) record_fleet(self, kind);

  dodo_point rockets[DODO_MAX_ROCKETS];
  size_t count = dodo_rockets(self->game, rockets);
  for (size_t i = 0; i < count; i++) {
    int32_t at[] = {hundredths(rockets[i].x), hundredths(rockets[i].y), hundredths(rockets[i].z)};
    buffer_printf(&self->key, "%zu", i);
    form = record(self, "rocket", at, COUNT(at));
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
    buffer_printf(&self->text, "%s turns %s: %s", conditions[i].id, holds ? "true" : "false",
                  conditions[i].name);
    record_text(self,
                (text_record){"event", "condition", dodo_kind_name(conditions[i].kind), by_opcode});
  }
}

/* ---- The stage ---- */

static void name_entity(char label[LABEL_SIZE], const dodo_entity *entity) {
  const char *kind = dodo_entity_kind_name(entity->kind);
  snprintf(label, LABEL_SIZE, entity->is_player ? "player" : "%s %d", kind, entity->handle);
}

static void record_entity(recording *self, const known_entity *known, const char *kind,
                          int32_t model) {
  buffer_printf(&self->key, "%u %s", (unsigned)known->id, known->label);
  json_writer *form = record(self, "entity", known->values, ENTITY_VALUES);
  if (!form) return;
  json_text(form, "name", kind);
  json_text(form, "label", known->label);
  if (model >= 0) json_integer(form, "model", model);
  json_end(form);
}

static void update_entity(recording *self, known_entity *known, dodo_entity_id id) {
  dodo_entity entity, car = {.handle = -1};
  if (!dodo_get_entity(self->game, id, &entity, NULL)) return;
  if (entity.car) dodo_get_entity(self->game, entity.car, &car, NULL);
  dodo_point at = entity.position;
  bool has_health = entity.kind == DODO_CHAR || entity.kind == DODO_CAR;
  int32_t values[ENTITY_VALUES] = {entity.dead ? DEAD : ALIVE,
                                   hundredths(at.x),
                                   hundredths(at.y),
                                   hundredths(at.z),
                                   hundredths(entity.heading),
                                   has_health ? hundredths(entity.health) : 0,
                                   car.handle};
  if (memcmp(values, known->values, sizeof values) == 0) return;
  memcpy(known->values, values, sizeof values);
  name_entity(known->label, &entity);
  record_entity(self, known, entity.is_player ? "player" : dodo_entity_kind_name(entity.kind),
                entity.is_player ? -1 : entity.model);
}

/* Records that all have gone but those in `ids`, which lists the older ones first too. */
static void drop_entities(recording *self, const dodo_entity_id *ids, size_t count) {
  size_t kept = 0;
  for (size_t i = 0; i < self->entity_count; i++) {
    known_entity known = self->entities[i];
    if (kept < count && ids[kept] == known.id) {
      self->entities[kept++] = known;
    } else {
      known.values[0] = GONE;
      record_entity(self, &known, "", -1);
    }
  }
  self->entity_count = kept;
}

void record_entities(recording *self) {
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  size_t count = dodo_entities(self->game, ids);
  drop_entities(self, ids, count);
  for (size_t i = 0; i < count; i++) {
    if (i == self->entity_count) {
      self->form_text.failed |= !ARRAY_GROW(self->entities, self->entity_capacity, i);
      if (self->form_text.failed) return;
      self->entities[self->entity_count++] = (known_entity){ids[i]};
    }
    update_entity(self, &self->entities[i], ids[i]);
  }
}

/* ---- Frames and events ---- */

void record_frame(recording *self) {
  bool jumps = self->frame_count && dodo_frame(self->game) != self->frame + 1;
  self->frame = dodo_frame(self->game);
  self->frame_count++;
  self->turn = NO_TURN;
  record_sky(self);
  if (jumps) {
    drop_entities(self, NULL, 0); /* their ids may now be others' */
    buffer_text(&self->text, "the game is restored");
    record_text(self, (text_record){"event", "restored"});
  }
  record_entities(self);
  record_conditions(self, false);
}

void record_event(recording *self, const dodo_event *happened) {
  dodo_error ignored;
  bool is_news = false;
  self->form_text.failed |= !trace_note_text(&self->texts, happened, &is_news, &ignored);
  if (!is_news) return;
  char label[LABEL_SIZE] = "";
  if (trace_has_aircraft(happened)) name_aircraft(label, happened->aircraft, happened->index);
  if (happened->entity.id) name_entity(label, &happened->entity);
  if (happened->kind == DODO_EVENT_PACKAGE)
    snprintf(label, sizeof label, "pickup %d", happened->index);
  /* What the world's update does is heard when the next frame has opened. */
  bool is_in_frame = dodo_frame(self->game) == self->frame;
  bool by_opcode = happened->call;
  trace_describe(&self->text, self->game, happened);
  record_text(self, (text_record){"event", dodo_event_name(happened->kind), *label ? label : NULL,
                                  by_opcode, is_in_frame && !by_opcode && !happened->thread});
  if (happened->entity.id) record_entities(self);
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
