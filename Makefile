# `make` builds the command, the Lua module and the C library; `make setup demo` and
# `make setup test` first install what is missing. docs/reference/development.md lists the other targets,
# which are in tools/build/*.mk. B names the build folder, and V=1 shows each command.
B ?= build
CFLAGS ?= -O2 -g
OBJCOPY ?= objcopy
PKG_CONFIG ?= pkg-config
# For Windows and WebAssembly: the folder that holds lua.h and lapi.c. By default it is fetched from
# the system's source package.
LUA_SOURCE ?= $(B)/lua-source
VERSION := $(shell sed -n 's/.*define DODO_VERSION "\(.*\)"/\1/p' runtime/dodo.h)
SONAME = libdodo.so.1

# The library builds and passes its tests with nothing in tools/ but build/.
HAS_TOOLS := $(wildcard tools/cli)
all: $(if $(HAS_TOOLS),$(B)/dodo) library
library: $(B)/dodo.so $(B)/libdodo.a $(B)/libdodo.so

# ---- Packages ----

# Runs a command once, when a recipe first needs the answer, which is after `setup` has run.
once = $(eval $(1) := $$(shell $(2) 2>/dev/null))$($(1))
ask = $(call once,$(1),$(PKG_CONFIG) $(2))
LUA_NAME = $(call once,LUA_NAME,$(PACKAGES) lua-name)
LUA_CFLAGS = $(call ask,LUA_CFLAGS,--cflags $(LUA_NAME))
LUA_LIBS = $(call ask,LUA_LIBS,--libs $(LUA_NAME))
# The debugger's prompt uses libedit where it is installed, and loads it only when it needs it.
EDIT_LIBS = $(if $(call ask,HAS_LIBEDIT,--libs libedit),-ldl)
EDIT_CFLAGS = $(if $(EDIT_LIBS),-DHAVE_LIBEDIT)
CHECK_FLAGS = $(call ask,CHECK_FLAGS,--cflags --libs check)

PACKAGES = CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' LUA_PC='$(LUA_PC)' sh tools/build/packages.sh
FOR_C = gcc libc6-dev
FOR_LUA := $(if $(filter file,$(origin LUA_CFLAGS)),pkg-config liblua5.4-dev)
FOR_TESTS = lua5.4 check

setup:
	$(PACKAGES) install $(FOR_C) $(FOR_LUA) $(FOR_TESTS) --also libedit-dev

# One check for all the goals, so that one message names everything that is missing.
packages: $(filter setup,$(MAKECMDGOALS))
	$(PACKAGES) need $(FOR_C) \
	  $(if $(filter-out $(B)/libdodo.%,$(or $(MAKECMDGOALS),all)),$(FOR_LUA)) \
	  $(if $(filter test,$(MAKECMDGOALS)),$(FOR_TESTS))

# ---- Compiling ----

# Flags that only some compilers and linkers have are used where they are accepted.
accepted = $(call once,$(1),sh tools/build/accepts.sh '$(CC) $(2)' $(3))
comma = ,
NO_INTERPOSING = $(call accepted,NO_INTERPOSING,-fPIC,-fno-semantic-interposition)
SYMBOLIC = $(call accepted,SYMBOLIC,-shared -fPIC,-Wl$(comma)-Bsymbolic)
NAMED = $(call accepted,NAMED,-shared -fPIC,-Wl$(comma)-soname$(comma)$(SONAME))
NATIVE_CODE = $(call accepted,NATIVE_CODE,-flto -r -nostdlib,'-Wno-error -flinker-output=nolto-rel')
ALIGNED = $(call accepted,ALIGNED,-fPIC,-falign-functions=4096 -falign-labels=32)
# macOS keeps iconv outside its C library, and wants to be told that a module's host has Lua.
MACOS := $(filter Darwin,$(shell uname -s))
LIBS = -lm $(if $(MACOS),-liconv)
HOST_HAS_LUA = $(if $(MACOS),-undefined dynamic_lookup)

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
  -Wno-missing-field-initializers
