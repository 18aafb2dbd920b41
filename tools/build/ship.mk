# Installing, the release tarball, and the Windows program. tests/extra/ship tries each.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
LUA_CMODDIR ?= $(PREFIX)/lib/lua/5.4

# $(call each_installed,ACTION) calls ACTION with the mode, source and destination of every file.
define each_installed
$(call $(1),755,$(B)/dodo,$(BINDIR)/dodo)
$(call $(1),644,$(B)/libdodo.a,$(LIBDIR)/libdodo.a)
$(call $(1),755,$(B)/libdodo.so,$(LIBDIR)/$(SONAME))
$(foreach file,$(wildcard runtime/*.h),$(call $(1),644,$(file),$(INCLUDEDIR)/$(notdir $(file)));)
$(call $(1),644,$(B)/dodo.pc,$(LIBDIR)/pkgconfig/dodo.pc)
$(call $(1),755,$(B)/dodo.so,$(LUA_CMODDIR)/dodo.so)
$(call $(1),644,$(B)/dodo.1,$(DATADIR)/man/man1/dodo.1)
$(foreach file,$(meta_files),$(call $(1),644,$(file),$(DATADIR)/dodo/meta/$(notdir $(file)));)
endef
put = echo "  install $(DESTDIR)$(3)" && mkdir -p "$$(dirname "$(DESTDIR)$(3)")" && \
  install -m $(1) $(2) "$(DESTDIR)$(3)" || exit
take = rm -f "$(DESTDIR)$(3)" || exit
# The loader finds a library in /usr/local/lib only through its cache.
refresh_loader = [ -n "$(DESTDIR)" ] || [ "$$(id -u)" != 0 ] || ldconfig || true

install: all $(B)/dodo.pc $(B)/dodo.1
	$(call each_installed,put)
	mkdir -p "$(DESTDIR)$(DATADIR)/dodo/vectors"
	cp -R tests/conformance/flight/. "$(DESTDIR)$(DATADIR)/dodo/vectors"
	cp -R tests/conformance/weapons tests/conformance/vm tests/conformance/cleo "$(DESTDIR)$(DATADIR)/dodo/vectors"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libdodo.so"
	$(refresh_loader)

uninstall:
	$(call each_installed,take)
	rm -f "$(DESTDIR)$(LIBDIR)/libdodo.so"
	rm -rf "$(DESTDIR)$(DATADIR)/dodo/vectors"
	rmdir "$(DESTDIR)$(DATADIR)/dodo/meta" "$(DESTDIR)$(DATADIR)/dodo" 2>/dev/null || true
	$(refresh_loader)

# Made anew each time, as the folders are given on the command line.
$(B)/dodo.pc: packages
	mkdir -p $(@D) && rm -f $@
	printf '%s\n' "prefix=$(PREFIX)" "libdir=$(LIBDIR)" "includedir=$(INCLUDEDIR)" | \
	  sed 's/ /\\ /g' >$@
	printf '%s\n' '' 'Name: dodo' 'Description: Run GTA mission scripts without the game' \
	  'Version: $(VERSION)' 'Cflags: -I$${includedir}' 'Libs: -L$${libdir} -ldodo' \
	  'Libs.private: $(strip $(LIBS))' >>$@

$(B)/dodo.1: tools/build/manual.awk $(B)/dodo
	$(call start,man,$@)
	for command in '' $$($(B)/dodo --help | awk '/^$$/ { on = 0 } on { print $$1 } /^Commands:/ { on = 1 }'); \
	  do $(B)/dodo $$command --help || exit; done >$(B)/gen/help.txt
	awk -v version=$(VERSION) -f $< $(B)/gen/help.txt >$@

# In a checkout, the files that git tracks; in an unpacked tarball, all but what was built. Either
# way the tarball also gets a fresh amalgamation/.
DIST = $(B)/dodo-$(VERSION).tar.gz
dist: amalgamation
	$(call start,tar,$(DIST)) && mkdir -p $(B)
	if [ -e .git ]; then git ls-files -z; else \
	  find . \( -path ./build -o -path ./amalgamation -o -samefile $(B) -o -name node_modules -o -name '*.rock' \) -prune \
	    -o -type f -printf '%P\0'; fi >$(B)/dist-files
	tar -czf $(DIST) --owner=0 --group=0 --numeric-owner --transform 's|^|dodo-$(VERSION)/|S' \
	  --null -T $(B)/dist-files -C $(B) amalgamation

# LuaRocks wants the whole address of the source, which the committed rockspec cannot know.
ROCKSPEC = dodo-$(VERSION)-1.rockspec
SOURCE_URL = file://$$(cd $(B) && pwd)/$(notdir $(DIST))
rockspec: dist
	$(call start,write,$(B)/$(ROCKSPEC))
	sed "s|url = \".*\"|url = \"$(SOURCE_URL)\"|" $(ROCKSPEC) >$(B)/$(ROCKSPEC)

rock: rockspec
	$(PACKAGES) need luarocks
	cd $(B) && luarocks --lua-version 5.4 pack $(ROCKSPEC)

MINGW ?= x86_64-w64-mingw32
# mingw's own printf spells numbers as C99 does; the system's does not.
WINDOWS_CPPFLAGS = -D__USE_MINGW_ANSI_STDIO
WINDOWS_CFLAGS = -O2

windows: $(B)/windows/liblua.a $(B)/windows/manifest.o
	rm -f $(B)/windows/dodo.exe
	$(MAKE) B=$(B)/windows CC=$(MINGW)-gcc CPPFLAGS=$(WINDOWS_CPPFLAGS) CFLAGS='$(WINDOWS_CFLAGS)' \
	  LDFLAGS='-s -static -Wl,--stack,8388608' LUA_CFLAGS='-isystem $(LUA_SOURCE)' LUA_LIBS='$^' \
	  EDIT_CFLAGS= EDIT_LIBS= EXE=.exe $(B)/windows/dodo.exe
	cp $(B)/windows/dodo.exe $(B)/dodo.exe
	echo 'Built $(B)/dodo.exe'

mingw: $(filter setup,$(MAKECMDGOALS))
	command -v $(MINGW)-gcc >/dev/null || $(PACKAGES) need gcc-mingw-w64-x86-64-win32

$(B)/lua-source/lua.h: | $(filter setup,$(MAKECMDGOALS))
	$(PACKAGES) need dpkg-dev
	sh tools/build/lua-source.sh $(@D)

# File by file: `ld -r` spoils the unwind tables, and then the first Lua error never returns.
$(B)/windows/liblua.a: $(LUA_SOURCE)/lua.h | mingw
	$(call start,cc,$(LUA_SOURCE))
	rm -f $@
	for file in $$(cd $(LUA_SOURCE) && ls l*.c | grep -vx -e lua.c -e luac.c); do \
	  $(MINGW)-gcc $(WINDOWS_CPPFLAGS) -O2 $(EXACT) -c $(LUA_SOURCE)/$$file -o $(@D)/$$file.o && \
	  $(MINGW)-ar rcs $@ $(@D)/$$file.o || exit; done

$(B)/windows/manifest.o: tools/build/windows.manifest | mingw
	mkdir -p $(@D)
	echo '1 24 "$<"' | $(MINGW)-windres -o $@

.PHONY: install uninstall dist rockspec rock windows mingw
