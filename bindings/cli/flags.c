/* Which flags there are, and what their values mean. */
#include "bindings/cli/flags.h"
#include "runtime/base/edition.h"
#include "runtime/base/names.h"
#include "runtime/base/number.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool know(known_flag *known, command_flag flag, const game_option *option) {
  *known = (known_flag){.flag = flag, .option = option};
  snprintf(known->spelling, sizeof known->spelling, "--%s", flag.name);
  for (char *c = known->spelling; *c; c++)
    if (*c == '_') *c = '-';
  return true;
}

static bool takes_option(const command *subject, const game_option *option) {
  const char *names = subject->game_flags;
  if (!names || option->kind == OPTION_FILES) return false;
  return *names == '*' || strstr(names, option->name);
}

bool flags_at(const command *subject, size_t index, known_flag *known) {
  for (const command_flag *flag = subject->flags; flag && flag->name; flag++)
    if (index-- == 0) return know(known, *flag, NULL);
  if (index-- == 0) return know(known, (command_flag){"help", 'h', NULL, "show this help"}, NULL);
  for (const game_option *option = game_option_table; option->name; option++)
    if (takes_option(subject, option) && index-- == 0)
      return know(known, (command_flag){option->name, 0, option->value, option->help}, option);
  return false;
}

static bool parse_integer(const char *flag, const char *text, int64_t least, int64_t most,
                          int64_t *value, dodo_error *error) {
  char *end = NULL;
  errno = 0;
  int64_t number = strtoll(text, &end, 10);
  if (end != text && !*end && !errno && number >= least && number <= most) {
    *value = number;
    return true;
  }
  error_set(error, DODO_MISUSE, "--%s takes a whole number from %" PRId64, flag, least);
  if (most == INT64_MAX)
    error_append(error, " up, in digits, not '%s'", text);
  else
    error_append(error, " to %" PRId64 ", not '%s'", most, text);
  return false;
}

/* Moves past a finite number and the spaces around it. */
static bool take_number(const char **text, double *value) {
  const char *start = *text + strspn(*text, " ");
  size_t size = number_parse(start, strlen(start), value);
  *text = start + size + strspn(start + size, " ");
  return size && isfinite(*value);
}

bool parse_point(const char *text, dodo_point *point, dodo_error *error) {
  const char *at = text;
  if (take_number(&at, &point->x) && *at++ == ',' && take_number(&at, &point->y) && *at++ == ',' &&
      take_number(&at, &point->z) && !*at)
    return true;
  return FAIL(error, DODO_MISUSE, "expected a point as X,Y,Z, such as 100,-250.5,10, not '%s'",
              text);
}

/* The milliseconds in the unit that it moves past; 0 if there is none. */
static int take_unit(const char **text) {
  static const struct {
    const char *name;
    int ms;
  } units[] = {{"ms", 1}, {"s", 1000}, {"min", 60000}, {"m", 60000}, {"h", 3600000}};
  for (size_t i = 0; i < COUNT(units); i++) {
    size_t size = strlen(units[i].name);
    if (strncmp(*text, units[i].name, size) != 0) continue;
    *text += size;
    return units[i].ms;
  }
  return 0;
}

/* A number with no unit stands alone: 1m30 is more likely a slip than a minute and 30 ms. */
double parse_duration(const char *text) {
  double total = 0;
  for (const char *at = text; *at;) {
    bool first = at == text;
    double amount = 0;
    if (!take_number(&at, &amount) || amount < 0) return -1;
    int unit = first && !*at ? 1 : take_unit(&at);
    if (!unit) return -1;
    total += amount * unit;
  }
  return total;
}

const char *flag_value(const invocation *call, const char *name) {
  for (int i = call->flag_count; i-- > 0;)
    if (strcmp(call->flag_names[i], name) == 0) return call->flag_values[i];
  return NULL;
}

bool flag_integer(const invocation *call, const char *name, int64_t least, int64_t most,
                  int64_t *value, dodo_error *error) {
  const char *text = flag_value(call, name);
  return !text || parse_integer(name, text, least, most, value, error);
}

bool flag_duration(const invocation *call, const char *name, int64_t *ms, dodo_error *error) {
  enum { MAX_HOURS = 1000 };
  const char *text = flag_value(call, name);
  if (!text) return true;
  double total = parse_duration(text);
  if (total < 1 || total > MAX_HOURS * 3600000.0)
    return FAIL(error, DODO_MISUSE,
                "--%s takes a time from 1ms to %dh, such as 500ms, 90s or 2m30s, not '%s'", name,
                MAX_HOURS, text);
  *ms = (int64_t)(total + 0.5);
  return true;
}

static bool parse_ground(const char *text, double *ground, dodo_error *error) {
  const char *at = text;
  *ground = DODO_NO_GROUND;
  if (name_equal(text, "false") || (take_number(&at, ground) && !*at)) return true;
  return FAIL(error, DODO_MISUSE, "--ground takes a height, or false for none, not '%s'", text);
}

bool flags_set_option(dodo_options *options, const known_flag *known, const char *text,
                      dodo_error *error) {
  const char *name = known->spelling + 2;
  int64_t number = 0;
  int mode = 0;
  switch (known->option->kind) {
  case OPTION_GAME: return edition_parse(text, &options->game, error);
  case OPTION_GROUND: return parse_ground(text, &options->ground, error);
  case OPTION_CAMERA: return options->has_camera = parse_point(text, &options->camera, error);
  case OPTION_MAX_INSTRUCTIONS:
    return parse_integer(name, text, 1, INT64_MAX, &options->max_instructions, error);
  case OPTION_FRAME_MS:
    if (!parse_integer(name, text, 1, 60, &number, error)) return false;
    options->frame_ms = (int)number;
    break;
  case OPTION_SEED:
    if (!parse_integer(name, text, 0, UINT32_MAX, &number, error)) return false;
    options->seed = (uint32_t)number;
    break;
  case OPTION_UNKNOWN_OPCODES:
    if (!name_choose(unknown_opcode_modes, text, "mode", &mode, error)) return false;
    options->skip_unknown_opcodes = mode == 1;
    break;
  case OPTION_DATA: ((const char **)options->data)[options->data_count++] = text; break;
  case OPTION_BOOLEAN: *(bool *)((char *)options + known->option->offset) = true; break;
  case OPTION_FILES: break;
  }
  return true;
}

bool name_contains(const char *name, const char *part) {
  for (; *name; name++) {
    size_t same = 0;
    while (part[same] && name_lower(name[same]) == name_lower(part[same])) same++;
    if (!part[same]) return true;
  }
  return false;
}
