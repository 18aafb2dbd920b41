/* What the files of the sky share. */
#ifndef DODO_SKY_SKY_H
#define DODO_SKY_SKY_H

#include "runtime/world/sky/world.h"

/* ---- world.c: a frame is sky_progress, then rockets_fly, then sky_move ---- */

void sky_run_frame(game_world *world);
void sky_progress(game_world *world);
void sky_move(game_world *world);
const flight_fleet *mission_fleet(const game_world *world, dodo_kind kind, dodo_error *error);
int mission_frames(const game_world *world, const flight_fleet *fleet); /* start to landing */

/* ---- events.c ---- */

void sky_announce(game_world *world, dodo_event_kind kind, const aircraft *plane);

/* ---- fleet.c ---- */

bool sky_exists(const game_world *world, dodo_error *error);
/* NULL, with the status `otherwise`, if only the other game has that kind. */
const flight_fleet *fleet_find(const game_world *world, dodo_kind kind, dodo_status otherwise,
                               dodo_error *error);
bool fleet_load(game_world *world, dodo_kind kind, dodo_error *error);
bool fleet_load_if_there(game_world *world, dodo_kind kind, dodo_error *error);
void fleet_create(game_world *world, dodo_kind kind);
aircraft *aircraft_find(game_world *world, dodo_kind kind, int index);
void aircraft_delete(game_world *world, aircraft *plane);

/* ---- pose.c ---- */

enum { FAR_INTERVAL = 8 }; /* frames between the refreshes of an aircraft far from the camera */

dodo_pose pose_of(const game_world *world, const aircraft *plane);   /* as the last frame left it */
bool pose_refreshes(const game_world *world, const aircraft *plane); /* in this frame? */
void pose_hold(const game_world *world, aircraft *plane); /* before its mission's clock restarts */

/* ---- rocket.c ---- */

#define HIT_RADIUS 25.0
enum { MAX_ROCKET_TESTS = 2001 }; /* the most that rocket_tests gives */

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
sky_rocket rocket_probe(const game_world *world);
int rocket_tests(const game_world *world); /* the frames in which a rocket can hit */
dodo_point rocket_ahead(const game_world *world,
                        const sky_rocket *shot); /* where the edge is tested */
/* How far a point is past the edge of the world; negative inside. */
double rocket_past_edge(const game_world *world, dodo_point at);
void rocket_move(const game_world *world, sky_rocket *shot);
/* The aircraft that can be hit now, in the order in which a rocket tries them. */
size_t rocket_targets(game_world *world, rocket_target targets[MAX_AIRCRAFT]);
void rockets_fly(game_world *world, size_t first_slot, size_t end_slot);

#endif
