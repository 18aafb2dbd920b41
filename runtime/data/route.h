/* A path as the game flies it: raised to the ground, measured, and given a timetable. */
#ifndef DODO_DATA_ROUTE_H
#define DODO_DATA_ROUTE_H

#include "runtime/data/path.h"

/* GTA III looks for the ground under flight.dat in a grid that has these limits in X and Y. */
enum { MAP_GRID_LOW = -2040, MAP_GRID_HIGH = 2000 };

typedef dodo_fleet flight_fleet;
typedef dodo_route flight_route;

const flight_fleet *fleet_of_file(dodo_edition game, int number); /* NULL if the game has none */

typedef struct {
  double duration, distance, speed, acceleration;
  double begins, ends; /* in timetable time; a leg may end before it begins */
} route_leg;

enum { ROUTE_LEGS = 5 };

/* It starts the one block that also holds the route's points and distances. */
struct dodo_timetable {
  size_t segments;            /* up to the last that has a length */
  route_leg legs[ROUTE_LEGS]; /* for Airtrains only */
};

/* Lays the path out, whatever its shape. Only one that route_make accepts can be flown. */
bool route_measure(const flight_path *path, const flight_fleet *fleet, const dodo_options *options,
                   flight_route *route, dodo_error *error);
/* The same, and adds to `found` each fault in its shape. Fails if one would hang the game. */
bool route_make(const flight_path *path, const flight_fleet *fleet, const dodo_options *options,
                flight_route *route, diagnostics *found, dodo_error *error);
void route_free(flight_route *route);
/* As dodo_route_point. It tries `*segment` and the next first, and sets that to the one used. */
dodo_point route_point(const dodo_route *route, double distance, size_t *segment);
/* Makes a route for its findings alone. The file's name says what flies on it. */
void route_check(const flight_path *path, dodo_edition game, const dodo_options *options,
                 diagnostics *found);

/* Draws a smooth path through a few waypoints, as a flight*.dat that the game can hold, into an
 * empty buffer. `nodes` has room for each waypoint and one more, and gets the index of each one's
 * node. `fleet` may be NULL, which gives an open path. */
bool path_smooth(const flight_path *waypoints, const flight_fleet *fleet, buffer *out,
                 size_t *nodes, dodo_error *error);

#endif
