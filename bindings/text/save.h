/* Files that dodo keeps in a user's project. */
#ifndef DODO_REPORT_SAVE_H
#define DODO_REPORT_SAVE_H

#include "runtime/base/error.h"

/* As file_write, but first makes the folders on the way. */
bool save_file(const char *path, const void *bytes, size_t size, dodo_error *error);

#endif
