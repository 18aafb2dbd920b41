/* Loads a mission from memory, supplies one of its opcodes, and plays it to two endings. */
#include <dodo.h>
#include <dodo_tools.h>
#include <stdio.h>

static const char mission[] = "START_DRUG_RUN\n"
                              ":watch\n"
                              "WAIT 250\n"
                              "HAS_DRUG_PLANE_BEEN_SHOT_DOWN\n"
                              "GOTO_IF_FALSE @watch\n"
                              "ADD_SCORE 0 45000\n";

static bool add_score(void *money, dodo_opcode_call *call, dodo_error *error) {
  (void)error;
  *(int *)money += call->values[1].i;
  return true;
}

static bool announce(void *user, const dodo_event *event, dodo_error *error) {
  (void)user, (void)error;
  printf("shot down at %d ms\n", (int)event->time);
  return true;
}

static bool shoot(dodo_game *game, dodo_error *error) {
  dodo_pose plane;
  return dodo_aircraft(game, DODO_DRUG_RUN, 1, &plane, error) &&
         dodo_fire_rocket(game, plane.position, plane.forward, error);
}

static bool list_weapons(dodo_error *error) {
  dodo_weapons *weapons = dodo_read_weapons(NULL, NULL, NULL, error);
  if (!weapons) return false;
  const dodo_row *row;
  dodo_field name;
  printf("weapons:");
  for (size_t i = 0; (row = dodo_row_at(weapons, i)); i++)
    if (dodo_row_field(row, "name", &name)) printf(" %s", name.text);
  printf("\n");
  dodo_free_weapons(weapons);
  return true;
}

int main(void) {
  enum { ADD_SCORE = 0x0109 };
  int money = 0;
  dodo_error error;
  dodo_file file = {"watch.sasm", mission, sizeof mission - 1};
  dodo_snapshot *saved = NULL;
  dodo_game *game = dodo_new(dodo_opcodes(), NULL, &error);
  bool ok = game && dodo_load_bytes(game, &file, -1, 0, &error) &&
            dodo_define(game, ADD_SCORE, add_score, &money, &error) &&
            dodo_listen(game, DODO_HEAR(DODO_EVENT_SHOT_DOWN), announce, NULL, &error) &&
            dodo_step(game, 900, &error) && (saved = dodo_save(game, &error));

  for (int shoots = 0; ok && shoots <= 1; shoots++) {
    ok = dodo_restore(game, saved, &error) && (!shoots || shoot(game, &error)) &&
         dodo_join(game, 4000, &error);
    if (ok) printf("%s, with $%d\n", dodo_flight_name(dodo_flight(game, DODO_DRUG_RUN)), money);
  }
  ok = ok && list_weapons(&error);

  if (!ok) fprintf(stderr, "%s\n", error.message);
  dodo_free_snapshot(saved);
  dodo_close(game);
  return !ok;
}
