/* The nodes of a flight*.dat file. */
#ifndef DODO_DATA_PATH_H
#define DODO_DATA_PATH_H

#include "runtime/data/reader.h"
#include "runtime/data/search.h"

enum { MAX_PATH_NODES = 1000000 };

typedef struct {
  dodo_point at;
  int line;
} path_node;

typedef struct {
  char *file;
  path_node *nodes;
  size_t count;
} flight_path;

/* Reads what the author meant, and adds to `found` where the game would read something else.
 * `edition` may be DODO_AUTO. */
bool path_read(const dodo_file *file, dodo_edition edition, flight_path *path, diagnostics *found,
               dodo_error *error);
/* The same, for checking and mending. It goes on after a fault, so that all are listed. */
bool path_scan(const dodo_file *file, const reading *how, flight_path *path, dodo_error *error);
/* Reads a list of nodes that is not meant for the game, and so needs no count. */
bool path_read_waypoints(const dodo_file *file, flight_path *path, dodo_error *error);
void path_free(flight_path *path);

#endif
