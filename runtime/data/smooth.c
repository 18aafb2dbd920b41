/* The curve is a cubic from each waypoint to the next, with the distance on the map as its
 * parameter. X and Y follow the parabola through each three waypoints. Z never overshoots, so that
 * a runway stays level and a dive stays above the sea. */
#include "runtime/data/route.h"

/* Nodes are at most this far apart, and each leg has enough of them to round a tight turn. A path
 * that would then be too large for the game gets fewer. */
enum { NODE_SPACING = 20, NODES_IN_A_LEG = 12 };

typedef struct {
  const dodo_point *points;
  size_t count, legs;
  bool closed;
  dodo_point low, high; /* the curve is kept inside this box */
} curve;

static dodo_point waypoint(const curve *line, size_t index) {
  return line->points[index % line->count];
}

static double leg_length(const curve *line, size_t leg) {
  return point_map_distance(waypoint(line, leg), waypoint(line, leg + 1));
}

static dodo_point leg_slope(const curve *line, size_t leg) {
  dodo_point way = point_minus(waypoint(line, leg + 1), waypoint(line, leg));
  return point_times(way, 1 / leg_length(line, leg));
}

static dodo_point tangent(const curve *line, size_t index) {
  if (!line->closed && index == 0) return leg_slope(line, 0);
  if (!line->closed && index == line->legs) return leg_slope(line, index - 1);
  size_t last = index + line->count - 1;
  dodo_point in = leg_slope(line, last), out = leg_slope(line, index);
  double before = leg_length(line, last), after = leg_length(line, index);
  dodo_point result = point_along(in, point_minus(out, in), before / (before + after));
  result.z = in.z * out.z > 0 ? 2 * in.z * out.z / (in.z + out.z) : 0;
  return result;
}

/* `t` runs from 0 to 1 along the leg. */
static dodo_point point_on(const curve *line, size_t leg, double t) {
  dodo_point from = waypoint(line, leg), way = point_minus(waypoint(line, leg + 1), from);
  double bend = leg_length(line, leg) * t * (1 - t);
  dodo_point at = point_along(from, way, t * t * (3 - 2 * t));
  at = point_along(at, tangent(line, leg), bend * (1 - t));
  at = point_along(at, tangent(line, leg + 1), -bend * t);
  return point_most(line->low, point_least(at, line->high));
}

/* The nodes of a leg. It is 1 for a leg so short that more would coincide when they are written. */
static size_t steps_of(const curve *line, size_t leg, double density) {
  double length = leg_length(line, leg);
  double wanted = fmin(fmax(length / NODE_SPACING, NODES_IN_A_LEG), length);
  return (size_t)fmax(ceil(fmin(wanted * density, GAME_FILE_SIZE)), 1);
}

static void add_node(buffer *out, dodo_point at) {
  buffer_printf(out, "%s %s %s\n", number_fixed(at.x, 3).text, number_fixed(at.y, 3).text,
                number_fixed(at.z, 3).text);
}

/* Gives up as soon as the text is too large. */
static void write_nodes(const curve *line, double density, buffer *out, size_t *nodes) {
  size_t count = 0;
  for (size_t leg = 0; leg < line->legs; leg++) {
    nodes[leg] = count;
    count += steps_of(line, leg, density);
  }
  nodes[line->legs] = count;
  count += !line->closed;
  buffer_clear(out);
  buffer_printf(out, "%zu\n", count);
  for (size_t leg = 0; leg < line->legs && out->size < GAME_FILE_SIZE; leg++)
    for (size_t i = 0, steps = steps_of(line, leg, density); i < steps; i++)
      add_node(out, point_on(line, leg, (double)i / (double)steps));
  if (!line->closed) add_node(out, waypoint(line, line->legs));
}

static bool check_waypoints(const curve *line, const flight_path *path, dodo_error *error) {
  const int *lines = path->lines.items;
  if (line->count < (line->closed ? 3U : 2U))
    return FAIL_AT(error, path->file, 0, DODO_BAD_DATA,
                   "%s waypoints, each a line of X Y Z, but the file has %zu",
                   line->closed ? "a loop needs 3" : "a path needs 2", line->count);
  for (size_t i = 0; i < line->count; i++)
    if (!point_is_valid(waypoint(line, i)))
      return FAIL_AT(error, path->file, lines[i], DODO_BAD_DATA,
                     "the waypoint is far beyond any map; look for a lost decimal point");
  for (size_t leg = 0; leg < line->legs; leg++)
    if (leg_length(line, leg) < 0.01)
      return FAIL_AT(error, path->file, lines[(leg + 1) % line->count], DODO_BAD_DATA,
                     "the waypoint has the X and Y of the one on line %d, and an aircraft cannot "
                     "stand still or climb straight up; move or remove one of them",
                     lines[leg]);
  return true;
}

/* The curve swings wide of its waypoints, but must not leave the map if they are on it. */
static void set_bounds(curve *line, const flight_fleet *fleet) {
  bool has_grid = fleet && fleet->runway > 0 && fleet->game == DODO_GTA3;
  double low = has_grid ? MAP_GRID_LOW : -MAX_COORDINATE;
  double high = has_grid ? MAP_GRID_HIGH : MAX_COORDINATE;
  line->low = (dodo_point){low, low, -MAX_COORDINATE};
  line->high = (dodo_point){high, high, MAX_COORDINATE};
  for (size_t i = 0; i < line->count; i++) {
    line->low = point_least(line->low, waypoint(line, i));
    line->high = point_most(line->high, waypoint(line, i));
  }
}

bool path_smooth(const flight_path *waypoints, const flight_fleet *fleet, buffer *out,
                 size_t *nodes, dodo_error *error) {
  curve line = {waypoints->nodes.items, waypoints->nodes.count, .closed = fleet && fleet->closed};
  /* A loop may be written with its start again at the end. */
  if (line.closed && line.count > 1 &&
      point_distance(waypoint(&line, 0), waypoint(&line, line.count - 1)) == 0)
    line.count--;
  line.legs = line.closed ? line.count : line.count - 1;
  if (!check_waypoints(&line, waypoints, error)) return false;
  set_bounds(&line, fleet);
  double density = 1;
  for (int attempt = 0; attempt < 100 && line.count < GAME_FILE_SIZE; attempt++) {
    write_nodes(&line, density, out, nodes);
    if (out->failed || out->size < GAME_FILE_SIZE) return buffer_ok(out, error);
    density *= 0.8;
  }
  return FAIL_AT(error, waypoints->file, 0, DODO_BAD_DATA,
                 "%zu waypoints do not fit in the %d bytes that the game can hold; use fewer",
                 line.count, GAME_FILE_SIZE);
}
