/* This header has moved. */
#include "runtime/base/diagnostics.h"