# These come after CFLAGS, since floats must round in the same way in every build.
EXACT = -fno-fast-math -fno-math-errno -ffp-contract=off
ALL_CFLAGS = -std=c11 -I. -fPIC -fvisibility=hidden $(NO_INTERPOSING) $(WARNINGS) \
  -ffunction-sections -fdata-sections $(if $(HAS_TOOLS),,-DWITHOUT_TOOLS) \
  $(LUA_CFLAGS) $(EDIT_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(EXACT)

objects = $(patsubst %.c,$(B)/obj/%.o,$(sort $(wildcard $(1))))
CORE := $(call objects,runtime/*/*.c runtime/*/*/*.c opcodes/*/*.c) \
  $(B)/gen/sample_files.o $(B)/gen/catalogue.o $(B)/gen/constants.o
MODULE := $(call objects,bindings/*/*.c) $(B)/gen/lua_files.o
CLI := $(filter-out $(B)/obj/tools/build/% $(B)/obj/tools/playground/%,$(call objects,tools/*/*.c)) \
  $(B)/gen/web_files.o $(B)/gen/debugger_files.o $(B)/gen/cli_files.o $(B)/gen/meta_files.o \
  $(B)/gen/lesson_files.o $(B)/gen/lesson_pages.o

start = mkdir -p $(@D) && printf '  %-5s %s\n' $(1) $(2)

# Changes when the compiler or its flags do, so that no build mixes objects of two kinds.
$(B)/flags: packages
	mkdir -p $(@D)
	flags='$(subst ',,$(CC) $(ALL_CFLAGS))'; [ "$$flags" = "$$(cat $@ 2>/dev/null)" ] || echo "$$flags" >$@

$(B)/obj/%.o: %.c $(B)/flags
	$(call start,cc,$<)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c $< -o $@
# The fast interpreter's speed differs by up to a quarter with its place in a page, so that is fixed.
$(B)/obj/runtime/vm/fast.o: private ALL_CFLAGS += $(ALIGNED)
$(B)/gen/%.o: $(B)/gen/%.c $(B)/flags
	$(CC) $(ALL_CFLAGS) -MMD -MP -c $< -o $@

# $(call embed,NAME,FOLDER,PATTERNS) compiles files in, as `const dodo_file NAME[]`.
define embed
$(1) := $(sort $(wildcard $(addprefix $(2)/,$(3))))
$(B)/gen/$(1).c: tools/build/embed.sh $$($(1)) $$(sort $$(dir $$($(1))))
	$$(call start,embed,$(2))
	sh tools/build/embed.sh $(1) $(2) $$($(1)) >$$@
