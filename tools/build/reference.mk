# The reference page and the editor annotations come from the opcodes' declarations. Both are
# committed, and `make test` fails while either is stale.

$(B)/reference: $(B)/obj/tools/build/reference.o $(B)/obj/bindings/text/opcode_facts.o $(CORE)
	$(LINK) $^ -lm -o $@

reference: $(B)/reference
	$(B)/reference docs/reference/opcodes.md bindings/lua/meta/opcodes.lua

test: $(B)/reference

.PHONY: reference
