/* The debugger's reach into the sky. */
#include "bindings/debugger/debug.h"
#include "bindings/report/trace.h"
#include "runtime/data/point.h"
#include "runtime/world/sky/aim.h"

#include <string.h>

enum { BELOW_TARGET = 30 };

static void say_at(buffer *line, dodo_point at, const char *note) {
  buffer_text(line, " at ");
  trace_point(line, at);
  buffer_text(line, note);
  say(line);
}

bool info_planes(debugger *self, char *words, dodo_error *error) {
  (void)words;
  game_world *sky = game_sky(self->game);
  dodo_pose poses[MAX_AIRCRAFT];
  size_t count;
  bool ok = world_all_aircraft(sky, poses, &count, error);
  if (!ok) { /* a broken ambient file need not hide the mission Dodos */
    dodo_error absent;
    count = world_aircraft(sky, DODO_DRUG_RUN, 1, poses, &absent);
    count += world_aircraft(sky, DODO_DROP_OFF, 1, poses + count, &absent);
  }
  if (game_options(self->game)->game == DODO_GTA3)
    printf("drug_run is %s, drop_off is %s\n", flight_state_names[world_flight(sky, DODO_DRUG_RUN)],
           flight_state_names[world_flight(sky, DODO_DROP_OFF)]);
  for (const dodo_pose *pose = poses; pose < poses + count; pose++) {
    buffer line = {0};
    trace_aircraft(&line, pose->kind, pose->index);
    say_at(&line, pose->position, pose->hit ? ", hit" : "");
  }
  dodo_point rockets[MAX_ROCKETS];
  count = world_rockets(sky, rockets);
  for (size_t i = 0; i < count; i++) {
    buffer line = {0};
    buffer_text(&line, "rocket");
    say_at(&line, rockets[i], "");
  }
  return ok;
}

/* With no words, the mission Dodo that is flying. */
static bool find_target(debugger *self, char *words, dodo_pose *target, dodo_error *error) {
  int kind = dodo_flight(self->game, DODO_DRUG_RUN) == DODO_FLYING ? DODO_DRUG_RUN : DODO_DROP_OFF;
  if (!*words && dodo_flight(self->game, kind) != DODO_FLYING)
    return FAIL(error, DODO_ABSENT,
                "no mission Dodo is flying; name a target, as in: fire at dodo 1");
  int64_t index = 1;
  if (*words && !name_choose(kind_names, take_word(&words), "aircraft", &kind, error)) return false;
  if (*words && !parse_whole(words, 1, MAX_AIRCRAFT, &index, error)) return false;
  return dodo_aircraft(self->game, kind, (int)index, target, error);
}

static bool fire_at_point(debugger *self, dodo_point from, const char *typed, dodo_error *error) {
  dodo_point at;
  return parse_point(typed, &at, error) &&
         dodo_fire_rocket(self->game, from, point_minus(at, from), error);
}

/* Points are printed with a space after each comma, and so are typed that way too. */
static void close_up_points(char *words) {
  char *to = words;
  for (const char *from = words; *from; from++)
    if (*from != ' ' || to == words || to[-1] != ',') *to++ = *from;
  *to = 0;
}

bool do_fire(debugger *self, char *words, dodo_error *error) {
  close_up_points(words);
  skip_word(&words, "from");
  bool has_spot = *words && strchr("+-.0123456789", *words);
  dodo_point from, direction;
  if (has_spot && !parse_point(take_word(&words), &from, error)) return false;
  skip_word(&words, "at");
  if (strchr(words, ',')) {
    if (has_spot) return fire_at_point(self, from, words, error);
    return FAIL(error, DODO_MISUSE, "say where from too, as in: fire 0,0,10 at 0,50,40");
  }
  dodo_pose target;
  if (!find_target(self, words, &target, error)) return false;
  dodo_point at = target.position;
  if (!has_spot) from = (dodo_point){at.x, at.y, at.z - BELOW_TARGET};
  int64_t ms;
  return aim_at(game_sky(self->game), target.kind, target.index, from, &direction, &ms, error) &&
         dodo_fire_rocket(self->game, from, direction, error);
}
