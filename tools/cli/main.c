/* Finds the subcommand, runs it or prints its help, and makes sure that its output arrived. */
#include "tools/cli/command.h"
#include "tools/report/explanation.h"

#include <signal.h>

extern const command run_command, test_command, weapons_command, path_command, check_command,
    fix_command, merge_command, disasm_command, asm_command, compile_command, explain_command,
    debug_command, init_command, explore_command, listing_command;

/* In the order of the help. */
static const command *const commands[] = {
    &run_command,     &test_command,  &weapons_command, &path_command,    &check_command,
    &compile_command, &fix_command,   &merge_command,   &disasm_command,  &asm_command,
    &explain_command, &debug_command, &init_command,    &explore_command,
#ifdef __EMSCRIPTEN__
    &listing_command, /* for the playground's editor */
#endif
};

/* ---- Help ---- */

enum { FLAG_COLUMN = 26, COMMAND_COLUMN = 11 };

static void print_flag(const known_flag *known) {
  const command_flag *flag = &known->flag;
  int column = printf(flag->letter ? "  -%c, " : "  ", flag->letter);
  column += printf(flag->value ? "%s %s" : "%s", known->spelling.text, flag->value);
  bool fits = column <= FLAG_COLUMN - 2;
  if (!fits) putchar('\n');
  print_wrapped(stdout, flag->help, fits ? column : 0, FLAG_COLUMN);
}

static void help_overview(FILE *to) {
  fputs("Usage: dodo COMMAND [OPTION...] [ARGUMENT...]\n\n"
        "Run GTA mission scripts without the game.\n",
        to);
  print_heading(to, "Commands");
  for (size_t i = 0; i < COUNT(commands); i++)
    print_wrapped(to, commands[i]->summary, fprintf(to, "  %s", commands[i]->name), COMMAND_COLUMN);
  print_heading(to, "Options");
  print_indented(to, "-h, --help              show this help, or after a command, that command's\n"
                     "--version               show the version");
  print_heading(to, "Exit status");
  fputs("  0  fine\n"
        "  1  a mission, script or check failed\n"
        "  2  wrong usage, unreadable input or unwritable output\n",
        to);
  print_heading(to, "Examples");
  print_indented(to, "dodo init first\ndodo test first\ndodo explain 033A\ndodo help run");
}

static int help_command(const command *subject) {
  printf("Usage: dodo %s %s\n\n", subject->name, subject->usage);
  print_wrapped(stdout, subject->summary, 0, 0);
  putchar('\n');
  print_wrapped(stdout, subject->details, 0, 0);
  print_heading(stdout, "Options");
  known_flag known[MAX_FLAGS];
  for (size_t i = 0, count = list_flags(subject, known); i < count; i++) {
    if (known[i].option && !known[i - 1].option) print_heading(stdout, "Game options");
    print_flag(&known[i]);
  }
  print_heading(stdout, "Examples");
  print_indented(stdout, subject->example);
  return EXIT_FINE;
}

/* ---- Finding the command ---- */

/* What people take for a command, and the line that does it. */
static const char *const guesses[][2] = {{"decompile", "disasm"},
                                         {"flight", "path"},
                                         {"lessons", "init --lessons"},
                                         {"diff", "weapons --diff"},
                                         {"replay", "run --replay"}};

static int misused(const dodo_error *error, const command *subject) {
  int status = report_error(error);
  if (subject)
    fprintf(stderr, "Usage: dodo %s %s\nSee 'dodo %s --help'.\n", subject->name, subject->usage,
            subject->name);
  else
    fputs("See 'dodo --help'.\n", stderr);
  return status;
}

static const command *find_command(const char *name, dodo_error *error) {
  suggestion nearest = {.typo = name};
  for (size_t i = 0; i < COUNT(commands); i++) {
    if (strcmp(name, commands[i]->name) == 0) return commands[i];
    suggestion_offer(&nearest, commands[i]->name);
  }
  suggestion_offer(&nearest, name[0] == '-' ? "--help" : "help");
  suggestion_offer(&nearest, "--version");
  error_set(error, DODO_MISUSE, "unknown %s '%s'", name[0] == '-' ? "flag" : "command", name);
  size_t guess = 0;
  while (guess < COUNT(guesses) && strcmp(name, guesses[guess][0]) != 0) guess++;
  if (guess < COUNT(guesses))
    error_append(error, "; did you mean 'dodo %s'?", guesses[guess][1]);
  else if (nearest.best)
    suggestion_append(&nearest, error);
  else if (name[0] == '-')
    error_append(error, "; a command's flags go after its name");
  else if (platform_kind(name) == ENTRY_FILE)
    error_append(error, "; did you mean 'dodo run %s'?", name);
  return NULL;
}

static bool is_help(const char *word) {
  return !strcmp(word, "help") || !strcmp(word, "--help") || !strcmp(word, "-h");
}

static int invoke(const command *subject, int count, char **words) {
  dodo_error error;
  invocation call = {.command = subject};
  bool parsed = invocation_parse(&call, count, words, &error);
  int status = EXIT_FINE;
  if (flag_value(&call, "help"))
    help_command(subject);
  else
    status = parsed ? subject->run(&call) : misused(&error, subject);
  invocation_free(&call);
  return status;
}

static int dispatch(int count, char **words) {
  bool help = count && is_help(words[0]);
  if (!count || (help && (count == 1 || is_help(words[1])))) {
    help_overview(help ? stdout : stderr);
    return help ? EXIT_FINE : EXIT_USAGE;
  }
  if (strcmp(words[0], "--version") == 0) {
    puts("dodo " DODO_VERSION);
    return EXIT_FINE;
  }
  dodo_error error;
  const command *subject = find_command(words[help ? 1 : 0], &error);
  dodo_opcode_set any = {dodo_opcodes()};
  bool is_opcode = help && !subject && strpbrk(words[1], "_0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  if (is_opcode && explain_words(&any, (const char *const *)words + 1, count - 1, &(dodo_error){0}))
    return EXIT_FINE;
  if (!subject) return misused(&error, NULL);
  return help ? help_command(subject) : invoke(subject, count - 1, words + 1);
}

int main(int argc, char **argv) {
#ifdef SIGPIPE
  signal(SIGPIPE, SIG_DFL); /* a closed pipe ends even a script that would print for ever */
  signal(SIGXFSZ, SIG_IGN); /* the write fails instead, and is reported */
#endif
  argv = platform_arguments(&argc, argv);
  if (!argv) return report_message(DODO_NO_MEMORY, "out of memory");
  return finish_output(dispatch(argc > 0 ? argc - 1 : 0, argv + 1));
}
