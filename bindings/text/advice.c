#include "bindings/text/advice.h"
#include "bindings/text/opcode_facts.h"

#include <string.h>

static const struct {
  const char *rule; /* or remedy */
  const char *text; /* continues the first line of the message */
  void (*add_example)(buffer *out, const dodo_opcode *op); /* a line under it, or NULL */
} table[] = {
    {"unknown-opcode", " (with --opcode, or in Lua with game:declare)"},
    {"not-in-game",
     ". If a plug-in supplies it, declare its signature with --opcode or game:declare"},
    {"no-handler",
     ". Skip all such with unknown_opcodes = \"skip\" (--unknown-opcodes skip), or supply it from Lua (--with FILE)",
     add_define_line},
    {"memory-opcode",
     ". Skip it with unknown_opcodes = \"skip\" (--unknown-opcodes skip), or supply it from Lua (--with FILE), with game:assume or like this",
     add_define_line},
    {"boot", "; add --boot, or in Lua boot = true"},
    {"wrong-game", " (on the command line, with --game)"},
    {"not-outside", "; replace it with game:define"},
    {"flow-opcode", "; Lua has if, while, game:wait and game:start"},
    {"no-wait", " (--max-instructions)"},
    {"time-limit", "; if it needs longer, raise timeout_ms (--timeout)"},
    {"host-thread", " (it is a Lua thread, from game:start)"},
};

void advice_add(buffer *out, const dodo_error *error, const dodo_game *game) {
  dodo_error_parts parts = dodo_error_fields(error);
  const char *rest = parts.cause + strcspn(parts.cause, "\n");
  buffer_add(out, error->message, (size_t)(rest - error->message));
  const dodo_opcode *op =
      game && parts.opcode >= 0
          ? dodo_opcode_by_id(dodo_game_opcodes(game), (unsigned)parts.opcode, NULL)
          : NULL;
  void (*add_example)(buffer *, const dodo_opcode *) = NULL;
  for (size_t i = 0; i < COUNT(table); i++) {
    if (strcmp(table[i].rule, parts.rule) != 0 && strcmp(table[i].rule, parts.remedy) != 0)
      continue;
    buffer_text(out, table[i].text);
    if (op) add_example = table[i].add_example;
  }
  if (add_example) {
    buffer_text(out, ":\n  ");
    add_example(out, op);
  } else if (error->status == DODO_FAULT && *parts.rule) {
    buffer_printf(out, " [%s]", parts.rule);
  }
  buffer_text(out, rest);
}
