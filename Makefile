# make          builds gamevpi and gamevpi.vpi, and gamevpi-viewer where SDL2 is installed
# make setup    installs what is missing; beside other goals, only what those need
# make demo     runs the examples, and leaves their pictures in build/demo
# make play     plays Breakout            make waves      opens a run in GTKWave
# make test     runs the tests
# make install  installs it; takes PREFIX, LIBDIR and DESTDIR, as make uninstall does
# make deb      builds a Debian package   make dist       builds a source tarball
# For contributors: clean, test-all, test-versions, lint, sanitize, fuzz, bench and coverage.
# V=1 shows the commands.

VERSION := 0.4.0
BUILD ?= build
PLUGIN ?= gamevpi.vpi
VIEWER := $(dir $(PLUGIN))gamevpi-viewer
COMMAND := $(dir $(PLUGIN))gamevpi
CFLAGS ?= -O2 -g
Q := $(if $(filter 1,$(V)),,@)

# Expanded only when used, so that `make setup` can install these tools first.
ICARUS_VPI = "$$(dirname "$$(command -v iverilog)")/iverilog-vpi"
VPI_INCLUDE = $(filter -I%,$(shell $(ICARUS_VPI) --cflags))
BREW = $(shell command -v brew >/dev/null && brew --prefix)
LIBRARY_FLAGS = $(shell pkg-config --cflags libpng zlib yaml-0.1 expat) $(addprefix -I,$(BREW:%=%/include))
LIBRARIES = $(shell pkg-config --libs libpng zlib) $(addprefix -L,$(BREW:%=%/lib)) -lgif -lm
COMMAND_LIBRARIES = $(shell pkg-config --libs yaml-0.1 expat) -ldl -pthread
SDL_FLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags sdl2))

WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wno-missing-field-initializers -Wno-float-conversion
LANGUAGE := -std=c11 -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE -DVERSION_NUMBER=$(VERSION) -Ivpi
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(LIBRARY_FLAGS) $(CPPFLAGS) $(CFLAGS)
ifeq ($(shell uname -s),Darwin)
MODULE_FLAGS := -bundle -undefined dynamic_lookup
else
MODULE_FLAGS := -shared -ldl
endif

