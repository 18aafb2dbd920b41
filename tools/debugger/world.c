/* The debugger's reach into the sky and the stage. */
#include "tools/debugger/debugger.h"

enum { BELOW_TARGET = 30 };

/* ---- The sky ---- */

bool info_planes(debugger *self) {
  dodo_game *game = self->game;
  if (dodo_game_options(game).game == DODO_GTA3)
    printf("drug_run is %s, drop_off is %s\n", dodo_flight_name(dodo_flight(game, DODO_DRUG_RUN)),
           dodo_flight_name(dodo_flight(game, DODO_DROP_OFF)));
  unsigned samples = dodo_samples_read(game);
  for (dodo_kind kind = 0; dodo_kind_name(kind); kind++) {
    dodo_fleet_view fleet;
    if (!dodo_view_fleet(game, kind, &fleet, &self->error)) return false;
    samples |= fleet.samples;
    for (const dodo_pose *pose = fleet.poses; pose < fleet.poses + fleet.count; pose++)
      SAY("%s at %s%s", aircraft_phrase(pose->kind, pose->index).text,
          point_phrase(pose->position, 2).text, pose->hit ? ", hit" : "");
  }
  dodo_point rockets[DODO_MAX_ROCKETS];
  size_t count = dodo_rockets(game, rockets);
  for (size_t i = 0; i < count; i++) SAY("rocket at %s", point_phrase(rockets[i], 2).text);
  session_tell_samples(self->observer.run, samples);
  return true;
}

/* With no words, the mission Dodo that is flying. */
static bool find_target(debugger *self, char *words, dodo_pose *target) {
  int kind = dodo_flight(self->game, DODO_DRUG_RUN) == DODO_FLYING ? DODO_DRUG_RUN : DODO_DROP_OFF;
  if (!*words && dodo_flight(self->game, kind) != DODO_FLYING)
    return REFUSE(self, "no mission Dodo is flying; name a target, as in: fire at dodo 1");
  int64_t index = 1;
  const char *kinds[DODO_DROP_OFF + 2];
  for (size_t i = 0; i < COUNT(kinds); i++) kinds[i] = dodo_kind_name((dodo_kind)i);
  if (*words && !name_choose(kinds, take_word(&words), "aircraft", &kind, &self->error))
    return false;
  if (*words && !parse_whole(self, words, 1, DODO_MAX_AIRCRAFT, &index)) return false;
  return dodo_aircraft(self->game, kind, (int)index, target, &self->error);
}

/* Points are printed with a space after each comma, and so are typed that way too. */
static void close_up_points(char *words) {
  char *to = words;
  for (const char *from = words; *from; from++)
    if (*from != ' ' || to == words || to[-1] != ',') *to++ = *from;
  *to = 0;
}

bool do_fire(debugger *self) {
  char *words = self->words;
  dodo_error *error = &self->error;
  close_up_points(words);
  skip_word(&words, "from");
  bool has_spot = *words && strchr("+-.0123456789", *words);
  dodo_point from, at, direction;
  if (has_spot && !parse_point(take_word(&words), &from, error)) return false;
  skip_word(&words, "at");
  if (strchr(words, ',')) {
    if (!has_spot) return REFUSE(self, "say where from too, as in: fire 0,0,10 at 0,50,40");
    return parse_point(words, &at, error) &&
           dodo_fire_rocket(self->game, from, point_minus(at, from), error);
  }
  dodo_pose target;
  if (!find_target(self, words, &target)) return false;
  if (!has_spot) from = point_minus(target.position, (dodo_point){0, 0, BELOW_TARGET});
  return dodo_aim(self->game, target.kind, target.index, from, &direction, &(int64_t){0}, error) &&
         dodo_fire_rocket(self->game, from, direction, error);
}

/* ---- The stage ---- */

bool info_entities(debugger *self) {
  static const char *const plurals[] = {
      [DODO_CHAR] = "chars",     [DODO_CAR] = "cars",   [DODO_OBJECT] = "objects",
      [DODO_PICKUP] = "pickups", [DODO_BLIP] = "blips", NULL};
  const char *words = self->words;
  int kind = 0, shown = 0;
  while (plurals[kind] && !name_equal(words, dodo_entity_kind_name((dodo_entity_kind)kind))) kind++;
  if (*words && !plurals[kind] && !name_choose(plurals, words, "kind", &kind, &self->error))
    return false;
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  for (size_t i = 0, count = dodo_entities(self->game, ids); i < count; i++) {
    dodo_entity entity;
    if (!dodo_get_entity(self->game, ids[i], &entity, &self->error)) return false;
    if (*words && (int)entity.kind != kind) continue;
    buffer line = {0};
    trace_entity(&line, self->game, &entity);
    SAY("%s", buffer_string(&line));
    buffer_free(&line);
    shown++;
  }
  if (!shown) printf("No %s.\n", *words ? plurals[kind] : "entities");
  return true;
}

void add_handle(buffer *out, const debugger *self, dodo_operand_type type, int32_t handle) {
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  if (type < DODO_OPERAND_CHAR || type > DODO_OPERAND_BLIP || !dodo_entities(self->game, ids))
    return;
  dodo_entity_kind kind = (dodo_entity_kind)(type - DODO_OPERAND_CHAR); /* the orders agree */
  dodo_error stale;
  dodo_entity entity;
  dodo_entity_id id = dodo_find_entity(self->game, kind, handle, &stale);
  buffer_text(out, ": ");
  if (id && dodo_get_entity(self->game, id, &entity, &stale))
    trace_entity(out, self->game, &entity);
  else
    buffer_text(out, stale.message);
}
