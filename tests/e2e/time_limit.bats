# --time_limit ends whatever a run is doing, and the reports say so.
load helpers

LIMITED=(--time_limit=4 --junit=r.xml --report=r.html)

# The build is cached, so that the limit is left for the simulation.
prebuild() { gamevpi 1 design.v --skip=1 --frames=1; }

was_ended() {
    says 'ERROR --time_limit: the run was ended by its time limit of 4 s' "$@"
    grep -q '<error message="The run was ended by its time limit of 4 s' r.xml
    grep -q '<p>The run was ended by its time limit of 4 s' r.html
}

@test "a run that is too long is ended, and keeps its frames" {
    design top "$PINS" clk rst_n "$WIRED"
    gamevpi 0 design.v --junit=r.xml --time_limit=200
    never_says 'time limit'
    gamevpi 1 design.v --frames=100000000 "${LIMITED[@]}" --count=1 --record=first.png
    was_ended ' s at clock '
    pictures 'same("first.png", card(32, 24))'
    grep -q 'figure class="film"' r.html
}

@test "a loop with no delay is ended" {
    shows_if 'n != 7' 'integer n = 0; always @(posedge clk) if (rst_n && e) while (c != 12'"'"'hABC || n[31]) n = n * 3 + 1;'
    prebuild
    gamevpi 1 design.v "${LIMITED[@]}"
    was_ended ' s at clock '
    [ "${ENGINE-icarus}" = icarus ] || says 'where time stood still'
}

@test "logic that never settles is ended" {
    [ "${ENGINE-icarus}" = icarus ] || skip 'Verilator notices that by itself'
    shows_if 1 'wire ring = rst_n ? ~ring : 0;'
    gamevpi 1 design.v "${LIMITED[@]}"
    was_ended ' s at clock 16'
}

@test "a design that waits for its standard input is ended" {
    shows_if 'n != 7' 'integer n = 0, got; always @(posedge clk) if (rst_n && n == 0) got = $fscanf(32'"'"'h8000_0000, "%d", n);'
    prebuild
    mkfifo pipe
    gamevpi 1 design.v --frames=100000000 --count=1 --record=first.png "${LIMITED[@]}" <>pipe
    was_ended
}

@test "a build that never ends is ended" {
    [ "${ENGINE-icarus}" = icarus ] || skip 'Verilator gives up on such a function'
    shows_if 'N > 0' 'function integer f(input integer n); for (f = 0; n; f = f + 1) n = 1; endfunction localparam N = f(1);'
    gamevpi 1 design.v "${LIMITED[@]}"
    was_ended
    never_says ' at clock'
}

@test "under plain vvp it is a plusarg" {
    testbench ''
    DIFFERENTIAL='' fails +gamevpi.time_limit=1 +gamevpi.junit=r.xml
    says 'ERROR +gamevpi.time_limit: the run was ended by its time limit of 1 s at '
    grep -q 'by its time limit' r.xml
}