endef
$(eval $(call embed,sample_files,scripts/data,*/*.* */paths/*))
$(eval $(call embed,lua_files,bindings/lua,*.lua))
$(eval $(call embed,meta_files,bindings/lua/meta,*.lua))
$(eval $(call embed,web_files,tools/replay,*.html *.css *.js))
$(eval $(call embed,debugger_files,tools/debugger,*.lua))
$(eval $(call embed,cli_files,tools/cli/files,*))
$(eval $(call embed,lesson_files,scripts/lessons,*.lua *.sasm *.sc))
$(eval $(call embed,lesson_pages,docs/lessons,*.md))

# The families are listed in this order, with the flight opcodes first.
$(B)/gen/catalogue.c: tools/build/catalogue.awk opcodes/catalogue.tsv opcodes/world/flight.c \
  $(sort $(wildcard opcodes/world/*.c)) $(sort $(wildcard opcodes/language/*.c))
	$(call start,awk,$<)
	awk -f $^ | awk -f tools/build/pool.awk >$@

$(B)/gen/constants.c: tools/build/constants.awk opcodes/constants.tsv opcodes/operand_groups.tsv
	$(call start,awk,$<)
	awk -f $^ >$@

# ---- Linking ----

LINK = $(call start,link,$@) && $(CC) $(CFLAGS) $(EXACT) $(LDFLAGS)

$(B)/dodo$(EXE): $(CLI) $(MODULE) $(CORE)
	$(LINK) $^ $(LUA_LIBS) $(EDIT_LIBS) $(LIBS) -pthread -o $@

# The module takes Lua from the program that loads it.
$(B)/dodo.so: $(MODULE) $(CORE)
	$(LINK) -shared $(SYMBOLIC) $(HOST_HAS_LUA) $^ $(LIBS) -o $@

$(B)/libdodo.so: $(CORE)
	$(LINK) -shared $(SYMBOLIC) $(NAMED) $^ $(LIBS) -o $@
	ln -sf libdodo.so $(B)/$(SONAME)

# One object, in which every name but dodo_* is local and so cannot clash with a user's. Under
# -flto it is compiled to machine code here. The linker of macOS makes hidden names local by itself.
$(B)/libdodo.a: $(CORE)
	$(call start,link,$@)
	$(CC) $(filter -O% -m% -flto% -fuse-ld=%,$(CFLAGS) $(LDFLAGS)) $(EXACT) -fPIC -r -nostdlib \
	  $(if $(filter -flto%,$(CFLAGS)),$(NATIVE_CODE)) $^ -o $(B)/obj/libdodo.o
	$(if $(MACOS),,$(OBJCOPY) --localize-hidden $(B)/obj/libdodo.o)
	rm -f $@ && $(AR) rcs $@ $(B)/obj/libdodo.o

# ---- Testing ----

SUITES := $(patsubst tests/c/%.c,$(B)/tests/%,$(sort $(wildcard tests/c/*_test.c)))
FUZZERS := $(basename $(notdir $(sort $(wildcard tests/fuzz/*.c))))
FUZZERS := $(if $(HAS_TOOLS),$(FUZZERS),$(basename $(notdir $(shell grep -L '"tools/' tests/fuzz/*.c))))
REPLAYS := $(FUZZERS:%=$(B)/replay/%)
TEST_LIBS = $(LUA_LIBS) $(EDIT_LIBS) $(LIBS)

# Tests reach internal names through this.
$(B)/internal.a: $(CORE) $(MODULE) $(if $(HAS_TOOLS),$(filter-out %/main.o,$(CLI)))
	rm -f $@ && $(AR) rcs $@ $^

$(SUITES): $(B)/tests/%: $(B)/obj/tests/c/%.o $(B)/internal.a
	$(LINK) $^ $(CHECK_FLAGS) $(TEST_LIBS) -o $@
$(B)/tests/allocation_test: private TEST_LIBS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free

# A fuzz target without libFuzzer, to run its seeds and its finds.
$(REPLAYS): $(B)/replay/%: $(B)/obj/tests/fuzz/%.o $(B)/obj/tests/c/fuzz_replay.o $(B)/internal.a
	$(LINK) $^ $(TEST_LIBS) -o $@

test-programs: $(SUITES) $(REPLAYS)
test: all test-programs
	DODO_CC='$(CC) $(CFLAGS) $(LDFLAGS)' sh tools/build/test.sh $(B) $(SUITES) $(REPLAYS)

demo: all
	printf '\n$$ %s\n' '$(B)/dodo run scripts/sam.lua'
	$(B)/dodo run scripts/sam.lua

clean:
	rm -rf $(B)

.PHONY: all library setup packages test-programs test demo clean
.DELETE_ON_ERROR:
.SUFFIXES:
MAKEFLAGS += --no-print-directory
$(V).SILENT:
-include $(wildcard tools/build/*.mk $(B)/gen/*.d $(B)/obj/*/*.d $(B)/obj/*/*/*.d $(B)/obj/*/*/*/*.d)
