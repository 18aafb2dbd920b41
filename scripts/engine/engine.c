/* A small engine with GTA III's two mission Dodos, tested against dodo's vectors.
 *
 * It uses dodo only to run the tests: the flying follows the rules in docs/reference/flight.md. To
 * test your own engine, keep main and point the functions at it. */
#include <dodo_engine.h>

#include <math.h>
#include <stdio.h>

#ifndef COUNTDOWN
#define COUNTDOWN 62 /* frames for which a Dodo flies on after a hit */
#endif

enum { MAX_NODES = 1000, MAX_ROCKETS = 32, ROCKET_MS = 1400, HIT_RADIUS = 25 };

typedef struct {
  int period, limit; /* the ms for the whole path, and those after which it counts as landed */
  int count;
  dodo_point nodes[MAX_NODES];
  double distances[MAX_NODES];
  dodo_flight_state state;
  int64_t start, doom, landing; /* frames; the last two are 0 until it is hit, or lands */
  dodo_point position, forward;
} flight;

typedef struct {
  dodo_point at, velocity;
  int64_t end; /* the frame in which it goes; 0 if the slot is free */
} rocket;

typedef struct {
  int frame_ms;
  int64_t frame;
  flight flights[2]; /* the drug run and the drop-off */
  rocket rockets[MAX_ROCKETS];
  dodo_error *error;
} world;

/* ---- The engine ---- */

static dodo_point along(dodo_point from, dodo_point step, double times) {
  return (dodo_point){from.x + step.x * times, from.y + step.y * times, from.z + step.z * times};
}

static double length_of(dodo_point p) {
  return sqrt(p.x * p.x + p.y * p.y + p.z * p.z);
}

static bool read_path(flight *plane, const char *folder, int number) {
  char path[1024];
  snprintf(path, sizeof path, "%s/paths/flight%d.dat", folder, number);
  FILE *file = fopen(path, "r");
  if (!file) return false;
  bool ok = fscanf(file, "%d%*[^\n]", &plane->count) == 1 && plane->count > 1 &&
            plane->count <= MAX_NODES;
  for (int i = 0; ok && i < plane->count; i++) {
    dodo_point *node = &plane->nodes[i];
    ok = fscanf(file, "%lf %lf %lf%*[^\n]", &node->x, &node->y, &node->z) == 3;
    if (i)
      plane->distances[i] =
          plane->distances[i - 1] + hypot(node->x - node[-1].x, node->y - node[-1].y);
  }
  fclose(file);
  return ok;
}

static dodo_point point_at(const flight *plane, double distance) {
  int i = 0;
  while (i + 2 < plane->count && plane->distances[i + 1] <= distance) i++;
  double share = (distance - plane->distances[i]) / (plane->distances[i + 1] - plane->distances[i]);
  return along(plane->nodes[i], along(plane->nodes[i + 1], plane->nodes[i], -1), share);
}

/* A Dodo hangs between two points, 10 units behind and ahead, which wrap round the path's ends. */
static void place(flight *plane, int64_t ms) {
  double length = plane->distances[plane->count - 1];
  double behind = length * (double)ms / plane->period - 10;
  if (behind < 0) behind += length;
  double ahead = behind + 20 > length ? behind + 20 - length : behind + 20;
  dodo_point rear = point_at(plane, behind), body = along(point_at(plane, ahead), rear, -1);
  plane->position = along(rear, body, 0.5);
  plane->position.z += 1;
  plane->forward = along((dodo_point){0}, body, 1 / length_of(body));
}

static void fly_rocket(world *sky, rocket *shot) {
  flight *target = NULL;
  for (flight *plane = sky->flights; plane < sky->flights + 2; plane++) {
    bool near = length_of(along(plane->position, shot->at, -1)) < HIT_RADIUS;
    /* One that has landed stays for another frame, and still uses up a rocket. */
    bool there =
        plane->state == DODO_FLYING || (plane->landing && sky->frame <= plane->landing + 1);
    if (!there || plane->doom || !near) continue;
    if (!target || plane->start >= target->start) target = plane; /* the newest */
  }
  if (sky->frame >= shot->end || target) {
    if (sky->frame < shot->end) target->doom = sky->frame + COUNTDOWN;
    shot->end = 0;
    return;
  }
  double step = sky->frame_ms / 20.0;
  shot->velocity = along((dodo_point){0}, shot->velocity, pow(0.99999, step));
  shot->at = along(shot->at, shot->velocity, step);
}

