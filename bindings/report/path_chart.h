/* A picture of a route: its map and its height profile. */
#ifndef DODO_REPORT_PATH_CHART_H
#define DODO_REPORT_PATH_CHART_H

#include "runtime/base/buffer.h"
#include "runtime/dodo_tools.h"

typedef struct {
  const char *file;
  const dodo_route *route;
  dodo_point low, high; /* the corners of the box round its nodes */
  bool has_spot;
  dodo_point spot; /* where the windows are for */
  dodo_window *windows;
  size_t window_count;
} path_report;

void path_chart(buffer *out, const path_report *path);

#endif
