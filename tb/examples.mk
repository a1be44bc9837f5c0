# The examples: make demo, play and waves. The top-level Makefile includes this.

DEMO := $(BUILD)/demo
SIMULATE = vvp -M"$(dir $(PLUGIN))" -mgamevpi

.PHONY: demo play waves

$(BUILD)/tb/%.vvp: tb/%_tb.v $(wildcard rtl/*.v) | need-build
	@mkdir -p $(@D)
	$(Q)iverilog -g2012 -s $*_tb $(PARAMETERS) -o $@ $^

$(BUILD)/tb/nes_scroll.vvp: PARAMETERS := -Pnes_scroll_tb.FRAMES=40
$(BUILD)/tb/nes_parallax.vvp: PARAMETERS := -Pnes_parallax_tb.FRAMES=64
$(BUILD)/tb/breakout_plus_play.vvp: tb/breakout_plus_tb.v rtl/breakout_plus.v | need-build
	@mkdir -p $(@D)
	$(Q)iverilog -g2012 -Pbreakout_plus_tb.PLAY=1 -o $@ $^
$(BUILD)/tb/published.vvp: tb/breakout_game_tb.v rtl/breakout.v | need-build
	@mkdir -p $(@D)
	$(Q)iverilog -g2012 -Pbreakout_game_tb.AS_PUBLISHED=1 -o $@ $^

example = $(Q)printf '\n== %s\n' "$(2)" && $(SIMULATE) $(BUILD)/tb/$(1).vvp +gamevpi.out=$(DEMO)

EXAMPLES := breakout_game nes_scroll breakout_vga snake breakout_plus nes_parallax published
demo: all $(EXAMPLES:%=$(BUILD)/tb/%.vvp)
	$(call example,breakout_game,A whole game of Breakout) \
	    +gamevpi.record=breakout.gif +gamevpi.every=12
	$(call example,nes_scroll,The NES background scrolling) \
	    +art=tb/art/harbour.png +gamevpi.record=scroll.gif +gamevpi.fps=16
	$(call example,breakout_vga,Breakout captured from its VGA pins) +gamevpi.report=report.html
	$(call example,snake,Snake replayed from a script) \
	    +gamevpi.input=tb/snake.keys +gamevpi.record=snake.gif +gamevpi.fps=10 +gamevpi.scale=2
	$(call example,breakout_plus,Breakout with tough bricks and power-ups) \
	    +gamevpi.record=breakout_plus.gif +gamevpi.every=24
	$(call example,nes_parallax,Parallax across two name tables) \
	    +art=tb/art/harbour.png +gamevpi.record=parallax.gif +gamevpi.fps=16
	$(call example,published,Breakout as published has a bug: this run must fail) \
	    +gamevpi.stop; test $$? = 1
	@printf '\nThe bug was caught. The pictures are in %s\n' "$(DEMO)"

GAME ?= breakout
play: $(PLUGIN) $(VIEWER) $(BUILD)/tb/$(GAME)_play.vvp
	@echo "Left and Right move the paddle$(if $(filter %_plus,$(GAME)), and Space fires). F5 pauses, and Esc quits."
	$(Q)$(SIMULATE) $(BUILD)/tb/$(GAME)_play.vvp +gamevpi.out=$(DEMO) $(PLUSARGS)

waves: $(PLUGIN) $(BUILD)/tb/breakout.vvp | need-waves
	@mkdir -p $(DEMO)
	cd $(DEMO) && vvp -M"$(abspath $(dir $(PLUGIN)))" -mgamevpi ../tb/breakout.vvp +waves
	gtkwave $(DEMO)/breakout.vcd tb/breakout.gtkw

