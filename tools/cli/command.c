/* Sorts the words of a command line into flags and arguments, and gives the values of the flags. */
#include "tools/cli/command.h"
#include "runtime/base/names.h"
#include "runtime/base/number.h"
#include "runtime/base/platform.h"

#include <stdlib.h>
#include <string.h>

static dodo_name spell(const char *name) {
  dodo_name flag;
  snprintf(flag.text, sizeof flag.text, "--%s", name);
  for (char *c = flag.text; *c; c++)
    if (*c == '_') *c = '-';
  return flag;
}

size_t list_flags(const command *subject, known_flag known[MAX_FLAGS]) {
  size_t count = 0;
  for (const command_flag *own = subject->flags; own && own->name; own++)
    known[count++] = (known_flag){*own, spell(own->name)};
  known[count++] = (known_flag){{"help", 'h', NULL, "show this help"}, spell("help")};
  const char *taken = subject->game_flags;
  for (const game_option *it = game_option_table; taken && it->name; it++)
    if (it->places & AS_FLAG && (*taken == '*' || strstr(taken, it->name)))
      known[count++] = (known_flag){
          {it->name, it->letter, it->value, it->help}, spell(it->flag ? it->flag : it->name), it};
  return count;
}

/* ---- Parsing ---- */

typedef struct {
  invocation *call;
  char **next, **end;
  known_flag known[MAX_FLAGS];
  size_t known_count;
} parser;

/* The word is --name, -n, either with =VALUE, or -nVALUE. */
static const known_flag *find_flag(const parser *from, const char *word, dodo_error *error) {
  int size = (int)strcspn(word, "=");
  char typed[64];
  snprintf(typed, sizeof typed, "%s%.*s", word[1] == '-' ? "" : "-", size, word);
  suggestion nearest = {.typo = typed};
  for (const known_flag *it = from->known; it < from->known + from->known_count; it++) {
    bool is_joined = (it->flag.value && is_digit(word[2])) || word[1] == 'D';
    if (word[1] == it->flag.letter && (size == 2 || is_joined)) return it;
    if (word[1] == '-' && strcmp(typed, it->spelling.text) == 0) return it;
    suggestion_offer(&nearest, it->spelling.text);
  }
  error_set(error, DODO_MISUSE, "unknown flag '%.*s'", size, word);
  suggestion_append(&nearest, error);
  return NULL;
}

static const char *take_value(parser *from, const known_flag *known, const char *word,
                              dodo_error *error) {
  const char *equals = strchr(word, '=');
  if (!known->flag.value) {
    if (!equals) return "";
    error_set(error, DODO_MISUSE, "%s takes no value", known->spelling.text);
    return NULL;
  }
  if (word[1] != '-' && is_digit(word[2])) return word + 2;
  if (word[1] == 'D' && word[2] && word[2] != '=') return word + 2;
  if (equals && equals[1]) return equals + 1;
  if (!equals && from->next < from->end && **from->next && strncmp(*from->next, "--", 2) != 0)
    return *from->next++;
  error_set(error, DODO_MISUSE, "%s needs a value, as in %s %s", known->spelling.text,
            known->spelling.text, known->flag.value);
  return NULL;
}

static bool take_flag(parser *from, const char *word, dodo_error *error) {
  invocation *call = from->call;
  const known_flag *known = find_flag(from, word, error);
  const char *value = known ? take_value(from, known, word, error) : NULL;
  if (!value) return false;
  const command_flag *flag = &known->flag;
  if (flag->choices) {
    int index = 0;
    if (!name_choose(flag->choices, value, flag->name, &index, error)) return false;
    value = flag->choices[index];
  }
  call->flag_names[call->flag_count] = flag->name;
  call->flag_values[call->flag_count++] = value;
  if (!known->option) return true;
  if (!flag->value) value = "1";
  return option_parse(&call->chosen, known->option, known->spelling.text, value, error);
}

static bool check_arguments(const invocation *call, dodo_error *error) {
  const command *subject = call->command;
  if (call->argument_count < subject->min_arguments)
    return FAIL(error, DODO_MISUSE, "missing argument");
  if (subject->max_arguments < 0 || call->argument_count <= subject->max_arguments) return true;
  return FAIL(error, DODO_MISUSE, "unexpected argument '%s'%s",
              call->arguments[subject->max_arguments],
              subject->takes_rest ? "; a script's own arguments go after --" : "");
}

static bool declare_opcodes(invocation *call, dodo_error *error) {
  call->opcodes =
      (dodo_opcode_set){dodo_opcodes(), call->options.game, call->options.wiki_coordinates};
  for (size_t i = 0; i < call->chosen.signature_count; i++) {
    const dodo_opcode_table *more =
        dodo_opcodes_with(call->opcodes.table, call->chosen.signatures[i], error);
    if (!more) return false;
    call->opcodes.table = more;
  }
  return true;
}

bool invocation_parse(invocation *call, int count, char **words, dodo_error *error) {
  parser from = {.call = call, .next = words, .end = words + count};
  call->chosen = default_settings();
  from.known_count = list_flags(call->command, from.known);
  /* One block holds all the lists, and each has room for every word. */
  const char ***lists[] = {&call->arguments, &call->rest, &call->flag_names, &call->flag_values,
                           &call->chosen.signatures};
  size_t room = (size_t)count + 1;
  const char **block = (const char **)calloc((COUNT(lists) + 2) * room, sizeof *block);
  if (!block) return FAIL_MEMORY(error);
  for (size_t i = 0; i < COUNT(lists); i++, block += room) *lists[i] = block;
  call->chosen.options.data = block;
  call->chosen.options.defines = block + room;
  bool past_flags = false;
  while (from.next < from.end) {
    const char *word = *from.next++;
    if (past_flags && call->command->takes_rest)
      call->rest[call->rest_count++] = word;
    else if (past_flags || word[0] != '-' || !word[1])
      call->arguments[call->argument_count++] = word;
    else if (strcmp(word, "--") == 0)
      past_flags = true;
    else if (!take_flag(&from, word, error))
      return false;
  }
  call->options = call->chosen.options;
  return declare_opcodes(call, error) && check_arguments(call, error);
}

void invocation_free(invocation *call) {
  dodo_free_opcodes(call->opcodes.table);
  free((void *)call->arguments);
}

/* ---- Values ---- */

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
