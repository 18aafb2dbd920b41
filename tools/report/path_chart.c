/* A picture of a route: its map and its height profile. */
#include "bindings/text/escape.h"
#include "tools/report/path_report.h"

#include <limits.h>

#define PIXEL(value) number_fixed(value, 1).text
#define WHOLE(value) number_fixed(value, 0).text

enum { WIDTH = 900, HEIGHT = 920, LEFT = 72, RIGHT = 868 };
enum { MAX_DOTS = 200, MAX_POINTS = 20, SAMPLES = 500 };

static const char STYLE[] = "<style>\n"
                            "text{font:12px system-ui,sans-serif;fill:#566170}\n"
                            ".title{font-size:20px;font-weight:600;fill:#18212c}\n"
                            ".label{font-size:13px;font-weight:600;fill:#18212c}\n"
                            ".halo{stroke:#f6f8fb;stroke-width:4;stroke-linejoin:round;"
                            "paint-order:stroke}\n"
                            ".time{fill:#1d62b8}\n"
                            ".panel{fill:#f6f8fb;stroke:#c5cdd8}\n"
                            ".grid{stroke:#e0e5ec}\n"
                            ".path,.window{fill:none;stroke-linejoin:round;stroke-linecap:round}\n"
                            ".path{stroke:#1d62b8;stroke-width:2}\n"
                            ".window{stroke:#fbc27a;stroke-width:18}\n"
                            ".node{fill:#1d62b8}\n"
                            ".mark{fill:#fff;stroke:#18212c;stroke-width:2}\n"
                            ".spot{fill:#f59e2e;stroke:#18212c;stroke-width:2}\n"
                            "</style>\n";

typedef struct {
  double x, y;
} pixel;

typedef struct {
  double low, high; /* in the game's units */
  double from, to;  /* in pixels */
} axis;

typedef struct {
  pixel at[MAX_POINTS];
  int count;
} pixel_list;

typedef struct {
  buffer *out;
  const path_report *path;
  bool is_map; /* else the profile: height against distance */
  axis across, up;
  pixel_list marks, labels; /* what a new label keeps clear of */
} panel;

static double project(const axis *scale, double value) {
  return scale->from +
         (value - scale->low) / (scale->high - scale->low) * (scale->to - scale->from);
}

static pixel place(const panel *view, dodo_point at, double distance) {
  return (pixel){project(&view->across, view->is_map ? at.x : distance),
                 project(&view->up, view->is_map ? at.y : at.z)};
}

static pixel place_at(const panel *view, double distance) {
  return place(view, dodo_route_point(view->path->route, distance), distance);
}

/* 1, 2 or 5 times a power of ten, that cuts the span into at most that many parts. */
static double round_step(double span, double parts) {
  double step = 1;
  for (int i = 0; step * parts < span; i++) step *= i % 3 == 1 ? 2.5 : 2;
  return step;
}

/* ---- Shapes ---- */

static void text(buffer *out, const char *class, const char *anchor, pixel at, const char *words) {
  buffer_printf(out, "<text class=\"%s\" text-anchor=\"%s\" x=\"%s\" y=\"%s\">", class, anchor,
                PIXEL(at.x), PIXEL(at.y));
  escape_text(out, FOR_XML, words);
  buffer_text(out, "</text>\n");
}

static void dot(buffer *out, const char *class, pixel at, int radius) {
  buffer_printf(out, "<circle class=\"%s\" cx=\"%s\" cy=\"%s\" r=\"%d\"/>\n", class, PIXEL(at.x),
                PIXEL(at.y), radius);
}

static void vertex(buffer *out, pixel at) {
  buffer_printf(out, " %s,%s", PIXEL(at.x), PIXEL(at.y));
}

static void shape(buffer *out, const char *class, const pixel *corners, size_t count) {
  buffer_printf(out, "<path class=\"%s\" d=\"M", class);
  for (size_t i = 0; i < count; i++) vertex(out, corners[i]);
  buffer_text(out, "z\"/>\n");
}

static bool is_near(pixel a, pixel b, double across, double up) {
  return fabs(a.x - b.x) < across && fabs(a.y - b.y) < up;
}

static int count_near(const pixel_list *list, pixel at, double across, double up) {
  int count = 0;
  for (int i = 0; i < list->count; i++) count += is_near(list->at[i], at, across, up);
  return count;
}

