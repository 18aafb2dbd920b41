/* The sample engine with one mistake, to show a failure: a Dodo that is hit falls a frame early. */
#define COUNTDOWN 61
#include "engine.c"
