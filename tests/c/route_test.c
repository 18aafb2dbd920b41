#include "runtime/base/buffer.h"
#include "tests/c/sky_fixture.h"

/* A lap of 6000 units: along the X axis to 2900, across, and back. */
#define LAP(takeoff, landing) \
  "8\n0 0 5\n100 0 5\n" #takeoff " 0 50\n2900 0 50\n2900 100 50\n" #landing " 100 5\n100 100 5\n" \
  "0 100 5\n"
#define VC_LAP(takeoff, landing) DODO_VC, 1, LAP(takeoff, landing)

static const struct {
  dodo_edition game;
  int number;
  const char *text, *findings;
} shapes[] = {
    {DODO_GTA3, 2, "1\n0 0 50\n", "2 error path-too-short;"},
    {DODO_GTA3, 3, "2\n0 0 0\n29.9 0 900\n", "2 error path-too-short;"},
    {DODO_AUTO, 0, "2\n0 0 0\n29.9 0 0\n", "2 error path-too-short;"},
    {DODO_AUTO, 0, "2\n0 0 0\n30 0 0\n", ""},
    {DODO_GTA3, 2, "2\n0 0 0\n15 0 0\n", ""},
    {DODO_GTA3, 1, "2\n0 0 0\n29 0 0\n", "2 error path-too-short;"},
    {DODO_GTA3, 2, "3\n0 0 0\n0 0 9\n90 0 0\n", "3 error first-nodes-coincide;"},
    {DODO_GTA3, 2, "2\n0 0 0\n1e20 0 0\n", "3 error huge-coordinate;"},
    {DODO_GTA3, 3, "2\n0 0 0\n436 0 0\n", "3 warning jump-before-landing;"},
    {DODO_GTA3, 3, "2\n0 0 0\n437 0 0\n", ""},
    {DODO_GTA3, 4, "2\n0 0 0\n1747 0 0\n", "3 warning jump-before-landing;"},
    {DODO_GTA3, 4, "2\n0 0 0\n1748 0 0\n", ""},
    {DODO_VC, 3, "2\n0 0 0\n99 0 0\n", ""},
    {DODO_VC, 4, "2\n0 0 0\n1748 0 0\n", "0 warning unused-path;"},
    {DODO_GTA3, 1, "2\n0 0 50\n490 0 50\n", "2 error empty-timetable;"},
    {DODO_GTA3, 1, "2\n0 0 50\n492 0 50\n", "2 warning no-ground-node;"},
    {DODO_VC, 1, "2\n0 0 14\n408 0 14\n", "2 error empty-timetable;"},
    {DODO_VC, 1, "2\n0 0 14\n410 0 14\n", "2 warning no-ground-node;"},
    {DODO_GTA3, 1, "2\n-2040 2000 10\n2000 -2040 10\n", "2 warning no-airborne-node;"},
    {DODO_GTA3, 1, "2\n0 2001 10\n-2041 0 10\n",
     "2 error outside-map;3 error outside-map;2 warning no-airborne-node;"},
    {VC_LAP(500, 400), ""},
    {VC_LAP(499, 400), "4 warning early-takeoff;"},
    {VC_LAP(500, 399), "7 warning late-landing;"},
    {DODO_VC, 1, "4\n0 0 50\n900 0 5\n5000 0 5\n5100 0 50\n", "3 warning landing-before-takeoff;"},
    {DODO_VC, 1, "5\n0 0 5\n600 0 50\n700 0 5\n800 0 50\n2000 0 5\n",
     "5 warning several-takeoffs;"},
};

static flight_path read_path(const char *text, dodo_edition game) {
  flight_path path;
  diagnostics found = {0};
  ASSERT_OK(
      path_read(&(dodo_file){"p.dat", text, strlen(text)}, &(reading){game, &found}, &path, &error),
      error);
  ck_assert_uint_eq(found.count, 0);
  return path;
}

static void check_findings(const char *text, dodo_edition game, int number, const char *wanted) {
  flight_path path = read_path(text, game);
  diagnostics found = {0};
  if (number) path.file = data_names[number - 1];
  route_check(&path, game, &(dodo_options){.ground = 10}, &found);
  buffer list = {0};
  for (const dodo_diagnostic *it = found.items; it && it < found.items + found.count; it++)
    buffer_printf(&list, "%d %s %s;", it->line, it->is_error ? "error" : "warning", it->rule);
  ck_assert_msg(!strcmp(buffer_string(&list), wanted), "%sgave %s", text, buffer_string(&list));
  buffer_free(&list);
  diagnostics_free(&found);
  path_free(&path);
}

START_TEST(each_bad_shape_is_found_at_its_threshold) {
  for (size_t i = 0; i < COUNT(shapes); i++)
    check_findings(shapes[i].text, shapes[i].game, shapes[i].number, shapes[i].findings);
}

START_TEST(the_sample_paths_are_clean) {
  int paths = 0;
  for (const dodo_file *file = sample_files; file->name; file++) {
    if (!path_number(file->name)) continue;
    char *text = copy_bytes(file->bytes, file->size);
    check_findings(text, file->name[0] == 'v' ? DODO_VC : DODO_GTA3, path_number(file->name), "");
    free(text);
    paths++;
  }
  ck_assert_int_eq(paths, 7);
}

START_TEST(segments_of_no_length_are_passed_over) {
  flight_path path = read_path("7\n0 0 1\n0 0 2\n40 0 2\n40 0 9\n40 60 3\n40 60 7\n40 60 8\n", 0);
  flight_route route;
  ASSERT_OK(route_measure(&path, NULL, NULL, &route, &error), error);
  ck_assert(route.length == 100);
  ck_assert(same_point(dodo_route_point(&route, 0), P(0, 0, 2)));
  ck_assert(same_point(dodo_route_point(&route, 70), P(40, 30, 6)));
  ck_assert(same_point(dodo_route_point(&route, 100), P(40, 60, 3)));
  route_free(&route);
  path_free(&path);
}

static bool hill(void *asked, double x, double y, double *z, dodo_error *problem) {
  ++*(int *)asked;
  *z = y ? NAN : x;
  return x >= 0 || FAIL(problem, DODO_MISUSE, "no ground here");
}

START_TEST(the_ground_is_asked_once_for_each_node_and_ends_at_1000) {
  int asked = 0;
  dodo_options options = {.ground_at = hill, .user = &asked};
  const flight_fleet *fleet = fleet_of_file(DODO_GTA3, 1);
  flight_path path = read_path("4\n20 0 20\n30 0 30.01\n1000 0 0\n1001 0 0\n", DODO_GTA3);
  flight_route route;
  ASSERT_OK(route_measure(&path, fleet, &options, &route, &error), error);
  ck_assert_int_eq(asked, 4);
  ck_assert_uint_eq(route.ground_nodes, 2);
  ck_assert(route.points[2].z == 1000 && route.points[3].z == 0);
  ck_assert(route.takeoff == 981 && route.landing == 980);
  route_free(&route);
  path.nodes.items[1].y = 1;
  ASSERT_FAILS(route_measure(&path, fleet, &options, &route, &error), DODO_MISUSE, "not a number");
  path.nodes.items[3].x = -1;
  ASSERT_FAILS(route_measure(&path, fleet, &options, &route, &error), DODO_MISUSE, "no ground");
  path_free(&path);
}

SUITE(each_bad_shape_is_found_at_its_threshold, the_sample_paths_are_clean,
      segments_of_no_length_are_passed_over,
      the_ground_is_asked_once_for_each_node_and_ends_at_1000)
