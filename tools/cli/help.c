/* What --help prints. */
#include "tools/cli/command.h"

enum { FLAG_COLUMN = 26, COMMAND_COLUMN = 11 };

static void print_flag(FILE *to, const known_flag *known) {
  const command_flag *flag = &known->flag;
  int column = fprintf(to, "  ");
  if (flag->letter) column += fprintf(to, "-%c, ", flag->letter);
  column += fprintf(to, "%s", known->spelling.text);
  if (flag->value) column += fprintf(to, " %s", flag->value);
  if (column > FLAG_COLUMN - 2) {
    fputc('\n', to);
    column = 0;
  }
  print_wrapped(to, flag->help, column, FLAG_COLUMN);
}

void help_overview(FILE *to, const command *const *commands, size_t count) {
  fputs("Usage: dodo COMMAND [OPTION...] [ARGUMENT...]\n\n"
        "Run GTA mission scripts without the game.\n",
        to);
  print_heading(to, "Commands");
  for (size_t i = 0; i < count; i++)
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

void help_command(FILE *to, const command *subject) {
  fprintf(to, "Usage: dodo %s %s\n\n", subject->name, subject->usage);
  print_wrapped(to, subject->summary, 0, 0);
  fputc('\n', to);
  print_wrapped(to, subject->details, 0, 0);
  print_heading(to, "Options");
  known_flag known[MAX_FLAGS];
  for (size_t i = 0, count = list_flags(subject, known); i < count; i++) {
    if (known[i].option && !known[i - 1].option) print_heading(to, "Game options");
    print_flag(to, &known[i]);
  }
  print_heading(to, "Examples");
  print_indented(to, subject->example);
}
