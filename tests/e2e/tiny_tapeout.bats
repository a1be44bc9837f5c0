# What a Tiny Tapeout project's build and chip will do.
load helpers

# project ITEMS COLOUR: a project whose picture has this colour of three bits.
project() {
    mkdir -p src
    printf '%s\n' 'project:' '  top_module: "tt_um_x"' '  source_files:' '    - "project.v"' '    - "source.v"' >info.yaml
    cp "$ROOT/tests/verilog/video_source.v" src/source.v
    echo "module tt_um_x (input clk, rst_n, output [7:0] uo_out); wire h, v, e; $1 wire [2:0] c = e ? $2 : 0;
        video_source #($TINY) source (clk, rst_n, h, v, e, ); assign uo_out = {h, c, v, c}; endmodule" >src/project.v
}

@test "a register's first value counts as unset, however it is written" {
    local first
    for first in 'reg [2:0] n = 5;' 'bit [2:0] n = 5;' 'int n = 5;' 'typedef logic [2:0] t; t n = 5;' 'reg [2:0] n; initial n = 5;' 'reg [2:0] n; reg m; initial begin {m, n} <= 5; end always @(posedge clk) m <= 0;'; do
        project "$first always @(negedge v) n <= n + 1;" 'n | 1'
        gamevpi 1 . --golden=g%d.png --update
        says 'a chip has no first values' 'tt_um_x.n'
    done
    gamevpi 0 . --golden=g%d.png --update --zero
    project 'reg [2:0] n = 5; task step; n <= n + 1; endtask always @(negedge v) step;' 'n | 1'
    gamevpi 1 . --golden=h%d.png --update
    project 'reg [2:0] n [0:1]; integer i; initial for (i = 0; i < 2; i = i + 1) n[i] = 5; always @(negedge v) n[1] <= 1;' 'n[0]'
    gamevpi 1 . --golden=h%d.png --update
}

@test "a ROM is still filled, a constant is kept, and a reset is enough" {
    echo '1 2' >rom.hex
    project 'reg [2:0] rom [0:1], made [0:1], one = 1, n = 7, t; integer i; initial $readmemh("rom.hex", rom);
        initial for (i = 0; i < 2; i = i + 1) begin t = 4 * i; made[i] = t; end
        always @(posedge clk) begin t = 0; for (i = 0; i < 1; i = i + 1) if (!rst_n) n <= t; end' 'rom[1] | made[1] | one | n'
    gamevpi 0 . --golden=g%d.png --update
    pictures 'colour(load("g0.png"), 3, 3) == 0xFFFFFF'
}

@test "a file that info.yaml does not list fails a run with checks" {
    project '' 7
    sed -i '$d' info.yaml
    gamevpi 0 .
    says 'info.yaml does not list src/source.v'
    gamevpi 1 . --golden=g%d.png --update
    says "so Tiny Tapeout's build will not find video_source"
    gamevpi 1 src/project.v src/source.v --golden=g%d.png --update
    sed -i '1i `include "source.v"' src/project.v
    gamevpi 0 . --golden=g%d.png --update
    project '' '`INK'
    echo '`define INK 7' >src/macros.v
    gamevpi 1 . --golden=g%d.png
    says 'does not list src/macros.v'
}
