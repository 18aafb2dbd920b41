/* Which flags a command has, and what their values mean. */
#include "tools/cli/flags.h"
#include "runtime/base/platform.h"

#include <stdio.h>
#include <string.h>

const char *const text_or_json[] = {"text", "json", NULL};

static flag_spelling spell(const char *name) {
  flag_spelling flag;
  snprintf(flag.text, sizeof flag.text, "--%s", name);
  for (char *c = flag.text; *c; c++)
    if (*c == '_') *c = '-';
  return flag;
}

static bool takes_option(const command *subject, const game_option *option) {
  const char *names = subject->game_flags;
  return names && option->places & AS_FLAG && (*names == '*' || strstr(names, option->name));
}

static known_flag own_flag(command_flag flag) {
  return (known_flag){flag, spell(flag.name)};
}

static known_flag option_flag(const game_option *option) {
  return (known_flag){{option->name, option->letter, option->value, option->help},
                      spell(option->flag ? option->flag : option->name),
                      option};
}

bool flags_at(const command *subject, size_t index, known_flag *known) {
  size_t own = 0;
  while (subject->flags && subject->flags[own].name) own++;
  if (index <= own) {
    *known = own_flag(index < own ? subject->flags[index]
                                  : (command_flag){"help", 'h', NULL, "show this help"});
    return true;
  }
  index -= own + 1;
  for (const game_option *option = game_option_table; option->name; option++) {
    if (!takes_option(subject, option) || index-- > 0) continue;
    *known = option_flag(option);
    return true;
  }
  return false;
}

const char *flag_value(const invocation *call, const char *name) {
  for (int i = call->flag_count; i-- > 0;)
    if (strcmp(call->flag_names[i], name) == 0) return call->flag_values[i];
  return NULL;
}

bool flag_is(const invocation *call, const char *name, const char *value) {
  const char *given = flag_value(call, name);
  return given && strcmp(given, value) == 0;
}

bool flag_integer(const invocation *call, const char *name, int64_t least, int64_t most,
                  int64_t *value, dodo_error *error) {
  const char *text = flag_value(call, name);
  return !text || parse_integer(spell(name).text, text, least, most, value, error);
}

bool flag_duration(const invocation *call, const char *name, int64_t *ms, dodo_error *error) {
  const char *text = flag_value(call, name);
  return !text || parse_time(spell(name).text, text, ms, error);
}

output_file flag_output(const invocation *call, const char *name, output_kind kind) {
  return (output_file){flag_value(call, name), kind, flag_value(call, "force") != NULL};
}

bool flag_spares_input(const invocation *call, const char *name, dodo_error *error) {
  const char *output = flag_value(call, name);
  return !output || !platform_is_same_file(output, call->arguments[0]) ||
         FAIL_AT(error, output, 0, DODO_MISUSE, "this is the input; give %s another file",
                 spell(name).text);
}
