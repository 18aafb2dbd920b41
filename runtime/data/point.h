/* This header has moved. */
#include "runtime/base/point.h"
