#include "tools/cli/session_flags.h"

#include <string.h>

static bool read_bytecode_flags(const invocation *call, bytecode_plan *plan, dodo_error *error) {
  plan->with = flag_value(call, "with");
  plan->main_script = flag_value(call, "main");
  plan->fails_on_warning = call->chosen.fail_on_warning;
  plan->boots = flag_value(call, "boot") != NULL;
  plan->mission = flag_value(call, "mission");
  if (plan->boots && !plan->mission)
    return FAIL(error, DODO_MISUSE, "--boot prepares for one mission; name it with --mission NAME");
  return flag_duration(call, "for", &plan->duration, error);
}

session *session_from_flags(const invocation *call, session_observer *observer, dodo_error *error) {
  buffer filter = {0};
  for (int i = 0; i < call->flag_count; i++)
    if (strcmp(call->flag_names[i], "trace-filter") == 0)
      buffer_printf(&filter, "%s,", call->flag_values[i]);
  session_plan plan = session_defaults();
  plan.defaults = call->chosen;
  plan.arguments = (program_arguments){call->rest, call->rest_count};
  plan.trace =
      (trace_options){flag_value(call, "trace-format") || filter.size || flag_value(call, "trace"),
                      flag_is(call, "trace-format", "json"), filter.bytes};
  plan.updates_goldens = flag_value(call, "update") != NULL;
  plan.limits_all_lua = flag_value(call, "max_lua_steps") != NULL;
  bool ok = buffer_ok(&filter, error) && read_bytecode_flags(call, &plan.bytecode, error);
  session *run = ok ? session_new(&plan, observer, error) : NULL;
  buffer_free(&filter);
  return run;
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
  if (!check_flags_suit(call, path, &error)) return report_error(&error);
  session *run = session_from_flags(call, observer, &error);
  return run ? session_finish(run, session_run(run, path)) : report_error(&error);
}
