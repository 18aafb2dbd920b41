/* Draws a smooth path through a few waypoints. */
#ifndef DODO_DATA_SMOOTH_H
#define DODO_DATA_SMOOTH_H

#include "runtime/data/route.h"

/* Fills an empty buffer with a flight*.dat that the game can hold. `nodes` has room for each
 * waypoint and one more, and gets the index of each one's node. `fleet` may be NULL, which gives an
 * open path. */
bool path_smooth(const flight_path *waypoints, const flight_fleet *fleet, buffer *out,
                 size_t *nodes, dodo_error *error);

#endif
