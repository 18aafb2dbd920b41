/* Every option of a game or a mission, described once for Lua, the command's flags and the headers
 * of a .vec file. Nothing here needs Lua. A new option is a field of `settings` and a row. */
#ifndef DODO_GAME_OPTION_TABLE_H
#define DODO_GAME_OPTION_TABLE_H

#include "runtime/base/base.h"

/* Macros, so that help and messages can spell them with TEXT_OF. */
#define DEFAULT_TIMEOUT_HOURS 12
#define DEFAULT_MAX_LUA_STEPS 500000000
#define TEXT_OF(macro) TEXT_OF_TOKEN(macro)
#define TEXT_OF_TOKEN(token) #token

enum { HOUR_MS = 60 * 60 * 1000, DEFAULT_TIMEOUT_MS = DEFAULT_TIMEOUT_HOURS * HOUR_MS };

/* The values of all the options. */
typedef struct {
  dodo_options options;
  const char **signatures; /* of plug-ins' opcodes */
  size_t signature_count;
  bool fail_on_warning;
  const char *golden;    /* the path of a mission's golden trace, or NULL */
  int64_t timeout_ms;    /* the game time that a mission may take */
  int64_t max_lua_steps; /* the Lua instructions that it may take while no time passes */
} settings;

settings default_settings(void);
dodo_game *settings_new_game(const settings *chosen, dodo_error *error);

typedef enum {
  OPTION_BOOLEAN,
  OPTION_INTEGER,  /* from `least` to `most` */
  OPTION_DURATION, /* an integer of milliseconds, which as text may be 2m30s */
  OPTION_CHOICE,   /* one of `choices`, stored as `least` plus its index */
  OPTION_PATH,     /* in Lua only */
  OPTION_FILES,    /* in Lua only */
  OPTION_FOLDERS,
  OPTION_SIGNATURES,
  OPTION_DEFINES,
  OPTION_GROUND,
  OPTION_CAMERA
} option_type;

/* Where an option may be given. dodo.mission takes them all. */
enum { IN_NEW_GAME = 1, AS_FLAG = 2, IN_VECTOR = 4 };

typedef struct {
  const char *name; /* as in Lua and in a .vec file */
  option_type type;
  size_t offset, size; /* of its field in `settings` */
  unsigned places;
  const char *value; /* what help calls the flag's value; NULL if it takes none */
  const char *help;
  int64_t least, most;
  const char *const *choices;
  const char *flag; /* if it is not the name with dashes for its underscores */
  char letter;      /* of its short flag, if it has one */
} game_option;

extern const game_option game_option_table[]; /* the last has no name */

/* Stores the value of a boolean, an integer, a duration or a choice. */
void option_store(settings *into, const game_option *option, int64_t value);

/* Sets an option from text. `spelling` is what an error calls it. A folder is added to
 * `options.data` and a signature to `signatures`, which must have room. Neither is copied. */
bool option_parse(settings *into, const game_option *option, const char *spelling, const char *text,
                  dodo_error *error);

/* The same kinds of text, for what is no option. */
bool parse_integer(const char *spelling, const char *text, int64_t least, int64_t most,
                   int64_t *value, dodo_error *error);
bool parse_time(const char *spelling, const char *text, int64_t *ms, dodo_error *error);
double parse_duration(const char *text); /* "2m30s", in milliseconds; or -1 */
bool parse_point(const char *text, dodo_point *point, dodo_error *error); /* "X,Y,Z" */

#endif
