/* The clock and the sky. Everything here acts in the script phase of the current frame. No pose is
 * stored: each is worked out from the frame number when it is asked for, so a frame in which
 * nothing happens needs no work at all. */
#ifndef DODO_SKY_WORLD_H
#define DODO_SKY_WORLD_H

#include "runtime/data/data.h"

enum { MAX_ROCKETS = DODO_MAX_ROCKETS, MAX_AIRCRAFT = DODO_MAX_AIRCRAFT };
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
} mission_flight;

typedef struct {
  dodo_point at, velocity;
  int64_t deadline; /* the frame in which it is spent; 0 for a free slot */
} sky_rocket;

/* All of the sky that changes. It holds no pointers. */
typedef struct {
  int64_t frame; /* the game's one frame counter */
  int64_t busy;  /* nothing happens in the frames before this one */

  struct {
    bool flying, was_flying; /* now, and in the last frame */
    int64_t changed;         /* the last time at which it was otherwise */
    bool has_company;        /* Vice City's Dodos and Mavericks are out */
  } player;

  mission_flight missions[KIND_COUNT];
  size_t plane_count, rocket_count;
  unsigned created;              /* aircraft so far */
  aircraft planes[MAX_AIRCRAFT]; /* oldest first */
  sky_rocket rockets[MAX_ROCKETS];
} sky_state;

/* A route is read when the game first needs it. Until then a viewer may have put a preview in its
 * place, of which the game takes no notice. */
typedef struct {
  const flight_fleet *fleets[KIND_COUNT]; /* NULL for a kind that only the other game has */
  flight_route routes[KIND_COUNT];
  bool in_use[KIND_COUNT], missing[KIND_COUNT], previewed[KIND_COUNT];
  unsigned previewed_samples[KIND_COUNT];
  sky_state state;
  const dodo_options *options;
  game_data *data;

  /* Events wait here until the game tells its listeners. */
  struct {
    dodo_event *items;
    size_t next, count, capacity;
    bool lost;  /* there was no memory for one */
    bool muted; /* nobody would hear them, so none is kept */
  } events;
} game_world;

extern const char *const kind_names[]; /* by dodo_kind; the last is NULL */

/* Sets up frame 1, and reads no file. `options` (whose game is never DODO_AUTO) and `data` must
 * outlive the world. */
void world_open(game_world *world, const dodo_options *options, game_data *data);
void world_close(game_world *world);

static inline int64_t world_frame(const game_world *world) {
  return world->state.frame;
}

static inline int64_t world_time(const game_world *world) {
  return world->state.frame * world->options->frame_ms;
}

/* Completes at least one frame and at most `frames`, skipping those in which nothing can happen,
 * and stops after a frame with an event. Reads no file. Returns how many. */
int64_t world_advance(game_world *world, int64_t frames);

/* Queues an event, with the frame and the time filled in. The game empties the queue after each
 * call that can add to it. */
void world_emit(game_world *world, const dodo_event *happened);
bool world_next_event(game_world *world, dodo_event *next);

bool world_start_flight(game_world *world, dodo_kind kind, dodo_error *error);
dodo_flight_state world_flight(const game_world *world, dodo_kind kind);
bool world_set_player_flying(game_world *world, bool flying, dodo_error *error);

/* DODO_ABSENT if it is not in the sky, as one of the other game or past the end of a fleet never
 * is. */
bool world_aircraft(game_world *world, dodo_kind kind, int index, dodo_pose *pose,
                    dodo_error *error);
/* All that are in the sky, by kind and index. A fleet whose file is missing is left out. */
bool world_all_aircraft(game_world *world, dodo_pose poses[MAX_AIRCRAFT], size_t *count,
                        dodo_error *error);

sky_rocket *world_fire_rocket(game_world *world, dodo_point from, dodo_point direction,
                              dodo_error *error);
void world_remove_rocket(game_world *world, sky_rocket *shot);
bool world_rocket_would_hit(game_world *world, dodo_point at); /* an aircraft, in this frame */
double world_rocket_range(const game_world *world);
size_t world_rockets(const game_world *world, dodo_point positions[MAX_ROCKETS]);
/* Whether a rocket is in the box with these opposite corners; optionally removes all that are. */
bool world_rockets_in_box(game_world *world, dodo_point a, dodo_point b, bool remove);

/* ---- aim.c: can the player hit it from here? ---- */

/* In radians: the narrowest gap between obstacles that aim_at is sure to find. */
#define AIM_RESOLUTION 0.001

/* A direction in which a rocket fired now hits the aircraft, and the ms until the frame of the
 * hit. DODO_ABSENT, with the reason, if there is none. The world is left as it was. */
bool aim_at(game_world *world, dodo_kind kind, int index, dodo_point from, dodo_point *direction,
            int64_t *ms, dodo_error *error);

/* When a rocket from this spot brings a mission Dodo down before it lands, whenever the flight
 * starts and with no other aircraft in the way. The caller frees. */
bool aim_windows(game_world *world, dodo_kind kind, dodo_point from, dodo_window **windows,
                 size_t *count, dodo_error *error);

#endif
