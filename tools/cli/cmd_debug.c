/* dodo debug. */
#include "tools/cli/session_flags.h"
#include "tools/debugger/debugger.h"

static int run(const invocation *call) {
  return session_main(call, debugger_observer());
}

static const command_flag flags[] = {BYTECODE_FLAGS, {0}};

const command debug_command = {
    .name = "debug",
    .usage = "FILE [-- ARG...]",
    .summary = "Step through a script, with breakpoints",
    .details = "FILE is a script or a Lua test. The commands have gdb's names: type help at "
               "the prompt. They can also come from a pipe.",
    .example = "dodo debug scripts/lessons/4-conditions.sasm\n"
               "printf 'break hit\\ncontinue\\ninfo planes\\n' | dodo debug scripts/sam.lua",
    .flags = flags,
    .game_flags = "*",
    .min_arguments = 1,
    .max_arguments = 1,
    .takes_rest = true,
    .run = run};
