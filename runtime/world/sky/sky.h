/* What the files of the sky share. No pose is stored: each is worked out from the frame
 * number when it is asked for, so a frame in which nothing happens needs no work at all. */
#ifndef DODO_SKY_SKY_H
#define DODO_SKY_SKY_H

#include "runtime/data/route.h"
#include "runtime/world/sky/world.h"

enum { KIND_COUNT = DODO_DROP_OFF + 1 };
#define NEVER INT64_MAX

typedef struct {
  dodo_kind kind;
  int index;       /* from 1; a mission's current Dodo is 1, and any twin is higher */
  unsigned serial; /* tells it from every other, even when its index changes */
  int64_t since;   /* the frame in which it first follows its fleet's clock */
  int64_t held;    /* until then, the ms along the path that it shows; NEVER for the origin */
  int64_t doom;    /* once hit, the frame in which its countdown ends; else NEVER */
  bool gone;       /* absent, but rockets see it for one more frame */
} aircraft;

typedef struct {
  dodo_flight_state state;
  int64_t start, stop; /* frames; `stop` is NEVER while it flies */
} mission;

typedef struct {
  dodo_point at, velocity;
} rocket;

/* All of the sky that changes. It holds no pointers. */
typedef struct {
  int64_t frame; /* the game's one frame counter */
  int64_t busy;  /* nothing happens in the frames before this one */

  struct {
    bool flying, was_flying; /* now, and in the last frame */
    int64_t changed;         /* the last time at which it was otherwise */
    bool has_company;        /* Vice City's Dodos and Mavericks are out */
  } player;

  mission missions[KIND_COUNT];
  size_t plane_count, rocket_count;
  unsigned created;               /* aircraft so far */
  aircraft planes[MAX_AIRCRAFT];  /* oldest first */
  int64_t deadlines[MAX_ROCKETS]; /* the frame in which each is spent; 0 for a free slot */
  rocket rockets[MAX_ROCKETS];
} sky_state;

struct game_world {
  sky_state state;
  const dodo_options *options;
  game_data *data;
  diagnostics *found;
  const flight_fleet *fleets[KIND_COUNT]; /* NULL for a kind that only the other game has */
  /* A route is read when the game first needs it. Until then a viewer may have put a preview here,
   * of which the game takes no notice. */
  flight_route routes[KIND_COUNT];
  bool in_use[KIND_COUNT], missing[KIND_COUNT], previewed[KIND_COUNT];
  unsigned previewed_samples[KIND_COUNT];

  struct {
    dodo_event *items;
    size_t next, count, capacity;
    bool lost, muted;
  } events;
};

static inline int64_t sky_now(const game_world *world) {
  return world->state.frame * world->options->frame_ms;
}

/* ---- world.c: a frame is sky_progress, then rockets_fly, then sky_move ---- */

void sky_run_frame(game_world *world);
void sky_progress(game_world *world);
void sky_move(game_world *world);

/* ---- events.c ---- */

void sky_announce(game_world *world, dodo_event_kind kind, const aircraft *plane);

/* ---- fleet.c ---- */

bool sky_exists(const game_world *world, dodo_error *error);
/* NULL, with the status `otherwise`, if only the other game has that kind. */
const flight_fleet *fleet_find(const game_world *world, dodo_kind kind, dodo_status otherwise,
                               dodo_error *error);
bool fleet_load(game_world *world, dodo_kind kind, dodo_error *error);
bool fleet_load_if_there(game_world *world, dodo_kind kind, dodo_error *error);
bool fleet_view(game_world *world, dodo_kind kind, dodo_fleet_view *view, dodo_error *error);
void fleet_create(game_world *world, dodo_kind kind);
aircraft *aircraft_find(game_world *world, dodo_kind kind, int index);
void aircraft_delete(game_world *world, aircraft *plane);

/* ---- mission.c ---- */

const flight_fleet *mission_fleet(const game_world *world, dodo_kind kind, dodo_error *error);
int mission_frames(const game_world *world, const flight_fleet *fleet); /* start to landing */
void mission_end(game_world *world, dodo_kind kind, dodo_flight_state state);
void mission_lose_dodo(game_world *world, dodo_kind kind);

/* ---- pose.c ---- */

enum { FAR_INTERVAL = 8 }; /* frames between the refreshes of an aircraft far from the camera */

dodo_pose pose_of(const game_world *world, const aircraft *plane);   /* as the last frame left it */
bool pose_refreshes(const game_world *world, const aircraft *plane); /* in this frame? */
void pose_hold(const game_world *world, aircraft *plane); /* before its mission's clock restarts */

/* ---- rocket.c ---- */

#define HIT_RADIUS 25.0

typedef struct {
  aircraft *plane;
  dodo_point at;
} rocket_target;

int rocket_countdown(dodo_kind kind); /* frames from the hit to the end */
bool rocket_can_hit(const game_world *world, dodo_kind kind);
bool rocket_check_origin(dodo_point from, dodo_error *error);
/* Reads the files that a rocket needs, and finds the slot that it would take. */
bool rocket_prepare(game_world *world, size_t *slot, dodo_error *error);
/* A rocket fired straight up from the origin, whose height is the reach of any. */
rocket rocket_probe(const game_world *world);
int rocket_tests(const game_world *world); /* the frames in which a rocket can hit */
dodo_point rocket_ahead(const game_world *world, const rocket *shot); /* where the edge is tested */
/* How far a point is past the edge of the world; negative inside. */
double rocket_past_edge(const game_world *world, dodo_point at);
void rocket_move(const game_world *world, rocket *shot);
/* The aircraft that can be hit now, in the order in which a rocket tries them. */
size_t rocket_targets(game_world *world, rocket_target targets[MAX_AIRCRAFT]);
void rockets_fly(game_world *world, size_t first_slot, size_t end_slot);

#endif
