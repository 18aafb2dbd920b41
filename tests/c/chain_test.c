/* Every length of ANDOR chain, with the odd condition out in every place. */
#include "runtime/base/buffer.h"
#include "tests/c/script_fixture.h"

/* The flag after `count` conditions, of which only number `odd` is not `usual`. */
static bool flag_after(int andor, int count, bool usual, int odd, bool slowly) {
  buffer source = {0};
  buffer_printf(&source, "SET_VAR_INT $flag 0\nANDOR %d\n", andor);
  for (int i = 0; i < count; i++)
    buffer_printf(&source, "IS_INT_VAR_EQUAL_TO_NUMBER $flag %d\n", usual == (i == odd));
  buffer_text(&source, "GOTO_IF_FALSE @end\nSET_VAR_INT $flag 1\n:end\nTERMINATE_THIS_SCRIPT\n");
  dodo_game *game = game_of(buffer_string(&source));
  if (slowly) go_slowly(game);
  step_ok(game, 1);
  bool flag = global(game, "flag").i;
  dodo_close(game);
  buffer_free(&source);
  return flag;
}

START_TEST(chains_take_two_to_eight_conditions) {
  for (int slowly = 0; slowly < 2; slowly++)
    for (int count = 2; count <= 8; count++)
      for (int odd = 0; odd <= count; odd++) {
        ck_assert(flag_after(count - 1, count, true, odd, slowly) == (odd == count));
        ck_assert(flag_after(count + 19, count, false, odd, slowly) == (odd < count));
      }
}

START_TEST(a_chain_of_nine_ignores_its_conditions_and_all_after) {
  for (int slowly = 0; slowly < 2; slowly++) {
    ck_assert(flag_after(8, 12, false, -1, slowly));
    ck_assert(!flag_after(28, 12, true, -1, slowly));
  }
}

SUITE(chains_take_two_to_eight_conditions, a_chain_of_nine_ignores_its_conditions_and_all_after)