/* How much a label with its middle here would cover. */
static int clutter(const panel *view, pixel middle, double half_width) {
  if (middle.x - half_width < LEFT || middle.x + half_width > RIGHT) return 2 * SAMPLES;
  int covered = SAMPLES * (count_near(&view->labels, middle, half_width + 30, 13) +
                           count_near(&view->marks, middle, half_width + 4, 24));
  for (int i = 0; i < SAMPLES; i++)
    covered += is_near(place_at(view, view->path->route->length * i / SAMPLES), middle,
                       half_width + 3, 11);
  return covered;
}

/* A dot, with its label at the clearest of its four corners. */
static void draw_mark(panel *view, const char *class, pixel at, const char *words) {
  double half_width = 3.8 * (double)strlen(words);
  pixel best = at;
  for (int corner = 0, least = INT_MAX; corner < 4; corner++) {
    pixel middle = {at.x + (corner % 2 ? -1 : 1) * (half_width + 6),
                    at.y + (corner / 2 ? -16 : 16)};
    int covered = clutter(view, middle, half_width);
    if (covered >= least) continue;
    least = covered;
    best = middle;
  }
  view->labels.at[view->labels.count++] = best;
  dot(view->out, class, at, 5);
  text(view->out, "label halo", "middle", (pixel){best.x, best.y + 4}, words);
}

/* ---- Parts of a panel ---- */

static void draw_grid(const panel *view, const axis *scale, const char *name) {
  bool across = scale == &view->across;
  double step = round_step(scale->high - scale->low,
                           fabs(scale->to - scale->from) / (view->is_map || across ? 52 : 28));
  for (int64_t i = (int64_t)ceil(scale->low / step); (double)i * step <= scale->high; i++) {
    double value = (double)i * step, at = project(scale, value);
    pixel start = across ? (pixel){at, view->up.from} : (pixel){LEFT, at};
    pixel end = across ? (pixel){at, view->up.to} : (pixel){RIGHT, at};
    shape(view->out, "grid", (pixel[]){start, end}, 2);
    text(view->out, "tick", across ? "middle" : "end",
         across ? (pixel){at, start.y + 16} : (pixel){LEFT - 6, at + 4}, WHOLE(value));
  }
  text(view->out, "label", across ? "end" : "start",
       across ? (pixel){RIGHT, view->up.from + 34} : (pixel){LEFT, view->up.to - 8}, name);
}

/* The route between two distances. `node` carries on from one stretch to the next. */
static void draw_stretch(const panel *view, const char *class, double from, double to,
                         size_t *node) {
  const dodo_route *route = view->path->route;
  buffer_printf(view->out, "<path class=\"%s\" d=\"M", class);
  vertex(view->out, place_at(view, from));
  for (; *node < route->count && route->distances[*node] <= to; ++*node)
    if (route->distances[*node] > from)
      vertex(view->out, place(view, route->points[*node], route->distances[*node]));
  vertex(view->out, place_at(view, to));
  buffer_text(view->out, "\"/>\n");
}

static void draw_route(const panel *view) {
  const path_report *path = view->path;
  const dodo_route *route = path->route;
  size_t node = 0;
  for (size_t i = 0; i < path->window_count; i++)
    draw_stretch(view, "window", dodo_route_distance(route, path->windows[i].first),
                 dodo_route_distance(route, path->windows[i].last), &node);
  node = 0;
  draw_stretch(view, "path", 0, route->length, &node);
  for (size_t i = 0; route->count <= MAX_DOTS && i < route->count; i++)
    dot(view->out, "node", place(view, route->points[i], route->distances[i]), 2);
}

/* An arrowhead along the route, with the time at which an aircraft passes it. */
static void draw_time(panel *view, int seconds) {
  const dodo_route *route = view->path->route;
  double distance = dodo_route_distance(route, seconds * INT64_C(1000));
  pixel at = place_at(view, distance), next = place_at(view, distance + 1);
  if (count_near(&view->labels, at, 64, 36) || view->labels.count == MAX_POINTS) return;
  view->labels.at[view->labels.count++] = at;
  dodo_point way = point_times(point_unit((dodo_point){next.x - at.x, next.y - at.y, 0}), 5);
  pixel corners[] = {{at.x + 1.6 * way.x, at.y + 1.6 * way.y},
                     {at.x - way.x - way.y, at.y - way.y + way.x},
                     {at.x - way.x + way.y, at.y - way.y - way.x}};
  shape(view->out, "node", corners, COUNT(corners));
  double side = way.x < 0 ? -1 : 1; /* above the line */
  pixel label = {at.x + side * 5 * way.y, at.y - side * 3 * way.x + 4};
  text(view->out, "time halo", "middle", label, phrase_of("%d s", seconds).text);
}

