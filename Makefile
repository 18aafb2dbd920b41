B ?= build
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers
LUA_CFLAGS := $(shell pkg-config --cflags lua5.4)
LUA_LIBS := $(shell pkg-config --libs lua5.4)
EDIT := $(shell pkg-config --exists libedit && echo -DHAVE_LIBEDIT)
EDIT_LIBS := $(shell pkg-config --libs libedit 2>/dev/null)
COMMANDS := $(patsubst bindings/cli/cmd_%.c,X(%),$(wildcard bindings/cli/cmd_*.c))
ALL_CFLAGS = -std=c11 -I. -ffp-contract=off -fno-math-errno -fPIC -fvisibility=hidden $(WARNINGS) $(LUA_CFLAGS) $(EDIT) $(CFLAGS)

objects = $(patsubst %.c,$(B)/obj/%.o,$(wildcard $(1)))
CORE := $(call objects,runtime/*/*.c opcodes/*.c) $(B)/gen/sample_files.o $(if $(wildcard opcodes/*.tsv),$(B)/gen/catalogue.o)
MODULE := $(call objects,bindings/lua/*.c bindings/common/*.c) $(B)/gen/lua_files.o
CLI := $(call objects,bindings/cli/*.c bindings/web/*.c) $(B)/gen/web_files.o $(B)/gen/cli_files.o $(B)/gen/meta_files.o
SUITES := $(patsubst tests/c/%.c,$(B)/tests/%,$(wildcard tests/c/*_test.c))

all: $(B)/dodo $(B)/dodo.so

$(B)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c $< -o $@
$(B)/obj/bindings/cli/main.o: ALL_CFLAGS += '-DCOMMANDS(X)=$(COMMANDS)'
$(B)/obj/bindings/cli/main.o: bindings/cli
$(B)/gen/%.o: $(B)/gen/%.c
	$(CC) $(ALL_CFLAGS) -MMD -MP -c $< -o $@

define embed
$(B)/gen/$(1).c: tools/embed.sh $(3)
	@mkdir -p $$(@D)
	@sh tools/embed.sh $(1) $(2) $(3) >$$@
endef
$(eval $(call embed,sample_files,scripts/data,$(wildcard scripts/data/*/*.* scripts/data/*/paths/*)))
$(eval $(call embed,lua_files,bindings/lua,$(wildcard bindings/lua/*.lua)))
$(eval $(call embed,web_files,bindings/web,$(wildcard bindings/web/*.html bindings/web/*.css bindings/web/*.js)))
$(eval $(call embed,cli_files,bindings/cli/files,$(wildcard bindings/cli/files/*)))
$(eval $(call embed,meta_files,bindings/lua/meta,$(wildcard bindings/lua/meta/*.lua)))
$(B)/gen/catalogue.c: tools/catalogue.awk $(wildcard opcodes/*.tsv)
	@mkdir -p $(@D)
	awk -f $^ >$@

$(B)/dodo: $(CLI) $(MODULE) $(CORE)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LUA_LIBS) $(EDIT_LIBS) -lm -o $@
$(B)/dodo.so: $(MODULE) $(CORE)
	$(CC) $(CFLAGS) -shared $^ -lm -o $@
$(B)/internal.a: $(CORE) $(MODULE) $(filter-out %/main.o,$(CLI))
	rm -f $@ && $(AR) rcs $@ $^
$(B)/tests/%: tests/c/%.c $(B)/internal.a
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -MMD -MP $< $(B)/internal.a $(LUA_LIBS) $(shell pkg-config --cflags --libs check) -lm -o $@

test: all $(SUITES)
	set -e; for suite in $(SUITES); do $$suite; done
	DODO_BUILD=$(abspath $(B)) $(B)/dodo test tests scripts

.PHONY: all test
.DELETE_ON_ERROR:
-include $(wildcard mk/*.mk) $(shell find $(B) -name '*.d' 2>/dev/null)
