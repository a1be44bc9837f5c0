# What the terminal shows: --quiet, --watch, and advice that fits the run.
# needs: verilator
load helpers

@test "--quiet hides notes, but not what another flag asks for" {
    design top "$PINS" clk rst_n "$WIRED"
    gamevpi 0 design.v --quiet
    [ "$output" = 'gamevpi: 0 passed, 0 failed' ]
    gamevpi 0 design.v --quiet --explain=3,4 --paint=e
    says 'pixel (3,4) of frame 0 is' 'e in frame 0'
    never_says driving
    gamevpi 0 design.v --quiet --verbose
    says driving 'vvp -n'
}

@test "after a save, --watch prints only what changed" {
    design top "$PINS" clk rst_n 'assign ink = c; assign {hs, vs, rgb} = {h, v, c | ink};'
    "$MODULES/gamevpi" --engine=icarus --watch design.v >>log 3>&- &
    # saves SED_SCRIPT: edits the design, and leaves what the next run prints in $output.
    saves() {
        : >log
        sed -i "$1" design.v
        eventually grep -q 'waiting for a source' log
        run cat log
        echo "$output"
    }
    eventually grep -q 'waiting for a source' log
    grep -q 'driving top' log && grep -q 'warning: .* ink is not declared' log

    saves '$a // a comment'
    says '1 earlier warning still holds' 'wrote frame_0000.png' '0 failed'
    [ "${#lines[@]}" = 4 ]

    saves 's/assign ink/assign assign ink/'
    says 'does not compile'
    saves 's/assign assign ink = c/wire ink = 0/'
    [ "${#lines[@]}" = 3 ]

    saves 's/input clk, rst_n, output hs/input clk, rst_n, btn_up, output hs/'
    says 'driving top' 'btn_up'
    saves 's/ btn_up,//'
    says 'driving top'
    kill $!
    finishes $! 143
}
