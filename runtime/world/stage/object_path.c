/* Vice City's objects that move along the path of a spathN.dat, such as a yacht and its parts. */
#include "runtime/world/stage/internal.h"

static double length_of(const flight_path *path) {
  double length = 0;
  for (size_t i = 1; i < path->count; i++)
    length += point_map_distance(path->nodes[i - 1].at, path->nodes[i].at);
  return length;
}

/* A distance beyond either end gives that end. */
static dodo_point point_on(const flight_path *path, double distance) {
  const path_node *node = path->nodes;
  for (; distance > 0 && node + 1 < path->nodes + path->count; node++) {
    double length = point_map_distance(node[0].at, node[1].at);
    if (distance < length)
      return point_along(node[0].at, point_minus(node[1].at, node[0].at), distance / length);
    distance -= length;
  }
  return node->at;
}

static void move_objects(game_stage *stage, object_path *it, const flight_path *path) {
  double before = it->distance;
  it->distance = fmin(fmax(before + step_length(stage, it->speed), 0), length_of(path));
  if (it->distance != before) stage_wake(stage);
  dodo_point rear = point_on(path, it->distance - it->object_length / 2);
  dodo_point way = point_minus(point_on(path, it->distance + it->object_length / 2), rear);
  dodo_point middle = point_along(rear, way, 0.5);
  for (int i = 0; i < it->object_count; i++) {
    entity *object = stage_find(stage, ENTITY_OBJECT, it->objects[i]);
    if (!object) continue;
    object->heading = heading_towards(way.x, way.y);
    if (point_distance(object->at, middle) > 0) stage_place(stage, object, middle, false);
  }
}

/* The opcode that made a path has read its file already. */
void object_paths_update(game_stage *stage) {
  for (object_path *it = stage->object_paths; it < stage->object_paths + MAX_OBJECT_PATHS; it++) {
    if (!it->object_count || it->file < 0) continue;
    dodo_error unused;
    const flight_path *path = data_object_path(stage->data, it->file, &unused);
    if (path) move_objects(stage, it, path);
  }
}
