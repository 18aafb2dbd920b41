/* The start and the end of a mission thread: its outcome, and what it has left undone. */
#include "runtime/vm/state.h"

void mission_begin(dodo_game *game, script_thread *thread) {
  thread->mission = true;
  if (game->stage) game->stage->outcome = DODO_UNDECIDED;
}

bool mission_adopt(dodo_game *game) {
  script_thread *thread = game->current;
  if (!thread || !thread->hosted || thread->mission) return false;
  thread->mission = true;
  for (entity_kind kind = ENTITY_CHAR; game->stage && kind <= ENTITY_OBJECT; kind++)
    EACH_ENTITY(it, game->stage, kind)
      if (it->flags & IS_OWNED && it->extra.mission == (int32_t)thread->id)
        stage_own(game->stage, it, true);
  return true;
}

bool mission_decide(dodo_game *game, dodo_mission_outcome outcome, dodo_error *error) {
  game_stage *stage = stage_of(game, error);
  mission_adopt(game);
  if (!stage) return false;
  if (stage->outcome == outcome) return true;
  stage->outcome = outcome;
  world_emit(game->world,
             &(dodo_event){outcome == DODO_PASSED ? DODO_EVENT_PASSED : DODO_EVENT_FAILED});
  return true;
}

/* Wasted or busted, on the stage or for one turn by dodo_kill_player. */
static bool player_is_out(const dodo_game *game) {
  player_state state = game->stage ? game->stage->player.state : PLAYER_PLAYING;
  return state == PLAYER_WASTED || state == PLAYER_BUSTED ||
         world_frame(game->world) <= game->state.dead_until;
}

static bool check_death(dodo_game *game, script_thread *thread, dodo_error *error) {
  if (!player_is_out(game) || !thread->death_check) return true;
  void *on_mission = globals_find(game, game->state.on_mission);
  if (!on_mission || cell_load(on_mission).i != 1) return true;
  if (!thread->depth) {
    (void)FAULT(
        error, "stack-empty",
        "the player died while this mission's return stack was empty, so the death check has "
        "nowhere to return to; run the mission's body through GOSUB");
    return interpret_blame(game, thread, thread->pc, error);
  }
  thread->pc = thread->stack[0];
  thread->depth = 0;
  thread->wake = 0;
  thread->died = true;
  cell_store(on_mission, (cell){0});
  /* A listener finds the thread where it now stands. */
  game->address = thread->pc;
  memcpy(game->locals, thread->locals, sizeof game->locals);
  if (game->options.game == DODO_GTA3) game_random(game);
  bool ok = announce(game, (dodo_event){DODO_EVENT_DEATH_CHECK, .thread = thread->id}, error);
  memcpy(thread->locals, game->locals, sizeof game->locals);
  return ok;
}

bool mission_interrupt(dodo_game *game, script_thread *thread, dodo_error *error) {
  if (!check_death(game, thread, error)) return false;
  if (game->state.fail_countdown == 1 && thread->loaded && thread->depth == 1)
    thread->pc = thread->stack[--thread->depth];
  return true;
}

static void list_leftovers(dodo_game *game, int32_t mission, buffer *list) {
  if (game->state.timer.global && game->state.timer.mission == mission)
    buffer_text(list, ", its timer");
  if (!game->stage) return;
  for (int i = 0; i < MAX_COUNTERS; i++) {
    const shown_counter *counter = &game->stage->opcodes.counters[i];
    if (counter->global && counter->mission == mission) buffer_text(list, ", a counter");
  }
  int blips = 0;
  EACH_ENTITY(blip, game->stage, ENTITY_BLIP) {
    if (blip->extra.mission != mission || ++blips > 3) continue;
    buffer_text(list, ", the blip");
    if (blip->variable) buffer_printf(list, " %s", stage_name(game->stage, blip).text);
    if (!blip->variable && !blip->origin) buffer_printf(list, " %d", (int)blip->handle);
    if (blip->origin) buffer_printf(list, " made %s", program_where(game, blip->origin).text);
  }
  if (blips > 3) buffer_printf(list, ", and %d more", blips - 3);
}

static bool has_things_to_release(game_stage *stage, int32_t mission) {
  for (int i = 0; stage && i < stage->cleanup_count; i++)
    if (stage_entity(stage, stage->cleanup[i])->extra.mission == mission) return true;
  return false;
}

void mission_check_screen(dodo_game *game, int32_t mission, const char *name) {
  char list[1024] = ""; /* it names at most three blips */
  list_leftovers(game, mission, BUFFER_OVER(list));
  if (*list)
    game_warn(game, "left-behind", "the mission '%s' ends, and leaves on the screen for good: %s",
              name, list + strlen(", "));
}

static void check_ending(dodo_game *game, const script_thread *thread) {
  mission_check_screen(game, (int32_t)thread->id, thread->name);
  const void *flag = globals_find(game, game->state.on_mission);
  bool on_mission = thread->loaded && flag && cell_load(flag).i == 1;
  /* Main scripts also use mission threads for what nobody plays: loaded ones for set-up that takes
   * one turn, and the others to watch over the city. Those keep what they make with DONT_REMOVE. */
  bool played = on_mission || (thread->loaded && thread->first_frame < world_frame(game->world));
  if (!thread->finished && (played || has_things_to_release(game->stage, (int32_t)thread->id)))
    game_warn(game, "mission-not-finished",
              "the mission '%s' ends without MISSION_HAS_FINISHED, so its chars, cars and objects "
              "stay for good",
              thread->name);
  if (on_mission)
    game_warn(game, "still-on-mission",
              "the mission '%s' ends with the on-mission flag at 1, so no other can start",
              thread->name);
}

void thread_end(dodo_game *game) {
  script_thread *thread = game->current;
  /* Only missions show a timer, so a host's thread that leaves its own running was one. */
  if (game->state.timer.global && game->state.timer.mission == (int32_t)thread->id)
    mission_adopt(game);
  if (thread->mission) check_ending(game, thread);
  thread_stop(game, thread);
  game->turn_over = true;
}
