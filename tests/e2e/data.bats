# The files that a design reads and writes. These run on both engines.
load helpers

# masked STATEMENTS: a design that gives the card if they leave fff in masks[1].
masked() {
    rm -f design.v
    design top "$PINS" clk rst_n "reg [11:0] masks[0:1]; integer file; $1 assign {hs, vs, rgb} = {h, v, c & masks[1]};"
}

@test "a file is found by the name that it has when it is opened, and no string changes" {
    masked 'parameter DIR = "level2/", NAME = "map.hex"; reg [8*20:1] name;
        always @(posedge clk) if (!rst_n && NAME == "map.hex") begin name = {DIR, NAME}; $readmemh(name, masks); end'
    mkdir -p art/level2 && echo 0 0 >map.hex && echo 0 fff >art/level2/map.hex
    gives_the_card . --junit=j.xml --report=r.html
    says 'found "level2/map.hex" as art/level2/map.hex'
    [ "$(grep -l art/level2/map.hex j.xml r.html | wc -l)" = 2 ]
    mkdir level2 && echo 0 fff >level2/map.hex && echo 0 0 >art/level2/map.hex
    gives_the_card .
    never_says 'found "'
}

@test "another folder's file is taken for a look, never for a verdict, and not where two differ" {
    masked 'initial $readmemh("level2/map.hex", masks);'
    mkdir 'level 1' && echo 0 fff >'level 1/MAP.hex'
    gives_the_card design.v
    says 'as level 1/MAP.hex'
    mv 'level 1/MAP.hex' 'level 1/map.hex'
    gamevpi 1 design.v --golden=g.png --update
    says "add -I 'level 1'"
    [ ! -e g.png ]
    gamevpi 0 design.v --golden=g.png --update -I 'level 1'
    mkdir level3 && echo 0 0 >level3/map.hex
    gamevpi 1 design.v
    says 'could be any of several files' 'add -I level3'
}

@test "a file as people save it gives what the clean one does, and a bad one is named, even with zeros" {
    masked 'initial $readmemh("m.coe", masks);'
    for text in '\xEF\xBB\xBF0\r\nFFF\r\n' '0\nfff' '0 fff 0 0\n'; do
        printf '%b' "$text" >m.coe
        gives_the_card design.v
    done
    says 'm.coe goes past its memory'
    while IFS='|' read -r text message; do
        printf '%b' "$text" >m.coe
        gamevpi 1 design.v --zero
        says "design.v:$(($(wc -l <design.v)))" "$message" '0 passed, 1 failed'
    done <<'END'
0\nfgf\n|m.coe:2: expected a word in hex, not "fgf"
\xFF\xFE0\x00|m.coe is in UTF-16
END
    rm m.coe
    gamevpi 1 design.v --zero
    says '"m.coe" is not in the project'
}

@test "\$fopen reads what is found, and writes once, where plain vvp would" {
    mkdir -p src data && echo fff >data/mask.txt
    masked 'initial begin file = $fopen("mask.txt", "r"); file = $fscanf(file, "%h", masks[1]); masks[0] = 5;
        file = $fopen("log.txt", "a"); $fdisplay(file, "hi"); $fclose(file); $writememh("out.hex", masks); end'
    mv design.v src
    echo stale >out.hex
    gives_the_card .
    [ "$(cat log.txt)" = hi ]
    [ "$(grep -v // out.hex | xargs)" = '005 fff' ]
}

@test "under plain vvp, a memory gets what Icarus's own reader gives it" {
    export ICARUS_ONLY='it is about $readmempath, and X in a file'
    printf '%s\n' '1x_z 3 // a' '@5 1ffffffff /* b */ Ab' >a.hex
    printf '%s\n' 1 10 x1 >b.bin
    mkdir lib && mv b.bin lib
    steps 'reg [33:0] up[2:7]; reg [2:0] down[4:0]; integer file; $readmempath("none:lib");
        $readmemh("a.hex", up); $readmemb("b.bin", down, 3, 1); file = $fopen("none", "r");
        for (n = 0; n < 8; n++) $display("word %h %b %0d", up[n], down[n], file);'
    iverilog -g2012 -o own.vvp tb.v
    passes
    diff <(grep ^word <<<"$output") <($VVP own.vvp | grep ^word)
    rm a.hex
    fails
    says 'tb.v:4: ERROR $readmemh' '"a.hex" is not there'
}

@test "a mode that \$fopen does not have opens nothing" {
    echo kept >level.txt
    steps 'n = $fopen("level.txt", "wr"); $check_equal(n, 0); n = $fopen("level.txt", "rb+"); $check(n != 0);'
    passes
    says 'tb.v:3: warning: "wr" is no mode'
    [ "$(cat level.txt)" = kept ]
}

@test "an address in the file of a memory with rows is refused, since simulators count it otherwise" {
    testbench 'reg [7:0] tiles[0:1][0:1]; initial begin $readmemh("t.hex", tiles); $check_equal(tiles[1][0], 3); $finish; end'
    echo '@0 1 2 3 4' >t.hex
    gamevpi 0 tb.v
    echo '@1 3 4' >t.hex
    gamevpi 1 tb.v
    says 't.hex:1' 'several dimensions'
}
