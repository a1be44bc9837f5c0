# What an error offers works when it is pasted.
# needs: verilator
load helpers

# pasted PATTERN: runs the first command on a line that matches, as a shell would. It must draw the card.
pasted() {
    local line
    line=$(grep -m1 -e "$1" <<<"$output")
    rm -f frame_0000.png
    echo "pasting: $line"
    eval "$MODULES/gamevpi ${line#*"$MODULES/gamevpi" }"
    pictures 'same("frame_0000.png", card(32, 24))'
}

# added PATTERN ARGUMENT...: adds to these arguments the words of the error that match.
added() {
    local words
    words=$(grep -o -e "$1" <<<"$output" | head -1)
    [ "$words" ]
    eval "gives_the_card \"\${@:2}\" $words"
}

# lesson FOLDER MODULE CONDITION: a top that shares the source of its video with the others.
lesson() {
    mkdir -p "$1"
    cp "$ROOT/tests/verilog/video_source.v" .
    echo "module $2 ($PINS); wire [11:0] c; video_source #($TINY) source (clk, rst_n, hs, vs, , c);
        assign rgb = $3 ? c : 0; endmodule" >"$1/$2.v"
}

@test "one of several tops, with the files that they share and the flags that were given" {
    lesson 'lab one' top '`GIVEN'
    lesson two top 0
    lesson three other '`GIVEN'
    mkdir stray && echo 'set_global_assignment -name TOP_LEVEL_ENTITY gone' >stray/a.qsf
    gamevpi 1 . -DGIVEN=1
    pasted 'lab one'
    pasted 'top=other'
    gamevpi 1 . -DGIVEN=1 --top=top
    pasted 'lab one'
}

@test "--top keeps the project's macros, and asks if two projects disagree" {
    lesson core core '`SKY'
    echo "module board ($PINS); core c (clk, rst_n, hs, vs, rgb); endmodule" >board.v
    echo 'set_global_assignment -name VERILOG_MACRO "SKY=\"a\" == \"a\""' >macros.tcl
    printf '%s\n' 'set_global_assignment -name TOP_LEVEL_ENTITY board' 'source macros.tcl' >a.qsf
    gives_the_card . --top=core
    printf 'set_global_assignment -name %s\n' 'TOP_LEVEL_ENTITY board' 'VERILOG_MACRO SKY=0' >b.qsf
    gamevpi 1 . --top=core
    pasted 'define different macros'
}

@test "a testbench that only Icarus can run" {
    lesson . top 1
    echo 'module tb; reg clk = 0, rst_n = 0; always #1 clk = !clk; top uut (.clk(clk), .rst_n(rst_n)); wire a, b; tranif1 (a, b, clk);
        initial begin #9 rst_n = 1; #6000 $finish; end endmodule' >tb.v
    ENGINE=verilator gamevpi 1 tb.v top.v video_source.v
    pasted 'run it on Icarus'
}

@test "the flags that an error says to add" {
    lesson . top 1
    echo 'set_global_assignment -name TOP_LEVEL_ENTITY gone' >a.qsf
    gamevpi 1 .
    added '--top=[a-z]*' .
    rm ./*
    shows_if '!y' 'wire y; sensor s (.clk(clk), .seen(c), .value(y));'
    gamevpi 1 .
    added '--stub=[a-z]*' .
    shows_if y $'wire y;\n`ifdef SIM\nassign y = 1;\n`else\nhard_cell cell_0 (.Y(y));\n`endif\n'
    gamevpi 1 .
    added '-D [A-Z]*' .
    shows_if y 'wire y; part p (y);'
    mkdir 'a b' c
    echo 'module part (output y); assign y = 1; endmodule' >'a b/part.v'
    echo 'module part (output y); assign y = 0; endmodule' >c/part.v
    gamevpi 1 design.v
    added '-I .*' design.v
    shows_if 'm[0]' 'reg m[0:0]; initial $readmemh("m.hex", m);'
    echo 1 >'a b/m.hex' && echo 0 >c/m.hex
    gamevpi 1 design.v
    added '-I .*' design.v
    rm design.v
    design top 'input clk, rst_n, output hs, vs, output [11:0] rgb' pix_clk rst_n "wire pix_clk; my_pll m (.clk_in(clk), .clk_25(pix_clk)); $WIRED"
    gamevpi 1 design.v --junit=j.xml
    added '--clock_wrapper=[a-z_]*' design.v --junit=j.xml
}

@test "a clock that comes out of a stub" {
    design top "$PINS" ui_clk rst_n "wire ui_clk; system s (.sys_clk(clk), .ui_clk(ui_clk)); $WIRED"
    gamevpi 1 design.v --stub=system
    says 'the clock ui_clk comes out of system, which is a stub'
    added '--clock_wrapper=[a-z]*' design.v --stub=system
}

@test "a file that cannot be read is named only if it may hold what is missing" {
    shows_if y 'wire y; part p (y);'
    mkdir -p db/ip && printf '\x8b\x13\x01\x00' >db/ip/hub.v
    echo 'module part (output y); assign y = 1; endmodule' >part.v
    gives_the_card .
    never_says hub.v
    iconv -t UTF-16 part.v >parts.v && rm part.v
    gamevpi 1 .
    says 'parts.v is in UTF-16'
    never_says hub.v
}

@test "where both compilers refuse a design, the one error is the design's own" {
    while IFS='|' read -r words items; do
        shows_if 1 "$(printf "logic [2:0] inks [1:0]; assign inks = '{3'd1, 3'd2};\\n%s\\n" "$items")"$'\n'
        ENGINE='' gamevpi 1 design.v
        says "design.v:$(grep -nF "$items" design.v | cut -d: -f1): " "$words" "    $items"
        [ "$(grep -c 'design.v:' <<<"$output")" = 1 ]
    done <<'END'
syntax error|wire y = 1 +;
misspelt|wire y = misspelt[0];
the module absent is not in the project|absent a (clk);
END
    ENGINE='' gamevpi 1 design.v --verbose
    says 'Icarus says:' 'Verilator says:'
}
