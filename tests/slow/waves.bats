# The save file and the dump, in a real GTKWave.
# needs: waves display
load ../e2e/helpers

# in_gtkwave FILE...: prints what a real GTKWave shows.
in_gtkwave() {
    echo 'puts "marker [gtkwave::getMarker], A [gtkwave::getNamedMarker A], B [gtkwave::getNamedMarker B]"
        puts "in view [expr {[gtkwave::getWindowStartTime] <= [gtkwave::getMarker]
            && [gtkwave::getMarker] <= [gtkwave::getWindowEndTime]}]"
        puts [gtkwave::getDisplayedSignals]; exit' >script.tcl
    start_display
    run gtkwave -S script.tcl "$@" 3>&-
    echo "$output"
}

@test "GTKWave opens at the first failure, with markers and signals" {
    mkdir waves
    failing_run '$dumpfile("waves/w.vcd"); $dumpvars;'
    fails +gamevpi.dump=waves/w.vcd
    says 'open waves/w.gtkw'
    in_gtkwave waves/w.gtkw
    says 'marker 50, A 50, B 110' 'in view 1' 'tb.hsync' 'tb.rgb[11:0]'
}

@test "the layout of make waves names signals that exist" {
    compile "$ROOT/tb/breakout_tb.v"
    passes +waves
    in_gtkwave breakout.vcd "$ROOT/tb/breakout.gtkw"
    while read -r signal; do says "$signal"; done < <(grep uut "$ROOT/tb/breakout.gtkw")
    says 'in view 1'
}

@test "the command's dump opens at the failure, under stop too, and with escaped names" {
    design top 'input clk, rst_n, output hs, vs, output [11:0] \rgb+out ' clk rst_n \
        'assign {hs, vs} = {h, v}; assign \rgb+out = c; wire \h.copy = h;'
    pictures 'save(paint(32, 24, lambda x, y: colour(card(32, 24), x, y) ^ ((x, y) == (9, 12))), "g0.png")'
    gamevpi 1 design.v --golden=g%d.png --stop '--dump=波形/w.vcd'
    time=$(grep -o 'drawn at clock [0-9]*' <<<"$output")
    [ "$(wc -c <波形/w.vcd)" -lt 40000 ]
    in_gtkwave 波形/w.gtkw
    says "marker $((40 * ${time##* }))," 'in view 1' top.hs 'rgb+out'
    [ "$(grep -c 'scope module h ' 波形/w.vcd)" = 0 ]
}
