/* Sorts the words of a command line into flags and arguments, and gives the values of the flags. */
#include "tools/cli/command.h"

static dodo_name spell(const char *name) {
  dodo_name flag;
  snprintf(flag.text, sizeof flag.text, "--%s", name);
  for (char *c = flag.text; *c; c++)
    if (*c == '_') *c = '-';
  return flag;
}

size_t list_flags(const command *subject, known_flag known[MAX_FLAGS]) {
  size_t count = 0;
  bool writes = false;
  for (const command_flag *own = subject->flags; own && own->name; own++) {
    known[count++] = (known_flag){*own, spell(own->name)};
    writes |= own->writes != OUTPUT_NONE;
  }
  if (writes)
    known[count++] = (known_flag){
        {"force", 0, NULL, "replace a file even if it may hold someone's work"}, spell("force")};
  known[count++] = (known_flag){{"help", 'h', NULL, "show this help"}, spell("help")};
  const char *taken = subject->game_flags;
  for (const game_option *it = game_option_table; taken && it->name; it++)
    if (it->places & AS_FLAG && (*taken == '*' || strstr(taken, it->name)))
      known[count++] = (known_flag){
          {it->name, it->letter, it->value, it->help}, spell(it->flag ? it->flag : it->name), it};
  return count;
}

/* ---- Parsing ---- */

/* The first `size` characters of the word are --name or -n. */
static bool find_flag(const command *subject, const char *word, int size, known_flag *found,
                      dodo_error *error) {
  phrase typed = phrase_of("%s%.*s", word[1] == '-' ? "" : "-", size, word);
  suggestion nearest = {.typo = typed.text};
  known_flag known[MAX_FLAGS];
  for (size_t i = 0, count = list_flags(subject, known); i < count; i++) {
    *found = known[i];
    if (word[1] == '-' ? !strcmp(typed.text, found->spelling.text)
                       : size == 2 && word[1] == found->flag.letter)
      return true;
    suggestion_offer(&nearest, known[i].spelling.text);
  }
  error_set(error, DODO_MISUSE, "unknown flag '%.*s'", (int)strcspn(word, "="), word);
  suggestion_append(&nearest, error);
  return false;
}

/* A value follows an equals sign, or is the next word, or is joined on as in -j2 and -DNAME. */
static bool take_flag(invocation *call, const char *word, char ***next, dodo_error *error) {
  bool is_joined = word[1] == 'D' || (word[1] != '-' && is_digit(word[2]));
  int size = is_joined ? 2 : (int)strcspn(word, "=");
  const char *value = word[size] ? word + size + (word[size] == '=') : NULL;
  known_flag known;
  if (!find_flag(call->command, word, size, &known, error)) return false;
  const command_flag *flag = &known.flag;
  const char *spelling = known.spelling.text;
  if (!flag->value && value) return FAIL(error, DODO_MISUSE, "%s takes no value", spelling);
  if (!flag->value) value = "1";
  if (!value && **next && strncmp(**next, "--", 2) != 0) value = *(*next)++;
  if (!value || !*value)
    return FAIL(error, DODO_MISUSE, "%s needs a value, as in %s %s", spelling, spelling,
                flag->value);
  int choice = 0;
  if (flag->choices && !name_choose(flag->choices, value, flag->name, &choice, error)) return false;
  call->flag_names[call->flag_count] = flag->name;
  call->flag_values[call->flag_count++] = flag->choices ? flag->choices[choice] : value;
  return !known.option || option_parse(&call->chosen, known.option, spelling, value, error);
}

static bool takes_rest(const command *subject) {
  return strstr(subject->usage, "[-- ");
}

/* Each word in capitals that the usage starts with is an argument that must be given. */
static bool check_usage(const invocation *call, dodo_error *error) {
  const char *usage = call->command->usage;
  int needed = 0;
  for (const char *at = usage; *at >= 'A' && *at <= 'Z'; at += strspn(at, " "), needed++)
    at += strcspn(at, " ");
  if (call->argument_count < needed) return FAIL(error, DODO_MISUSE, "missing argument");
  if (call->argument_count > needed && (takes_rest(call->command) || !strstr(usage, "...")))
    return FAIL(error, DODO_MISUSE, "unexpected argument '%s'%s", call->arguments[needed],
                takes_rest(call->command) ? "; a script's own arguments go after --" : "");
  return !strstr(usage, "-o OUT") || flag_value(call, "output") ||
         FAIL(error, DODO_MISUSE, "name the file to write with -o OUT, or -o - for stdout");
}

static bool check_outputs(const invocation *call, dodo_error *error) {
  for (const command_flag *it = call->command->flags; it && it->name; it++) {
    output_file to = flag_output(call, it->name);
    dodo_name spelling = it->letter ? (dodo_name){{'-', it->letter}} : spell(it->name);
    if (to.kind && to.path && !output_check_name(&to, spelling.text, call->arguments[0], error))
      return false;
  }
  return true;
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
  call->chosen = default_settings();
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
  for (const char *word; (word = *words++);) {
    if (past_flags && takes_rest(call->command))
      call->rest[call->rest_count++] = word;
    else if (past_flags || word[0] != '-' || !word[1])
      call->arguments[call->argument_count++] = word;
    else if (strcmp(word, "--") == 0)
      past_flags = true;
    else if (!take_flag(call, word, &words, error))
      return false;
  }
  call->options = call->chosen.options;
  return declare_opcodes(call, error) && check_usage(call, error) && check_outputs(call, error);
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

output_file flag_output(const invocation *call, const char *name) {
  const command_flag *flag = call->command->flags;
  while (strcmp(flag->name, name) != 0) flag++;
  return (output_file){flag_value(call, name), flag->writes, flag_value(call, "force") != NULL};
}
