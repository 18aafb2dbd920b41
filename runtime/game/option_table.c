#include "runtime/game/option_table.h"

#include <errno.h>

#define AT(field) offsetof(settings, field), sizeof(((settings *)NULL)->field)
#define CHOICES(...) \
  .choices = (const char *const[]) { \
    __VA_ARGS__, NULL \
  }

enum { OF_GAME = IN_NEW_GAME | AS_FLAG, EVERYWHERE = OF_GAME | IN_VECTOR };

const game_option game_option_table[] = {
    {"game", OPTION_CHOICE, AT(options.game), EVERYWHERE, "NAME",
     "gta3, vc or sa (default: from the script, or gta3)", DODO_GTA3, CHOICES("gta3", "vc", "sa")},
    {"data", OPTION_FOLDERS, .places = EVERYWHERE, "DIR",
     "a game or mod folder; repeats (default: the script's own, then @sample)"},
    {"files", OPTION_FILES, .places = IN_NEW_GAME},
    {"defines", OPTION_DEFINES, .places = OF_GAME, "NAME",
     "a name that #ifdef finds in a .sc file; repeats", .flag = "define", .letter = 'D'},
    {"strict", OPTION_BOOLEAN, AT(options.strict), OF_GAME, NULL,
     "refuse data that the real game would misread"},
    {"frame_ms", OPTION_INTEGER, AT(options.frame_ms), EVERYWHERE, "N",
     "length of a frame, 1 to 60 (default 33)", 1, 60},
    {"ground", OPTION_GROUND, .places = EVERYWHERE, "Z",
     "ground under flight.dat, or false (default 10)"},
    {"camera", OPTION_CAMERA, .places = EVERYWHERE, "X,Y,Z",
     "distant planes move only every 8th frame"},
    {"destroyable_airtrain", OPTION_BOOLEAN, AT(options.destroyable_airtrain), EVERYWHERE, NULL,
     "rockets hit Airtrains"},
    {"wiki_coordinates", OPTION_BOOLEAN, AT(options.wiki_coordinates), OF_GAME, NULL,
     "swap the numbers 035A and 03A6"},
    {"opcodes", OPTION_SIGNATURES, .places = OF_GAME, "SIGNATURE",
     "declare a plug-in's opcode: \"0124 NAME condition\"; repeats", .flag = "opcode"},
    {"unknown_opcodes", OPTION_CHOICE, AT(options.skip_unknown_opcodes), OF_GAME, "MODE",
     "error (default), or skip those with no handler", CHOICES("error", "skip")},
    {"max_instructions", OPTION_INTEGER, AT(options.max_instructions), OF_GAME, "N",
     "a thread's budget for one turn (default 100000000)", 1, INT64_MAX},
    {"seed", OPTION_INTEGER, AT(options.seed), OF_GAME, "N",
     "first state of the random generator (default 1)", 0, UINT32_MAX},
    {"cutscenes", OPTION_CHOICE, AT(options.play_cutscenes), OF_GAME, "MODE",
     "skip (default), or play to let their time run", CHOICES("skip", "play")},
    {"enemy_fire", OPTION_CHOICE, AT(options.enemy_fire_hits), OF_GAME, "MODE",
     "miss (default), or hit to let ordered attacks hurt the player", CHOICES("miss", "hit")},

    {"fail_on_warning", OPTION_BOOLEAN, AT(fail_on_warning), AS_FLAG, NULL,
     "a mission or script that has a warning fails"},
    {"golden", OPTION_PATH, AT(golden)},
    {"timeout_ms", OPTION_DURATION, AT(timeout_ms), AS_FLAG, "TIME",
     "game time that a Lua mission may take, such as 90s "
     "(default " TEXT_OF(DEFAULT_TIMEOUT_HOURS) "h)",
     1, INT64_MAX, .flag = "timeout"},
    {"max_lua_steps", OPTION_INTEGER, AT(max_lua_steps), AS_FLAG, "N",
     "Lua instructions that a mission may take while no time passes "
     "(default " TEXT_OF(DEFAULT_MAX_LUA_STEPS) ")",
     1, INT64_MAX},
    {0}};

settings default_settings(void) {
  return (settings){dodo_defaults(), .timeout_ms = DEFAULT_TIMEOUT_MS,
                    .max_lua_steps = DEFAULT_MAX_LUA_STEPS};
}

dodo_game *settings_new_game(const settings *chosen, dodo_error *error) {
  dodo_game *game = dodo_new(dodo_opcodes(), &chosen->options, error);
  bool ok = game;
  for (size_t i = 0; ok && i < chosen->signature_count; i++)
    ok = dodo_declare(game, chosen->signatures[i], error);
  if (ok) return game;
  dodo_close(game);
  return NULL;
}

void option_store(settings *into, const game_option *option, int64_t value) {
  void *field = (char *)into + option->offset;
  if (option->size == sizeof(bool))
    *(bool *)field = value != 0;
  else if (option->size == sizeof(uint32_t))
    *(uint32_t *)field = (uint32_t)value;
  else
    *(int64_t *)field = value;
}

/* ---- Values as text ---- */

bool parse_integer(const char *spelling, const char *text, int64_t least, int64_t most,
                   int64_t *value, dodo_error *error) {
  char *end = NULL;
  errno = 0;
  int64_t number = strtoll(text, &end, 10);
  if (end != text && !*end && !errno && number >= least && number <= most) {
    *value = number;
    return true;
  }
  error_set(error, DODO_MISUSE, "%s takes a whole number from %" PRId64, spelling, least);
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

bool parse_time(const char *spelling, const char *text, int64_t *ms, dodo_error *error) {
  enum { MAX_HOURS = 1000 };
  double total = parse_duration(text);
  if (total < 1 || total > (double)MAX_HOURS * HOUR_MS)
    return FAIL(error, DODO_MISUSE,
                "%s takes a time from 1ms to %dh, such as 500ms, 90s or 2m30s, not '%s'", spelling,
                MAX_HOURS, text);
  *ms = llround(total);
  return true;
}

bool option_parse(settings *into, const game_option *option, const char *spelling, const char *text,
                  dodo_error *error) {
  dodo_options *options = &into->options;
  const char *rest = text;
  int64_t value = 0;
  int index = 0;
  bool ok = false;
  switch (option->type) {
  case OPTION_BOOLEAN: ok = parse_integer(spelling, text, 0, 1, &value, error); break;
  case OPTION_INTEGER:
    ok = parse_integer(spelling, text, option->least, option->most, &value, error);
    break;
  case OPTION_DURATION: ok = parse_time(spelling, text, &value, error); break;
  case OPTION_CHOICE:
    ok = name_choose(option->choices, text, option->name, &index, error);
    value = option->least + index;
    break;
  case OPTION_FOLDERS: ((const char **)options->data)[options->data_count++] = text; return true;
  case OPTION_DEFINES:
    ((const char **)options->defines)[options->define_count++] = text;
    return true;
  case OPTION_SIGNATURES: into->signatures[into->signature_count++] = text; return true;
  case OPTION_GROUND:
    options->ground = DODO_NO_GROUND;
    return name_equal(text, "false") || (take_number(&rest, &options->ground) && !*rest) ||
           FAIL(error, DODO_MISUSE, "%s takes a height, or false for none, not '%s'", spelling,
                text);
  case OPTION_CAMERA: return options->has_camera = parse_point(text, &options->camera, error);
  default: return FAIL(error, DODO_MISUSE, "%s can be given only in Lua", spelling);
  }
  if (ok) option_store(into, option, value);
  return ok;
}
