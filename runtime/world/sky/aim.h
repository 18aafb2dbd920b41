/* Can the player hit it from here? */
#ifndef DODO_SKY_AIM_H
#define DODO_SKY_AIM_H

#include "runtime/world/sky/world.h"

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
