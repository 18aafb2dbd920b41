/* Waypoints from a spreadsheet that has more columns than X, Y and Z, such as a running number. */
#ifndef DODO_DATA_COLUMNS_H
#define DODO_DATA_COLUMNS_H

#include "runtime/data/reader.h"

/* If a heading names X, Y and Z among other columns, `out` gets the file with only those three, and
 * with its lines numbered as before. Otherwise `out` stays empty. */
bool columns_pick_axes(const dodo_file *file, buffer *out, dodo_error *error);

#endif