static void update(world *sky) {
  for (rocket *shot = sky->rockets; shot < sky->rockets + MAX_ROCKETS; shot++)
    if (shot->end) fly_rocket(sky, shot);
  for (flight *plane = sky->flights; plane < sky->flights + 2; plane++) {
    if (plane->state != DODO_FLYING) continue;
    int64_t ms = (sky->frame - plane->start) * sky->frame_ms;
    place(plane, ms);
    if (ms >= plane->limit) plane->landing = sky->frame;
    if (plane->landing) plane->state = DODO_LANDED;
    if (sky->frame == plane->doom) plane->state = DODO_SHOT_DOWN;
  }
  sky->frame++;
}

/* ---- What dodo calls ---- */

static void open_world(void *user, const dodo_options *options, dodo_error *error) {
  world *sky = user;
  *sky = (world){options->frame_ms, 1, {{131072, 128072}, {524288, 521288}}, .error = error};
  if (options->game != DODO_GTA3 || options->has_camera)
    *error = (dodo_error){DODO_ABSENT, "this engine has no Vice City and no camera"};
  else if (!read_path(&sky->flights[0], options->data[0], 3) ||
           !read_path(&sky->flights[1], options->data[0], 4))
    *error = (dodo_error){DODO_NO_FILE, "cannot read flight3.dat and flight4.dat"};
}

static void step(void *user, int64_t frames) {
  while (frames-- > 0) update(user);
}

static bool run_opcode(void *user, unsigned id, dodo_point *position) {
  world *sky = user;
  flight *plane = &sky->flights[id == 0x0358 || id == 0x0359 || id == 0x035A];
  switch (id) {
  case 0x033A:
  case 0x0358:
    plane->state = DODO_FLYING;
    plane->start = sky->frame;
    plane->doom = plane->landing = 0;
    plane->position = (dodo_point){0, 0, 0};
    plane->forward = (dodo_point){0, 1, 0};
    return true;
  case 0x033B: return plane->state == DODO_LANDED;
  case 0x033C:
  case 0x0359: return plane->state == DODO_SHOT_DOWN;
  default: *position = plane->position; return plane->state == DODO_FLYING;
  }
}

static void fire_rocket(void *user, dodo_point from, dodo_point direction) {
  world *sky = user;
  rocket *shot = sky->rockets;
  while (shot < sky->rockets + MAX_ROCKETS && shot->end) shot++;
  if (shot == sky->rockets + MAX_ROCKETS) return;
  *shot = (rocket){from, along((dodo_point){0}, direction, 1.25),
                   sky->frame + ROCKET_MS / sky->frame_ms + 1};
}

static int count_rockets(void *user) {
  const world *sky = user;
  int count = 0;
  for (int i = 0; i < MAX_ROCKETS; i++) count += sky->rockets[i].end != 0;
  return count;
}

static bool find_aircraft(void *user, dodo_kind kind, int index, dodo_pose *pose) {
  world *sky = user;
  if (kind != DODO_DRUG_RUN && kind != DODO_DROP_OFF)
    *sky->error = (dodo_error){DODO_ABSENT, "this engine has only the mission Dodos"};
  const flight *plane = &sky->flights[kind == DODO_DROP_OFF];
  pose->position = plane->position;
  pose->forward = plane->forward;
  return plane->state == DODO_FLYING && index == 1;
}

static void report(void *user, const char *path, const dodo_error *outcome) {
  (void)user, (void)path;
  if (outcome->status != DODO_OK) puts(outcome->message);
}

int main(int argc, char **argv) {
  static world sky;
  dodo_engine engine = {.user = &sky,
                        .open = open_world,
                        .step = step,
                        .run_opcode = run_opcode,
                        .fire_rocket = fire_rocket,
                        .count_rockets = count_rockets,
                        .find_aircraft = find_aircraft,
                        .report = report};
  dodo_score total = {0}, score;
  for (int i = 1; i < argc; i++) {
    dodo_error error;
    if (!dodo_run_vectors(&engine, argv[i], &score, &error) && error.status == DODO_NO_FILE) {
      puts(error.message);
      return 2;
    }
    total = (dodo_score){total.passed + score.passed, total.failed + score.failed,
                         total.skipped + score.skipped};
  }
  printf("%d passed, %d failed, %d skipped\n", total.passed, total.failed, total.skipped);
  return total.failed || !total.passed;
}
