# Tests, and the checks for contributors. The top-level Makefile includes this.

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c))
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/*_fuzz.c))
# The longest files start first, so that the cores finish together.
LONGEST := $(addprefix tests/e2e/,designs.bats vga.bats capture.bats goldens.bats frames.bats extensions.bats class.bats time_limit.bats)
QUICK_TESTS := $(LONGEST) $(filter-out $(LONGEST),$(wildcard tests/e2e/*.bats)) $(UNIT_TESTS)
ON_BOTH_ENGINES := $(patsubst %,verilator:tests/e2e/%.bats,power_up boards tiny_tapeout auto resets colours clocks devices displays window fixes causes language data time_limit reference)
# These spend their time in a C++ compiler, a browser or long simulations.
SLOW_TESTS := $(wildcard tests/slow/*.bats) $(ON_BOTH_ENGINES)
TESTS_OF_test := $(QUICK_TESTS)
TESTS_OF_test-slow := $(SLOW_TESTS)
TESTS_OF_test-all := $(SLOW_TESTS) $(QUICK_TESTS)
TESTS_OF_test-versions := $(TESTS_OF_test-all)
TESTS_OF_coverage := $(TESTS_OF_test-all)
# These spend their time simulating and forking, which a sanitiser slows most.
LONG_IF_SANITISED := $(patsubst %,tests/e2e/%.bats,designs extensions auto clocks stand_ins capture window play)
TESTS_OF_sanitize := tests/slow/plugin.bats $(filter-out $(if $(SKIP_LONG),$(LONG_IF_SANITISED)),$(QUICK_TESTS))
TESTS_OF_test-plugin := $(TESTS_OF_sanitize)
TESTS ?= $(or $(strip $(foreach goal,$(SETUP_FOR),$(TESTS_OF_$(goal)))),$(QUICK_TESTS))
# A bats file names the groups of vpi/tools.sh that it needs, on a line "# needs: GROUP...".
TEST_GROUPS := build test $(if $(filter $(UNIT_TESTS),$(TESTS)),unit) $(if $(filter verilator:% verilator,$(TESTS) $(DIFFERENTIAL)),verilator) \
    $(shell sed -n 's/^. needs: //p' /dev/null $(filter %.bats,$(subst verilator:,,$(TESTS))))
FUZZ_SECONDS ?= 30
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
CPP_FILES := $(wildcard vpi/*/*.[ch]pp tests/*/*.cpp)
C_FILES := $(wildcard vpi/*/*.[ch] vpi/*/*/*.[ch] vpi/*/*/*/*.[ch] tests/*/*.[ch])

.PHONY: test test-slow test-all test-plugin test-versions list-on-both-engines sanitize sanitize-threads coverage fuzz run-fuzzers bench lint

WITH_FAKE_HOST := $(CORE_OBJECTS) $(BUILD)/tests/unit/fake_host.o
# The command's phases, less the running of other programs.
PHASES := $(filter $(addprefix $(BUILD)/vpi/command/,project/% verilog/% vendor/% plan.o request.o complete.o list_file.o embedded.o),$(OBJECTS)) \
    $(BUILD)/embedded.o
$(BUILD)/tests/unit/phases_test: $(PHASES) $(BUILD)/vpi/command/tool.o
$(BUILD)/tests/unit/generated_test: $(filter $(addprefix $(BUILD)/vpi/command/engines/,generated/% stepping/%) %/model_headers.o,$(OBJECTS))
$(BUILD)/tests/fuzz/project_fuzz: $(PHASES)
-include $(BUILD)/tests/unit/fake_host.d

$(UNIT_TESTS): $(BUILD)/%: %.c tests/unit/test.h $(WITH_FAKE_HOST) | need-unit
	@mkdir -p $(@D)
	@echo "  CC $<"
	$(Q)$(COMPILE) -o $@ $< $(filter %.o,$^) $(LIBRARIES) $(COMMAND_LIBRARIES) $$(pkg-config --cflags --libs cmocka)

test test-slow test-all test-plugin: all $(filter $(UNIT_TESTS),$(TESTS)) | $(TEST_GROUPS:%=need-%)
	$(Q)CACHE="$(abspath $(BUILD))/cache" tests/run.sh "$(dir $(PLUGIN))" $(TESTS)

test-versions: all | $(TEST_GROUPS:%=need-%)
	+$(Q)tests/versions.sh all

list-on-both-engines:
	@echo $(ON_BOTH_ENGINES)

variant = $(MAKE) --no-print-directory BUILD=$(BUILD)/$(1) PLUGIN=$(BUILD)/$(1)/gamevpi.vpi

# vvp is not built with ASan, so the runtime is preloaded, and vvp's own habits are let pass.
# A finding exits 99, which no test expects. Only the unit tests check for leaks.
VVP_ASAN := exitcode=99:detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:quarantine_size_mb=16
# Only the command is built with it. A model's thread touches only the blocks that it fills, and
# vvp could not load such a plugin.
sanitize-threads: all | $(AFTER_SETUP)
	+$(Q)$(call variant,threads) CFLAGS="-O1 -g -fsanitize=thread" all
	$(Q)cp $(PLUGIN) $(BUILD)/threads
	$(Q)TSAN_OPTIONS=exitcode=99:die_after_fork=0 CACHE="$(abspath $(BUILD))/cache" setarch -R \
	    tests/run.sh $(BUILD)/threads tests/slow/stepping.bats

