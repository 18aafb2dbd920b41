/* The clock and the sky. Everything here acts in the script phase of the current frame. */
#ifndef DODO_SKY_WORLD_H
#define DODO_SKY_WORLD_H

#include "runtime/data/data.h"
#include "runtime/dodo.h"

enum { MAX_ROCKETS = DODO_MAX_ROCKETS, MAX_AIRCRAFT = DODO_MAX_AIRCRAFT };
#define MAX_FRAME (INT64_C(1) << 51) /* keeps the time from overflowing */

extern const char *const kind_names[];         /* by dodo_kind; the last is NULL */
extern const char *const flight_state_names[]; /* by dodo_flight_state; the last is NULL */

typedef struct game_world game_world;

/* Reads no file. `options` (whose game is never DODO_AUTO) and `data` must outlive the world. */
game_world *world_new(const dodo_options *options, game_data *data, diagnostics *found,
                      dodo_error *error);
void world_free(game_world *world);

int64_t world_frame(const game_world *world);
/* The bytes that a snapshot copies. */
void *world_state(game_world *world, size_t *size);

/* Completes at least one frame and at most `frames`, skipping those in which nothing can happen,
 * and stops after a frame with an event. Reads no file. Returns how many; or 0 at MAX_FRAME, and
 * for good once an event has been lost for want of memory. */
int64_t world_advance(game_world *world, int64_t frames, dodo_error *error);

/* Events wait in a queue, which the caller empties after each call that can add to it. Emitting
 * fills in the frame and the time. */
void world_emit(game_world *world, const dodo_event *happened);
bool world_has_events(const game_world *world);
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

bool world_fire_rocket(game_world *world, dodo_point from, dodo_point direction, dodo_error *error);
/* For whoever watches a rocket that he has fired, which is named by its slot and the frame in which
 * it will be spent. world_find_rocket is false once it has gone. */
bool world_launch_rocket(game_world *world, dodo_point from, dodo_point direction, int *slot,
                         int64_t *deadline, dodo_error *error);
bool world_find_rocket(const game_world *world, int slot, int64_t deadline, dodo_point *at,
                       dodo_point *velocity);
void world_remove_rocket(game_world *world, int slot);
bool world_rocket_would_hit(game_world *world, dodo_point at); /* an aircraft, in this frame */
double world_rocket_range(const game_world *world);
size_t world_rockets(const game_world *world, dodo_point positions[MAX_ROCKETS]);
/* Whether a rocket is in the box with these opposite corners; optionally removes all that are. */
bool world_rockets_in_box(game_world *world, dodo_point a, dodo_point b, bool remove);

#endif
