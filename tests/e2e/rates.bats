# The rate is part of a video mode.
# needs: film
load helpers

# A quarter of 640x480's clock is 6.3 MHz.
quarter() { MODE=$QUARTER design top "$PINS" clk rst_n "$WIRED"; }

shape_of_film() { ffprobe -v error -show_entries stream=display_aspect_ratio -of csv=p=0 film.mp4; }

@test "rates are printed where the clock's is known, and only there" {
    quarter
    gamevpi 0 design.v --hz=6.25M --check_timing
    says 'lines come at 31.25 kHz and frames at 59.52 Hz'
    gamevpi 0 design.v --check_timing --mode=160x480@60
    never_says kHz
    says "the mode's rate is not checked"
}

@test "rates over 5% from the mode's fail, with the likely cause" {
    quarter
    gamevpi 0 design.v --hz=6.55M --check_timing
    gamevpi 1 design.v --hz=6.7M --check_timing
    says 'make that with a PLL'
    gamevpi 1 design.v --hz=25M --check_timing
    says 'frames at 238.10 Hz, 160x480 has 31.5 kHz and 60 Hz' 'a divider by 4 is missing'
    gamevpi 0 design.v --hz=3.125M
    says 'a monitor may show nothing' 'it is divided by 2 too much'
}

@test "a testbench's clock counts only if the call gives a rate, or a mode with one" {
    is_long
    timed() {
        video "$QUARTER" "\$capture_vga(clk, hsync, vsync, rgb); \$check_timing(\"$1\"); \$count_frames(n); wait (n == 1);"
    }
    timed mode=160x480
    passes
    timed mode=160x480@60
    fails
    says 'the pixel clock is 50 MHz, and should be 6.3 MHz'
    timed 'mode=160x480@60 hz=6.25M'
    passes
    timed hz=12.5M
    fails
    says 'a divider by 2 is missing'
}

@test "sync that a monitor takes for 640x480 has that shape at any pixel clock" {
    MODE='.W(96), .H_FRONT(2), .H_SYNC(14), .H_BACK(8)' design top "$PINS" clk rst_n "$WIRED"
    gamevpi 0 design.v --hz=3.78M --frames=1 --record=film.mp4
    says 'which a monitor takes for 640x480'
    [ "$(shape_of_film)" = 4:3 ]
    gamevpi 0 design.v --frames=1 --record=film.mp4
    [ "$(shape_of_film)" = 4:3 ]
    gamevpi 0 design.v --hz=25M --frames=1 --record=film.mp4
    [ "$(shape_of_film)" = 1:5 ]
}
