/* What `dodo path` says of a route, as text and as a picture. */
#ifndef DODO_REPORT_PATH_REPORT_H
#define DODO_REPORT_PATH_REPORT_H

#include "runtime/base/base.h"

typedef struct {
  const char *file;
  const dodo_route *route;
  dodo_point low, high; /* the corners of the box round its nodes */
  bool has_spot;
  dodo_point spot; /* where the windows are for */
  dodo_window *windows;
  size_t window_count;
} path_report;

void path_print(const path_report *path, const dodo_path *file); /* to stdout */
void path_chart(buffer *out, const path_report *path);           /* as SVG */

#endif
