#include "tools/cli/session_flags.h"

#include <string.h>

const char *const text_or_json[] = {"text", "json", NULL};

bool session_from_flags(session *run, const invocation *call, session_observer *observer,
                        dodo_error *error) {
  *run = (session){.host.defaults = call->chosen,
                   .observer = observer,
                   .arguments = {call->rest, call->rest_count},
                   .bytecode = {.mission = flag_value(call, "mission"),
                                .with = flag_value(call, "with"),
                                .main_script = flag_value(call, "main"),
                                .boots = flag_value(call, "boot"),
                                .fails_on_warning = call->chosen.fail_on_warning},
                   .printer = {flag_value(call, "trace") || flag_value(call, "trace-format") ||
                                   flag_value(call, "trace-filter"),
                               flag_is(call, "trace-format", "json")},
                   .updates_goldens = flag_value(call, "update"),
                   .limits_all_lua = flag_value(call, "max_lua_steps")};
  if (run->bytecode.boots && !run->bytecode.mission)
    return FAIL(error, DODO_MISUSE, "--boot prepares for one mission; name it with --mission NAME");
  if (!flag_duration(call, "for", &run->bytecode.duration, error)) return false;
  for (int i = 0; i < call->flag_count; i++)
    if (strcmp(call->flag_names[i], "trace-filter") == 0)
      tracer_add_filter(&run->printer, call->flag_values[i]);
  return session_open(run, error);
}

static bool check_flags_suit(const invocation *call, const char *path, dodo_error *error) {
  static const command_flag only_bytecode[] = {BYTECODE_FLAGS};
  for (size_t i = 0; session_is_lua(path) && i < COUNT(only_bytecode); i++)
    if (flag_value(call, only_bytecode[i].name))
      return FAIL_AT(error, path, 0, DODO_MISUSE,
                     "--%s is for a .scm, .cs or .sasm file, not for Lua", only_bytecode[i].name);
  return true;
}

int session_main(const invocation *call, session_observer *observer) {
  dodo_error error;
  const char *path = call->arguments[0];
  session run;
  if (!check_flags_suit(call, path, &error) || !session_from_flags(&run, call, observer, &error))
    return report_error(&error);
  return session_finish(&run, session_run(&run, path));
}
