/* What scripts set up in the city: its settings, garages and routes. All of this goes
 * into snapshots, so it holds no pointers. */
#ifndef DODO_STAGE_FIXTURES_H
#define DODO_STAGE_FIXTURES_H

#include "runtime/base/base.h"

enum { MAX_GARAGES = 64, MAX_ROUTE_POINTS = 200 };

typedef struct {
  float char_density, car_density; /* these four are factors, and 1 at first */
  float enter_range, threat_range;
  bool ignores_player, free_resprays;
} city_settings;

/* The kinds that dodo runs, under the scripts' numbers. Any other only has a door. */
enum { GARAGE_TAKES_CAR = 1, GARAGE_RESPRAY = 5, GARAGE_KEEPS_CAR = 14, GARAGE_KEEPS_SHUT = 21 };

typedef struct {
  dodo_point corner, sides[2]; /* the floor is a corner and the two sides that start there */
  float roof;                  /* a height */
  int32_t kind;
  int32_t target; /* a car, or NO_HANDLE */
  bool is_off;
  bool opens;           /* the way that the door last moved */
  int64_t door_settles; /* the frame in which it gets there */
  enum {
    GARAGE_IDLE,
    GARAGE_SHUTTING, /* on a car */
    GARAGE_WORKING,  /* until 2 s after it has shut */
    GARAGE_SERVED    /* a resprayed car has not left yet */
  } state;
  bool has_car, has_resprayed; /* what IS_CAR_IN_MISSION_GARAGE and HAS_RESPRAY_HAPPENED ask */
} garage;

/* All routes share one list, in which each has its points in order. */
typedef struct {
  float x, y;
  int16_t route;
} waypoint;

#endif
