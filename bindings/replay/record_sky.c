/* Where the aircraft and the rockets are. */
#include "bindings/replay/recording.h"
#include "runtime/data/route.h"

#include <math.h>

/* Rounded as number_fixed rounds the single that a script would read. */
static int32_t hundredths(double value) {
  double scaled = fabs(value) < 2e7 ? (double)(float)value * 100 : copysign(2e9, value);
  return (int32_t)nearbyint(scaled);
}

static bool has_route(dodo_game *game, dodo_kind kind) {
  size_t count;
  bool closed;
  return game && world_route(game_sky(game), kind, &count, &closed);
}

/* Asking the game for a fleet would read its file, and so add diagnostics, call the ground
 * function or fail. A twin is asked instead: until a game reads a fleet's file, nothing can touch
 * that fleet, so both would fly it alike. A fleet whose file is wrong is just not drawn. */
static void make_twin(recording *take) {
  dodo_options options = *game_options(take->game);
  bool knows_ground = !options.ground_at;
  options.ground_at = NULL;
  data_sources(game_files(take->game), &options);
  dodo_error error;
  dodo_close(take->twin);
  take->twin = dodo_new(NULL, &options, &error);
  take->forms.failed |= !take->twin && error.status == DODO_NO_MEMORY;
  for (dodo_kind kind = knows_ground ? DODO_AIRTRAIN : DODO_DODO; kind <= DODO_DODO; kind++) {
    dodo_pose pose;
    if (take->twin && !dodo_aircraft(take->twin, kind, 1, &pose, &error))
      take->forms.failed |= error.status == DODO_NO_MEMORY;
  }
}

static void update_twin(recording *take) {
  /* Loading a Vice City script can still change the edition of a new game. */
  if (!take->twin || game_options(take->twin)->game != game_options(take->game)->game)
    make_twin(take);
  dodo_error ignored;
  if (take->twin) dodo_step(take->twin, dodo_frame(take->game) - dodo_frame(take->twin), &ignored);
}

/* Whichever game has read this kind's file; or NULL. */
static dodo_game *flown_by(const recording *take, dodo_kind kind) {
  if (has_route(take->game, kind)) return take->game;
  return has_route(take->twin, kind) ? take->twin : NULL;
}

static void record_aircraft(recording *take, const dodo_pose *pose) {
  dodo_point at = pose->position, forward = pose->forward;
  int32_t values[] = {hundredths(at.x),      hundredths(at.y),      hundredths(at.z),
                      hundredths(forward.x), hundredths(forward.y), pose->hit};
  buffer_printf(&take->key, "%d %d", (int)pose->kind, pose->index);
  buffer *form = record(take, "aircraft", values, COUNT(values));
  if (form)
    buffer_printf(form, ",\"name\":\"%s\",\"index\":%d}", kind_names[pose->kind], pose->index);
}

static void record_fleet(recording *take, dodo_kind kind) {
  dodo_game *game = flown_by(take, kind);
  int count = game ? fleet_of_kind(game_options(game)->game, kind)->count : 0;
  for (int index = 1; index <= count; index++) {
    dodo_pose pose;
    dodo_error absent;
    if (dodo_aircraft(game, kind, index, &pose, &absent)) record_aircraft(take, &pose);
  }
}

void record_sky(recording *take) {
  update_twin(take);
  int32_t values[] = {(int32_t)dodo_frame(take->game), dodo_flight(take->game, DODO_DRUG_RUN),
                      dodo_flight(take->game, DODO_DROP_OFF)};
  buffer *form = record(take, "sky", values, COUNT(values));
  if (form) buffer_char(form, '}');
  for (dodo_kind kind = 0; kind_names[kind]; kind++) record_fleet(take, kind);

  dodo_point rockets[MAX_ROCKETS];
  size_t count = world_rockets(game_sky(take->game), rockets);
  for (size_t i = 0; i < count; i++) {
    int32_t at[] = {hundredths(rockets[i].x), hundredths(rockets[i].y), hundredths(rockets[i].z)};
    buffer_printf(&take->key, "%zu", i);
    form = record(take, "rocket", at, COUNT(at));
    if (form) buffer_char(form, '}');
  }
}

void describe_routes(recording *take, buffer *out) {
  const char *comma = "";
  for (dodo_kind kind = 0; kind_names[kind]; kind++) {
    dodo_game *game = flown_by(take, kind);
    if (!game) continue;
    size_t count;
    bool closed;
    const dodo_point *nodes = world_route(game_sky(game), kind, &count, &closed);
    buffer_printf(out, "%s{\"name\":\"%s\",\"closed\":%s,\"nodes\":[", comma, kind_names[kind],
                  closed ? "true" : "false");
    for (size_t i = 0; i < count; i++)
      buffer_printf(out, "%s[%d,%d,%d]", i ? "," : "", hundredths(nodes[i].x),
                    hundredths(nodes[i].y), hundredths(nodes[i].z));
    buffer_text(out, "]}");
    comma = ",\n";
  }
}
