/* The least that a program can ask of dodo: to fly a Dodo. It prints the exact bits of the flight.
 */
#include "dodo.h"

#include <stdio.h>

int main(void) {
  dodo_error error;
  dodo_pose plane;
  dodo_game *game = dodo_new(NULL, NULL, &error);
  bool ok = game && dodo_start_flight(game, DODO_DRUG_RUN, &error);
  for (int i = 0; ok && i < 100; i++) {
    ok = dodo_step(game, 37, &error) && dodo_aircraft(game, DODO_DRUG_RUN, 1, &plane, &error);
    if (ok) printf("%a %a %a\n", plane.position.x, plane.position.y, plane.forward.z);
  }
  if (!ok) puts(error.message);
  dodo_close(game);
  return !ok;
}
