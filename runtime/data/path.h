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

/* Reads what the author meant, and reports where the game would read something else. It goes on
 * after a fault, so that all are listed. */
bool path_read(const dodo_file *file, const reading *how, flight_path *path, dodo_error *error);
/* Reads a list of nodes that is not meant for the game, and so needs no count. */
bool path_read_waypoints(const dodo_file *file, flight_path *path, dodo_error *error);
void path_free(flight_path *path);

/* columns.c: if a heading names X, Y and Z among other columns, `out` gets the file with only those
 * three, and with its lines numbered as before. Otherwise `out` stays empty. */
bool columns_pick_axes(const dodo_file *file, buffer *out, dodo_error *error);

#endif
