/* The input of a command that writes another file from it. */
#ifndef DODO_CLI_INPUT_H
#define DODO_CLI_INPUT_H

#include "runtime/base/buffer.h"

/* As file_read, but refuses if `output`, which may be NULL, is the same file by any name. */
bool input_read(const char *path, const char *output, buffer *bytes, dodo_error *error);

#endif
