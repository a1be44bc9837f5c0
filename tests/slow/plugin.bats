# The plugin's longest simulations.
load ../e2e/helpers

@test "every task takes every kind of argument in every position, or says what is wrong" {
    # shellcheck disable=SC2086
    "$PYTHON" "$ROOT/tests/tools/arguments.py" "$MODULES" $VVP
}

@test "every fault planted in the extended Breakout is caught" {
    catches_faults breakout_plus tb/breakout_plus_tb.v
}

@test "the VGA Breakout's picture agrees with its state" {
    is_long
    compile "$ROOT/tb/breakout_vga_tb.v"
    passes
    says '44 passed'
}

@test "progress shows on a terminal" {
    is_long
    video '.CLOCKS(2)' '$capture_vga(clk, hsync, vsync, rgb); wait (0);'
    # shellcheck disable=SC2086
    "$PYTHON" -c 'import pty, sys; pty.spawn(sys.argv[1:])' \
        $VVP -M"$MODULES" -mgamevpi tb.vvp +gamevpi.frames=1 +gamevpi.record=f.png >terminal </dev/null
    grep -q 'frame 0, line [0-9]* of 525, [0-9]* s left' terminal
    pictures 'same("f.png", card())'
}
