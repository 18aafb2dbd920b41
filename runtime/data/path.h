/* The nodes of a flight*.dat file. */
#ifndef DODO_DATA_PATH_H
#define DODO_DATA_PATH_H

#include "runtime/data/reader.h"
#include "runtime/data/search.h"

enum { MAX_PATH_NODES = 1000000 };

/* All zero is empty. Call path_free even if the file was refused. */
typedef struct {
  const char *file; /* the name of the dodo_file that it was read from, not a copy */
  LIST(dodo_point) nodes;
  LIST(int) lines; /* of each node */
} flight_path;

/* Reads what the author meant, and reports where the game would read something else. It goes on
 * after a fault, so that all are listed. */
bool path_read(const dodo_file *file, const reading *how, flight_path *path, dodo_error *error);
/* Reads a list of nodes that is not meant for the game, and so needs no count. */
bool path_read_waypoints(const dodo_file *file, flight_path *path, dodo_error *error);
void path_free(flight_path *path);

/* ---- columns.c ---- */

/* Whether the line is a row of `columns` numbers, parted by `mark`, in which the first cell is
 * empty or holds a spreadsheet's error. `first` gets that cell. A row that is commented out is not
 * one, as it has all its numbers. */
bool columns_lack_first(word line, char mark, size_t columns, word *first);
/* If a heading names X, Y and Z among other columns, `out` gets the file with only those
 * three, and with its lines numbered as before. Otherwise `out` stays empty. */
bool columns_pick_axes(const dodo_file *file, buffer *out, dodo_error *error);

#endif
