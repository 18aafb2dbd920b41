/* What every part of dodo builds on: errors, buffers, names, numbers, files and the C library.
 * Each part's own header includes this one. */
#ifndef DODO_BASE_H
#define DODO_BASE_H

#include "runtime/base/buffer.h"
#include "runtime/base/diagnostics.h"
#include "runtime/base/edition.h"
#include "runtime/base/error.h"
#include "runtime/base/file.h"
#include "runtime/base/hash.h"
#include "runtime/base/names.h"
#include "runtime/base/number.h"
#include "runtime/base/platform.h"
#include "runtime/base/point.h"
#include "runtime/base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#endif
