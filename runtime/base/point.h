/* Arithmetic on points. Only +, -, *, / and sqrt, which round alike on every platform. */
#ifndef DODO_BASE_POINT_H
#define DODO_BASE_POINT_H

#include "runtime/dodo.h"

#include <math.h>

/* The games' maps are 4,000 units across. */
#define MAX_COORDINATE 1e9

/* False for NaN too. */
static inline bool point_is_valid(dodo_point p) {
  return fabs(p.x) <= MAX_COORDINATE && fabs(p.y) <= MAX_COORDINATE && fabs(p.z) <= MAX_COORDINATE;
}

static inline dodo_point point_minus(dodo_point a, dodo_point b) {
  return (dodo_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline dodo_point point_times(dodo_point p, double factor) {
  return (dodo_point){p.x * factor, p.y * factor, p.z * factor};
}

/* from + direction * amount */
static inline dodo_point point_along(dodo_point from, dodo_point direction, double amount) {
  return (dodo_point){from.x + direction.x * amount, from.y + direction.y * amount,
                      from.z + direction.z * amount};
}

static inline dodo_point point_least(dodo_point a, dodo_point b) {
  return (dodo_point){fmin(a.x, b.x), fmin(a.y, b.y), fmin(a.z, b.z)};
}

static inline dodo_point point_most(dodo_point a, dodo_point b) {
  return (dodo_point){fmax(a.x, b.x), fmax(a.y, b.y), fmax(a.z, b.z)};
}

/* The box has the opposite corners `a` and `b`, and includes its bounds. */
static inline bool point_in_box(dodo_point at, dodo_point a, dodo_point b) {
  dodo_point low = point_least(a, b), high = point_most(a, b);
  return low.x <= at.x && at.x <= high.x && low.y <= at.y && at.y <= high.y && low.z <= at.z &&
         at.z <= high.z;
}

static inline double point_length(dodo_point p) {
  return sqrt(p.x * p.x + p.y * p.y + p.z * p.z);
}

static inline double point_distance(dodo_point a, dodo_point b) {
  return point_length(point_minus(a, b));
}

/* As on a map: height does not count. */
static inline double point_map_distance(dodo_point a, dodo_point b) {
  a.z = b.z;
  return point_distance(a, b);
}

/* Scaled to length 1; along X if it has no length, as in the game. */
static inline dodo_point point_unit(dodo_point p) {
  double length = point_length(p);
  return length > 0 ? point_times(p, 1 / length) : (dodo_point){1, 0, 0};
}

#endif