static void draw_marks(panel *view) {
  const dodo_route *route = view->path->route;
  const dodo_fleet *fleet = route->fleet;
  int limit = fleet ? fleet->limit : 0;
  const struct {
    bool is_shown;
    const char *class, *words;
    pixel at;
  } marks[] = {{true, "mark", "start", place_at(view, 0)},
               {route->takeoffs, "mark", "take-off", place_at(view, route->takeoff)},
               {route->takeoffs, "mark", "landing", place_at(view, route->landing)},
               {limit, "mark", "landed", place_at(view, dodo_route_distance(route, limit))},
               {!limit && !(fleet && fleet->closed), "mark", "end", place_at(view, route->length)},
               {view->is_map && view->path->has_spot, "spot", "firing spot",
                place(view, view->path->spot, 0)}};
  for (size_t i = 0; i < COUNT(marks); i++)
    if (marks[i].is_shown) view->marks.at[view->marks.count++] = marks[i].at;
  for (size_t i = 0; i < COUNT(marks); i++)
    if (marks[i].is_shown) draw_mark(view, marks[i].class, marks[i].at, marks[i].words);
  int seconds = fleet ? fleet->period / 1000 : 0, step = (int)round_step(seconds, 14);
  for (int time = step; time < seconds - step / 2; time += step) draw_time(view, time);
}

static void draw_panel(panel view) {
  double bottom = view.up.from, top = view.up.to;
  shape(view.out, "panel", (pixel[]){{LEFT, top}, {RIGHT, top}, {RIGHT, bottom}, {LEFT, bottom}},
        4);
  draw_grid(&view, &view.across, view.is_map ? "X" : "distance along the path");
  draw_grid(&view, &view.up, view.is_map ? "Y" : "height (Z)");
  draw_route(&view);
  draw_marks(&view);
}

/* ---- The page ---- */

static axis centred(double low, double high, double units_per_pixel, double from, double to) {
  double middle = (low + high) / 2, half = units_per_pixel * fabs(to - from) / 2;
  return (axis){middle - half, middle + half, from, to};
}

static void draw_map(buffer *out, const path_report *path) {
  const double top = 96, bottom = 636, margin = 80;
  dodo_point low = point_least(path->low, path->has_spot ? path->spot : path->low);
  dodo_point high = point_most(path->high, path->has_spot ? path->spot : path->high);
  double scale =
      fmax((high.x - low.x) / (RIGHT - LEFT - margin), (high.y - low.y) / (bottom - top - margin));
  draw_panel((panel){out, path, true, centred(low.x, high.x, scale, LEFT, RIGHT),
                     centred(low.y, high.y, scale, bottom, top)});
}

static void draw_profile(buffer *out, const path_report *path) {
  const double top = 696, bottom = 872, margin = 56;
  double length = path->route->length;
  double scale = fmax(path->high.z - path->low.z, 10) / (bottom - top - margin);
  draw_panel((panel){out, path, false,
                     centred(0, length, length / (RIGHT - LEFT - 24), LEFT, RIGHT),
                     centred(path->low.z, path->high.z, scale, bottom, top)});
}

static void draw_heading(buffer *out, const path_report *path) {
  const dodo_route *route = path->route;
  bool fits = strlen(path->file) <= 64;
  text(out, "title", "start", (pixel){LEFT, 38}, fits ? path->file : file_base_name(path->file));
  const dodo_fleet *fleet = route->fleet;
  phrase facts = phrase_of("%zu nodes, %s units", route->count, WHOLE(route->length));
  if (fleet)
    facts = phrase_of("%s; the %s takes %s s", facts.text, fleet->title,
                      PIXEL((fleet->limit ? fleet->limit : fleet->period) / 1e3));
  text(out, "facts", "start", (pixel){LEFT, 60}, facts.text);
  if (!path->has_spot) return;
  if (path->window_count) shape(out, "window", (pixel[]){{RIGHT - 30, 80}, {RIGHT - 5, 80}}, 2);
  text(out, "key", "end", (pixel){path->window_count ? RIGHT - 44 : RIGHT, 84},
       path->window_count ? "when to fire" : "the spot has no firing window");
}

void path_chart(buffer *out, const path_report *path) {
  buffer_printf(out,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"%d\" "
                "height=\"%d\" viewBox=\"0 0 %d %d\">\n<title>Map and height profile of ",
                WIDTH, HEIGHT, WIDTH, HEIGHT);
  escape_text(out, FOR_XML, path->file);
  buffer_printf(out, "</title>\n%s<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n", STYLE);
  draw_heading(out, path);
  draw_map(out, path);
  draw_profile(out, path);
  buffer_text(out, "</svg>\n");
}
