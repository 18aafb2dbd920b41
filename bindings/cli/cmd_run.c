/* dodo run: one file, and its replay if that is asked for. */
#include "bindings/cli/session_flags.h"
#include "bindings/replay/replay.h"
#include "runtime/base/file.h"

typedef struct {
  session_observer observer; /* first, so that its callbacks can find the rest */
  replay *recorder;
  const char *script, *page;
  bool has_game, has_stepped;
  bool awaits_result; /* of the game that ended last */
} recording;

static bool begin_game(session_observer *observer, dodo_game *game, const char *mission,
                       dodo_error *error) {
  recording *self = (recording *)observer;
  return replay_begin(self->recorder, game, mission ? mission : file_base_name(self->script),
                      error);
}

static void end_game(session_observer *observer, dodo_game *game) {
  recording *self = (recording *)observer;
  replay_end(self->recorder, game);
  self->has_game = self->awaits_result = true;
  self->has_stepped |= dodo_frame(game) > 1;
}

static void note_result(session_observer *observer, const mission_result *result) {
  recording *self = (recording *)observer;
  if (result->failure && self->awaits_result) replay_fail(self->recorder, result->failure);
  self->awaits_result = false;
}

/* A failed run is the one most worth watching; input that cannot be run leaves nothing to see. */
static int write_page(session_observer *observer, int status) {
  recording *self = (recording *)observer;
  bool has_run = status == EXIT_USAGE ? self->has_stepped : self->has_game;
  if (status != EXIT_FINE && !has_run) return status;
  dodo_error error;
  buffer page = {0};
  int written = replay_page(self->recorder, &page, &error) ? deliver(&page, self->page)
                                                           : report_error(&error);
  buffer_free(&page);
  return written ? written : status;
}

static int run(const invocation *call) {
  const char *page = flag_value(call, "replay");
  if (!page) return session_main(call, &(session_observer){0});
  /* As in `--replay a.lua b.lua`, where the page's name has been left out. */
  if (name_ends_with(page, ".lua") || playback_is_bytecode(page))
    return report_message(DODO_MISUSE,
                          "--replay writes a web page; give it a name that ends in .html");
  dodo_error error;
  recording self = {
      {.opened = begin_game, .closing = end_game, .finished = note_result, .ended = write_page},
      replay_new(&error),
      call->arguments[0],
      page};
  if (!self.recorder) return report_error(&error);
  int status = session_main(call, &self.observer);
  replay_free(self.recorder);
  return status;
}

static const command_flag flags[] = {
    BYTECODE_FLAGS,
    TRACE_FLAGS,
    {"replay", 0, "OUT.html", "write a web page that plays the run back, also if it fails"},
    {0}};

const command run_command = {
    .name = "run",
    .usage = "FILE [-- ARG...]",
    .summary = "Run a Lua mission, or a .scm, .cs or .sasm script",
    .details = "Bytecode runs until no thread is left. Texts and packages are printed with their "
               "game time. Lua finds the words after -- in the table arg.",
    .example = "dodo run scripts/sam.lua --trace\n"
               "dodo run scripts/sam.lua --data mymod --data @sample --replay sam.html\n"
               "dodo run main.scm --mission 73 --with world.lua --for 5m",
    .flags = flags,
    .game_flags = "*",
    .min_arguments = 1,
    .max_arguments = 1,
    .takes_rest = true,
    .run = run};