sanitize: | $(AFTER_SETUP)
	@mkdir -p $(BUILD)/sanitize/bin
	$(Q)printf '#!/bin/sh\nLD_PRELOAD=%s ASAN_OPTIONS=%s exec %s "$$@"\n' "$$($(CC) -print-file-name=libasan.so)" \
	    $(VVP_ASAN) "$$(command -v vvp)" >$(BUILD)/sanitize/bin/vvp && chmod +x $(BUILD)/sanitize/bin/vvp
	+$(Q)UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 PATH="$(abspath $(BUILD))/sanitize/bin:$$PATH" \
	    $(call variant,sanitize) CFLAGS="-O1 -g $(SANITIZERS)" test-plugin

coverage: | $(AFTER_SETUP)
	$(Q)rm -rf $(BUILD)/coverage
	+$(Q)$(call variant,coverage) CFLAGS="-O0 -g --coverage" test-all
	$(Q)gcov -n $$(find $(BUILD)/coverage -name '*.gcda' -not -path '*/tests/*') | tail -n 1

$(FUZZERS): $(BUILD)/%: %.c $(WITH_FAKE_HOST)
	@mkdir -p $@.corpus
	$(Q)$(COMPILE) -fsanitize=fuzzer -o $@ $^ $(LIBRARIES) $(COMMAND_LIBRARIES)

# The command frees little, so its fuzzer is started anew for each few seconds.
run-fuzzers: $(FUZZERS)
	$(Q)for fuzzer in $(abspath $^); do \
	    case $$fuzzer in *project_fuzz) leaks=0 seconds=5 ;; *) leaks=1 seconds=$(FUZZ_SECONDS) ;; esac; \
	    for round in $$(seq 1 $$seconds $(FUZZ_SECONDS)); do \
	        (cd $(BUILD) && ASAN_OPTIONS=detect_leaks=$$leaks $$fuzzer -max_total_time=$$seconds -max_len=200 -timeout=20 \
	            -artifact_prefix=$$fuzzer. $$fuzzer.corpus >$$fuzzer.log 2>&1) || { tail -n 60 $$fuzzer.log; exit 1; }; \
	    done; \
	    echo "$${fuzzer##*/}: $$(tail -n 1 $$fuzzer.log)"; \
	done

# Clang objects to NULL + 0, which is how a loop over an empty list finds its end.
FUZZER_FLAGS := -fsanitize=fuzzer-no-link -fno-sanitize=pointer-overflow
fuzz: | need-fuzz
	+$(Q)$(call variant,fuzz) CC=clang CFLAGS="-O1 -g $(SANITIZERS) $(FUZZER_FLAGS)" run-fuzzers

$(BUILD)/feed: tests/bench/feed.c $(WITH_FAKE_HOST)
	$(Q)$(COMPILE) -o $@ $^ $(LIBRARIES)

bench: all $(BUILD)/feed | need-bench
	$(Q)python3 tests/bench/bench.py "$(dir $(PLUGIN))" $(BUILD)/feed $(ROWS)

# The analyser's default budget takes five times as long.
ANALYSER_FLAGS := -Xclang -analyzer-config -Xclang max-nodes=40000
LINT_FLAGS = $(LANGUAGE) $(LIBRARY_FLAGS) $(VPI_INCLUDE:-I%=-isystem %) $(SDL_FLAGS)
lint: | need-build need-viewer need-verilator need-unit need-yosys need-lint
	$(Q)clang-format --dry-run -Werror $(C_FILES) $(CPP_FILES)
	@echo "compiler warnings and clang-tidy"
	$(Q)$(CC) $(LINT_FLAGS) $(WARNINGS) -Werror -fsyntax-only $(SOURCES) $(wildcard vpi/viewer/*.c)
	$(Q)echo $(filter %.c,$(C_FILES)) | xargs -P "$$(getconf _NPROCESSORS_ONLN)" -n 1 \
	    sh -c 'clang-tidy --quiet "$$@" -- $(LINT_FLAGS) $(ANALYSER_FLAGS) 2>/dev/null' -
	shellcheck vpi/*.sh tests/*.sh tests/lab/*.sh $(wildcard .ci/run)
	shellcheck --shell=bash --exclude=SC2016,SC2030,SC2031,SC2154 tests/*/*.bats tests/e2e/*.bash
	flake8 --max-line-length=100 tests
	tsc --noEmit --allowJs --checkJs --strict --target es2020 vpi/io/reports/page/*.js
	for design in rtl/*.v; do verilator --lint-only -Wall -Irtl $$design || exit; done
	for design in breakout nes_background; do \
	    verilator --lint-only -Wall -GAS_PUBLISHED=1 rtl/$$design.v || exit; done
	for design in $(basename $(notdir $(wildcard rtl/*.v))); do \
	    yosys -q -p "read_verilog -defer rtl/*.v; synth -top $$design -run :fine; check -assert" || exit; done
