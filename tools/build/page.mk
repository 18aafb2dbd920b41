# The two web pages: building the playground, and checking it and the replay in real browsers. These
# are targets of their own, so that `make` and `make test` need no npm, Emscripten or browser.

playground: $(B)/playground.html

$(B)/playground.html: tools/build/playground.js wasm node_modules
	$(call start,pack,$@)
	node $< $(B)/wasm $(LUA_SOURCE) "$$(em-config EMSCRIPTEN_ROOT)" $@

# Debian's Emscripten looks for its own JavaScript modules in NODE_PATH.
WASM_CFLAGS = -O2
wasm: $(LUA_SOURCE)/lua.h
	command -v emcc >/dev/null || $(PACKAGES) need emscripten
	mkdir -p $(B)/wasm
	echo '#define DEB_HOST_MULTIARCH "none"' >$(B)/wasm/lua5.4-deb-multiarch.h
	NODE_PATH=/usr/share/nodejs $(MAKE) B=$(B)/wasm CC=emcc CFLAGS='$(WASM_CFLAGS) -fno-PIC -Qunused-arguments' LDFLAGS= \
	  LUA_SOURCE=$(LUA_SOURCE) LUA_CFLAGS='-isystem $(LUA_SOURCE) -isystem $(B)/wasm' \
	  EDIT_LIBS= $(B)/wasm/dodo.js

LUA_FILES = $(filter-out %/lua.c %/luac.c,$(wildcard $(LUA_SOURCE)/l*.c))
$(B)/lua/%.o: $(LUA_SOURCE)/%.c $(B)/flags
	$(call start,cc,$<)
	$(CC) $(LUA_CFLAGS) $(CFLAGS) $(EXACT) -c $< -o $@

# The whole command, which tools/playground/worker.js starts anew for each run.
$(B)/dodo.js: $(call objects,tools/playground/*.c) $(CLI) $(MODULE) $(CORE) \
  $(LUA_FILES:$(LUA_SOURCE)/%.c=$(B)/lua/%.o)
	$(LINK) $^ -o $@ -sMODULARIZE -sEXPORT_NAME=startDodo -sENVIRONMENT=worker -sINVOKE_RUN=0 \
	  -sEXIT_RUNTIME -sEXPORTED_RUNTIME_METHODS=FS,callMain,ccall -sDYNAMIC_EXECUTION=0 \
	  -sTOTAL_STACK=8MB -sINITIAL_MEMORY=16MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=1GB

node_modules: package.json package-lock.json
	$(PACKAGES) need npm
	npm ci --silent
	touch $@

lint-js: node_modules
	node_modules/.bin/eslint --config tools/build/eslint.config.js --max-warnings 0 .
	node_modules/.bin/tsc --project tools/build/tsconfig.json

# $(call drive,NAME) runs a page's tests in each browser. SCREENSHOTS=FOLDER also saves pictures there.
BROWSERS = chromium firefox-esr
drive = $(PACKAGES) need $(BROWSERS) && for browser in $(BROWSERS); do \
  BROWSER=$$browser DODO="$(abspath $(B))/dodo" SCREENSHOTS='$(SCREENSHOTS)' \
  node --test-reporter=spec tests/extra/page/$(1).test.js || exit; done

test-page: $(B)/dodo node_modules
	$(call drive,replay)

test-playground: $(B)/dodo $(B)/playground.html
	$(call drive,playground)

.PHONY: playground wasm lint-js test-page test-playground
