# What the Verilator engine takes from the design's tree.
# needs: verilator
load ../e2e/helpers

# on_both STATUS ARGUMENT...
on_both() { for ENGINE in icarus verilator; do gamevpi "$@" || return 1; done; }

@test "a signal keeps its range's direction and its sign, and one of a named type is in view" {
    shows_if 1 'typedef enum logic [1:0] {IDLE, PLAY} state_t; typedef logic signed [3:0] small_t;
        state_t state; small_t speed; reg [2:5] up;
        always @(posedge clk) begin state <= PLAY; speed <= -3; up <= 8; end'
    on_both 0 design.v --expect=state=1 --expect=speed=-3 --expect='up[2]=1' --expect='up[5]=0'
    on_both 1 design.v --expect='up[5]=1'
}
