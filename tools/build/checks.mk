# Checks beyond `make test`. Those with flags of their own build in a folder inside $(B).

files = $(sort $(shell find $(1) -name node_modules -prune -o -name '$(2)' -print))
C_FILES = $(call files,runtime opcodes bindings tests tools,*.[ch])
need = $(PACKAGES) need

format:
	$(need) clang-format
	clang-format -i $(C_FILES)

# `make lint TIDY=runtime/vm/fast.c` gives clang-tidy, which is slow, only those files.
TIDY = $(filter %.c,$(C_FILES))
lint: lint-format lint-lua lint-shell lint-layers lint-c
lint-format:
	$(need) clang-format
	clang-format --dry-run -Werror $(C_FILES)
lint-lua:
	$(need) lua-check
	luacheck -q --no-color .
lint-shell:
	$(need) shellcheck
	shellcheck -x $(call files,tools tests,*.sh) $(wildcard .ci/run)
lint-layers: $(CORE) $(MODULE) $(CLI)
	awk -f tools/build/layers.awk $(call files,runtime opcodes bindings tools,*.[ch])
	nm -A -P $(filter $(B)/obj/%,$^) | awk -f tools/build/calls.awk | tsort >/dev/null
lint-c: $(TIDY:%=tidy/%)
tidy/%: packages
	$(need) clang-tidy
	$(call start,tidy,$*)
	clang-tidy --quiet $* -- $(ALL_CFLAGS) -Iruntime -fno-caret-diagnostics -w
tidy/%: start = printf '  %-5s %s\n' $(1) $(2)

SANITIZE = -g -O1 -fno-omit-frame-pointer -fno-sanitize-recover=all \
  -fsanitize=address,undefined,float-cast-overflow

# lua5.4 can load a sanitized module only if the sanitizer's runtime is there first.
test-asan:
	mkdir -p $(B)/asan/bin
	printf '#!/bin/sh\nASAN_OPTIONS=detect_leaks=0 LD_PRELOAD=%s exec %s "$$@"\n' \
	  "$$(gcc -print-file-name=libasan.so)" "$$(command -v lua5.4)" >$(B)/asan/bin/lua5.4
	chmod +x $(B)/asan/bin/lua5.4
	PATH="$$(cd $(B)/asan/bin && pwd):$$PATH" DODO_SANITIZED=1 \
	  $(MAKE) B=$(B)/asan CC=gcc CFLAGS='$(SANITIZE)' test

# Older TSan runtimes cannot start under the wider address randomisation of newer kernels.
test-tsan:
	$(MAKE) B=$(B)/tsan CC=gcc CFLAGS='-g -O1 -fsanitize=thread' $(B)/tsan/tests/parallel_test
	CK_FORK=no setarch -R $(B)/tsan/tests/parallel_test

FUZZ = $(FUZZERS)
FUZZ_SECONDS = 60
fuzz:
	$(need) clang
	$(MAKE) B=$(B)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
	  $(FUZZ:%=$(B)/fuzz/fuzzers/%)
	sh tools/build/fuzz.sh $(B)/fuzz $(FUZZ_SECONDS) $(FUZZ)
$(FUZZERS:%=$(B)/fuzzers/%): $(B)/fuzzers/%: $(B)/obj/tests/fuzz/%.o $(B)/internal.a
	$(LINK) -fsanitize=fuzzer $^ $(TEST_LIBS) -o $@
# libFuzzer has no header that declares a target's entry point.
$(B)/obj/tests/fuzz/%.o: private WARNINGS += -Wno-missing-prototypes

coverage:
	[ ! -d $(B)/coverage ] || find $(B)/coverage -name '*.gcda' -exec rm {} +
	$(MAKE) B=$(B)/coverage CC=gcc CFLAGS='-O0 --coverage' test
	gcov --stdout $(patsubst $(B)/%,$(B)/coverage/%,$(filter $(B)/obj/%,$(CORE))) 2>/dev/null | \
	  awk -v least=95 -v missed=$(B)/coverage/missed.txt -f tools/build/coverage.awk

# `make bench SCM=path/to/main.scm` measures the memory of that script, not of a generated one.
ROUNDS = 7
bench: all $(B)/probe.so
	$(need) lua5.4
	DODO_BUILD=$(B) LUA_CPATH='$(B)/?.so' lua5.4 tests/extra/bench/run.lua $(ROUNDS) $(if $(SCM),"$(SCM)")
$(B)/probe.so: $(B)/obj/tests/extra/bench/probe.o
	$(LINK) -shared $^ -o $@

.PHONY: format lint lint-format lint-lua lint-shell lint-layers lint-c
.PHONY: test-asan test-tsan fuzz coverage bench