SOURCES := $(filter-out vpi/viewer/%,$(wildcard vpi/*/*.c vpi/*/*/*.c vpi/*/*/*/*.c))
PAGE := $(wildcard vpi/io/reports/page/*)
EMBEDDED := $(wildcard vpi/command/vendor/stand_ins/*.v*) vpi/command/guards/guards.vh vpi/verilator/model.h $(wildcard vpi/verilator/*pp)
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/page.o
ICARUS_OBJECTS := $(filter $(BUILD)/vpi/icarus/%,$(OBJECTS))
COMMAND_OBJECTS := $(filter $(BUILD)/vpi/command/% $(BUILD)/vpi/verilator/%,$(OBJECTS))
CORE_OBJECTS := $(filter-out $(ICARUS_OBJECTS) $(COMMAND_OBJECTS),$(OBJECTS))

.PHONY: all viewer setup install uninstall dist deb clean FORCE
.DELETE_ON_ERROR:

all: $(PLUGIN) $(COMMAND) viewer

# --- Tools. need-GROUP names whatever is missing, with the command that installs it.

GROUPS_FOR_demo := build
GROUPS_FOR_all := build
GROUPS_FOR_install := build viewer
GROUPS_FOR_deb := build viewer deb
GROUPS_FOR_play := build viewer
GROUPS_FOR_waves := build waves
GROUPS_FOR_lint := build viewer verilator unit yosys lint
GROUPS_FOR_bench := build verilator test unit bench
GROUPS_FOR_fuzz := build fuzz
SETUP_FOR := $(MAKECMDGOALS)
SETUP_GROUPS = $(or $(strip $(foreach goal,$(SETUP_FOR),$(GROUPS_FOR_$(goal)) $(if $(TESTS_OF_$(goal)),$(TEST_GROUPS)))), \
    build viewer waves verilator yosys film)
AFTER_SETUP := $(filter setup,$(MAKECMDGOALS))

setup:
	$(Q)sh vpi/tools.sh install $(sort $(SETUP_GROUPS))

need-%: FORCE | $(AFTER_SETUP)
	$(if $(IS_BUILT),,$(Q)CC="$(CC)" sh vpi/tools.sh check $*)

# --- The plugin, the command and the viewer.

$(COMMAND): $(COMMAND_OBJECTS) $(CORE_OBJECTS) $(BUILD)/embedded.o
	@echo "  LD $@"
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES) $(COMMAND_LIBRARIES)

$(PLUGIN): $(ICARUS_OBJECTS) $(CORE_OBJECTS)
	@echo "  LD $@"
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(MODULE_FLAGS) $(LIBRARIES)

$(BUILD)/vpi/icarus/%.o: SIMULATOR_FLAGS = $(VPI_INCLUDE:-I%=-isystem %)
$(BUILD)/%.o: %.c | need-build
	@mkdir -p $(@D)
	@echo "  CC $<"
	$(Q)$(COMPILE) $(SIMULATOR_FLAGS) -fPIC -fno-plt -fvisibility=hidden -MMD -MP -c -o $@ $<

$(BUILD)/vpi/command/main.o $(BUILD)/vpi/command/usage.o: Makefile

BYTES_OF_FILE = od -An -v -tu1 $$file | sed 's/[0-9][0-9]*/&,/g'

# The report's HTML, CSS and script become arrays named after their files.
$(BUILD)/page.c: $(PAGE)
	@mkdir -p $(@D)
	$(Q)for file in $^; do \
	    echo "const unsigned char $$(basename $$file | tr . _)[] = {"; $(BYTES_OF_FILE); echo "0};"; \
	done >$@

$(BUILD)/embedded.c: $(EMBEDDED)
	@mkdir -p $(@D)
	$(Q){ echo '#include "command/embedded.h"'; echo 'const struct embedded embedded_files[] = {'; \
	for file in $^; do \
	    echo "{\"$$(basename $$file)\", (const char[]){"; $(BYTES_OF_FILE); echo "0}},"; \
	done; echo '{0}};'; } >$@

$(BUILD)/page.o $(BUILD)/embedded.o: %.o: %.c | need-build
	$(Q)$(COMPILE) -fPIC -fvisibility=hidden -c -o $@ $<

$(VIEWER): $(wildcard vpi/viewer/*) vpi/picture/font.c | need-viewer
	@echo "  CC $@"
	$(Q)$(COMPILE) $(SDL_FLAGS) $(LDFLAGS) -o $@ $(filter %.c,$^) $$(pkg-config --libs sdl2)

viewer: | need-build
	$(Q)if pkg-config --exists sdl2; then $(MAKE) --no-print-directory $(if $(Q),-s) $(VIEWER); \
	else echo "SDL2 is not installed, so there will be no window; all else works."; fi

docs/flags.md: $(COMMAND)
	$(Q)"$(abspath $(COMMAND))" --help=markdown >$@

-include $(OBJECTS:.o=.d)

# --- Installing. With neither PREFIX nor LIBDIR, the plugin goes to Icarus's own module folder, where
# vvp finds it unasked. Under sudo, PATH may not lead to that Icarus, so the build notes the folder.

MULTIARCH = $(if $(filter /usr /usr/,$(PREFIX)),$(shell $(CC) -print-multiarch 2>/dev/null))
LIBDIR ?= $(if $(PREFIX),$(PREFIX)/lib$(MULTIARCH:%=/%))
ICARUS_MODULE_DIR = $(shell cat $(BUILD)/module_dir 2>/dev/null || $(ICARUS_VPI) --install-dir)
MODULE_DIR = $(if $(LIBDIR),$(LIBDIR)/ivl,$(ICARUS_MODULE_DIR))
INSTALLER = DESTDIR="$(DESTDIR)" PREFIX="$(or $(PREFIX),/usr/local)" MODULE_DIR="$(MODULE_DIR)" sh vpi/install.sh

all: $(BUILD)/module_dir
$(BUILD)/module_dir: $(PLUGIN)
	$(Q)$(ICARUS_VPI) --install-dir >$@

install: FORCE | $(AFTER_SETUP)
	$(Q)$(MAKE) --no-print-directory -q IS_BUILT=1 $(COMMAND) $(BUILD)/module_dir || $(MAKE) --no-print-directory all
	$(Q)$(MAKE) --no-print-directory install-built

install-built: FORCE
	$(Q)$(INSTALLER) install $(COMMAND) $(PLUGIN) $(VIEWER)
	@test "$(MODULE_DIR)" = "$(ICARUS_MODULE_DIR)" || \
	    echo 'For plain vvp to find the plugin: export IVERILOG_VPI_MODULE_PATH="$(MODULE_DIR)"'

uninstall:
	$(Q)$(INSTALLER) uninstall

# --- Packages. Both land in DIST_FOLDER.

DIST := gamevpi-$(VERSION)
DIST_FOLDER ?= .
DIST_FILES := Makefile README.md CHANGELOG.md CONTRIBUTING.md docs rtl tb tests vpi .clang-format .clang-tidy

dist:
	rm -rf "$(BUILD)/$(DIST)" && mkdir -p "$(BUILD)/$(DIST)"
	cp -R $(DIST_FILES) "$(BUILD)/$(DIST)"
	tar -C "$(BUILD)" --exclude=__pycache__ -czf "$(DIST_FOLDER)/$(DIST).tar.gz" $(DIST)
	rm -rf "$(BUILD)/$(DIST)"

deb: all | need-viewer need-deb
	$(Q)rm -rf "$(BUILD)/deb"
	$(Q)$(MAKE) --no-print-directory install-built PREFIX=/usr DESTDIR="$(BUILD)/deb/debian/gamevpi"
	$(Q)sh vpi/deb.sh "$(BUILD)/deb" $(VERSION) "$(DIST_FOLDER)"

clean:
	rm -rf $(BUILD) $(PLUGIN) $(COMMAND) $(VIEWER) $(DIST).tar.gz gamevpi_$(VERSION)_*.deb

include tb/examples.mk tests/tests.mk
