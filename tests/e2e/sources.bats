# Which files the command compiles, in which order, and where it looks for those that are missing.
load helpers

IF_PLAIN='
    `ifdef PLAIN
    assign {hs, vs, rgb} = {h, v, c};
    `else
    assign {hs, vs, rgb} = {h, v, 12'"'"'hF00};
    `endif
    '

@test "generated sources give what iverilog and vvp give" {
    "$PYTHON" "$ROOT/tests/tools/differential.py" "$MODULES" "${SEEDS:-40}"
}

@test "every root runs, also beside a module that was found, unless --top names one" {
    echo 'module tb; wire o; part p (o); initial #1 $check(o); endmodule
        module rules; initial #1 $check(!tb.o, "a rule"); endmodule' >tb.v
    echo 'module part (output o); assign o = 1; endmodule module part_tb; initial $check(0); endmodule' >part.v
    gamevpi 1 tb.v
    says 'found part in part.v' '1 passed, 1 failed'
    gamevpi 0 tb.v --top=tb
    gamevpi 1 tb.v --top=tb --top=rules
    says '1 passed, 1 failed'
}

@test "packages and macros that are found come before their users, and named files keep their order" {
    echo 'package a; localparam X = z::Y + `ONE; endpackage' >a.sv
    echo 'package z; localparam Y = 1; endpackage' >z.sv
    echo '`define ONE 1' >one.vh
    echo 'module tb; initial $check_equal(a::X, 2); endmodule' >tb.sv
    gamevpi 0 tb.sv
    says 'a in a.sv' 'z in z.sv' 'ONE in one.vh'
    gamevpi 0 .
    gamevpi 1 a.sv z.sv tb.sv
    says 'z is in z.sv: name that before a.sv'
}

@test "a file of macros counts in a bare folder, and where it stands if it is named or listed" {
    design top "$PINS" clk rst_n "$IF_PLAIN"
    echo '`define PLAIN' >settings.v
    gives_the_card .
    says 'found PLAIN in settings.v'
    gives_the_card settings.v design.v
    gamevpi 0 design.v settings.v
    pictures 'colour("frame_0000.png", 9, 9) == 0xFF0000'
    printf 'set_global_assignment -name VERILOG_FILE %s\n' design.v settings.v >top.qsf
    gamevpi 0 .
    pictures 'colour("frame_0000.png", 9, 9) == 0xFF0000'
}

@test "a project file may list sources beside its own folder" {
    mkdir src quartus
    design top "$PINS" clk rst_n "$WIRED"
    mv design.v src
    printf 'set_global_assignment -name %s\n' 'TOP_LEVEL_ENTITY top' 'VERILOG_FILE ../src/design.v' >quartus/a.qsf
    gives_the_card quartus/a.qsf
    cd quartus
    gives_the_card .
}

@test "a second top of the same name is named" {
    mkdir demo
    design top "$PINS" clk rst_n "$WIRED"
    cp design.v demo
    printf 'set_global_assignment -name %s\n' 'TOP_LEVEL_ENTITY top' 'VERILOG_FILE design.v' >demo/a.qsf
    gives_the_card .
    says 'the top is top, in demo/design.v' 'there is another top, in design.v'
}

@test "of two copies of a core, the one that the project file lists is taken" {
    design top "$PINS" clk rst_n 'wire [11:0] mask; ink i (mask); assign {hs, vs, rgb} = {h, v, c & mask};'
    for copy in 0 1; do
        mkdir -p "ink_$copy/hdl"
        echo "module ink (output [11:0] o); assign o = -$copy; endmodule" >"ink_$copy/hdl/ink.v"
    done
    echo '{}' >ink_1/ink.xci
    echo '<Project><FileSet Type="DesignSrcs"><File Path="$PPRDIR/design.v"/><Option Name="TopModule" Val="top"/></FileSet>
        <FileSet Type="BlockSrcs"><File Path="$PPRDIR/ink_1/ink.xci"/><Option Name="TopModule" Val="ink"/></FileSet></Project>' >a.xpr
    gives_the_card .
}

@test "a frame buffer that nothing uses is no rival for the top" {
    design game "$PINS" clk rst_n "$WIRED"
    design adapter "$PINS, input [7:0] x, y, input [11:0] colour" clk rst_n 'assign {hs, vs, rgb} = {h, v, colour};'
    gives_the_card .
}

@test "a listed source that is missing is left out of a run with no checks" {
    design top "$PINS" clk rst_n 'assign {hs, vs, rgb} = {h, v, c};'
    printf 'set_global_assignment -name %s\n' 'TOP_LEVEL_ENTITY top' 'VERILOG_FILE old.v' 'VERILOG_FILE design.v' >a.qsf
    gives_the_card .
    says 'a.qsf lists "old.v", which is not in the project and is left out'
}

@test "each project file gives its top, its macros and its list, less comments and disabled files" {
    mkdir src
    design first "$PINS" clk rst_n 'assign {hs, vs, rgb} = {h, v, ~c};'
    design second "$PINS" clk rst_n 'wire [11:0] mask; ink i (mask); assign {hs, vs, rgb} = {h, v, c & mask & 12'"'"'(`MORE)};'
    echo 'module ink (output [11:0] o); assign o = 15; endmodule' >src/ink.v
    echo 'module ink (output [11:0] o); assign o = -1; endmodule' >src/ink2.v
    mv design.v src
    while IFS='|' read -r file flags text; do
        printf '%b' "$text" >"$file"
        # shellcheck disable=SC2086  # the flags are words
        gives_the_card . $flags
        says "the project file is $file"
        sed -i 's/ink2/lost/' "$file"
        # shellcheck disable=SC2086
        gamevpi 1 . $flags --check_rules
        says "$file lists a source" 'src/lost.v'
        rm "$file"
    done <<'END'
a.qsf||#set_global_assignment -name TOP_LEVEL_ENTITY first\r\nset_global_assignment -name TOP_LEVEL_ENTITY second\r\nset_global_assignment -name VERILOG_MACRO "MORE=4095"\r\nset_global_assignment -name VERILOG_FILE src/ink2.v # it
a.xpr||<Project><!-- <Option Name="TopModule" Val="first"/> --><FileSet Type="DesignSrcs"><File Path="$PPRDIR/src/ink.v"><Attr Name="UserDisabled" Val="1"/></File><File Path="$PPRDIR/src/ink2.v"/><Verilog_Define Name="MORE" Val="4095"/><Option Name="TopModule" Val="second"/></FileSet><FileSet Type="SimulationSrcs"><File Path="gone.v"/><Option Name="TopModule" Val="first"/></FileSet></Project>
a.xise||<project><file xil_pn:name="src/ink.v"><association xil_pn:name="BehavioralSimulation"/></file><file xil_pn:name="src/ink2.v"><association xil_pn:name="Implementation"/></file><property xil_pn:name="Verilog Macros" xil_pn:value="A | MORE=4095"/><property xil_pn:name="Implementation Top Instance Path" xil_pn:value="/second"/></project>
a.gprj|--top=second -DMORE=4095|<?xml version="1" encoding="UTF-8"?><Project><File path="src/design.v"/><File path="src/ink.v" enable="0"/><File path="src/ink2.v" enable="1"/></Project>
info.yaml|-DMORE=4095|project:\n  top_module: "second" # it\n  source_files: [design.v, ink2.v]\n
END
    echo 'project: {top_module: third}' >info.yaml
    gamevpi 1 .
    says 'info.yaml names the top third, which is not in the project'
    echo 'project: [' >info.yaml
    gamevpi 1 info.yaml
    says 'info.yaml:2'
}

@test "the search stays inside the project, and does not choose between equals" {
    mkdir -p alice bob/src bob/lib
    echo 'module ink; wire w = 1; endmodule' >alice/ink.v
    design top "$PINS" clk rst_n "ink i (); $WIRED"
    mv design.v bob/src
    for path in bob bob/src/design.v; do
        gamevpi 1 $path
        says 'the module ink is not in the project'
    done
    cp alice/ink.v bob/lib
    gives_the_card bob/src/design.v
    says 'found ink in bob/lib/ink.v'
    mkdir bob/lib2 && echo 'module ink; wire w = 0; endmodule' >bob/lib2/ink.v
    gamevpi 1 bob
    says 'add -I bob/lib'
    gives_the_card bob -I bob/lib2
    says 'ink is taken from bob/lib2/ink.v, not from bob/lib/ink.v'
}

@test "only this top's pin file makes it start at zero" {
    design top "$PINS" clk rst_n 'reg dim; assign {hs, vs, rgb} = {h, v, c >> dim}; always @(posedge clk) dim <= dim;'
    mkdir other pins
    echo 'module blinky (input clk, output led); assign led = clk; endmodule' >other/blinky.v
    printf 'set_io %s 1\n' clk rst_n hs vs 'rgb[0]' >other/all.pcf
    printf 'set_io %s 1\n' clk led >blinky.pcf
    printf '# set_io %s 1\n' clk rst_n hs vs >old.pcf
    printf 'set_%s\n' 'global_assignment -name TOP_LEVEL_ENTITY blinky' 'location_assignment PIN_1 -to '{clk,hs,vs} >b.qsf
    gamevpi 1 design.v
    while IFS='|' read -r file line; do
        # shellcheck disable=SC2059  # the line is the format
        printf "$line\\n" clk HS vs 'rgb[0]' led >"pins/$file"
        gives_the_card design.v
        rm "pins/$file"
    done <<'END'
a.pcf|set_io -nowarn %s 1
a.xdc|set_property -dict { PACKAGE_PIN E3 } [get_ports { %s }]; # it
a.ucf|NET "%s" LOC = "B8";
a.lpf|LOCATE COMP "%s" SITE "G2";
a.cst|IO_LOC "%s" 52;
END
}

@test "a verdict rests on no guessed clock wrapper, and on no choice between two named modules" {
    design top "$PINS" slow rst_n "wire slow; blink_clock u (.clk(clk), .clk_out(slow)); $WIRED"
    gamevpi 1 design.v --golden=g.png --update
    says 'add --clock_wrapper=blink_clock'
    echo 'module tb; wire o; part p (o); initial #1 $check(o); endmodule' >tb.v
    echo 'module part (output o); assign o = 1; endmodule' | tee a.v >copy.v
    sed s/1/0/ a.v >b.v
    gamevpi 0 tb.v a.v copy.v
    gamevpi 1 tb.v a.v b.v
    says 'a.v:1 and b.v:1 are two different modules part'
}

@test "an include is found beside its source, and a missing one is named with its line" {
    mkdir -p one two
    for name in one two; do
        printf '`include "own.vh"\nmodule %s (output [1:0] o); assign o = `OWN; endmodule\n' $name >$name/m.v
    done
    echo '`define OWN 1' >one/own.vh
    printf '\xEF\xBB\xBF`define OWN 2\n' >two/own.vh
    echo 'module tb; wire [1:0] a, b; one p (a); two q (b); initial #1 $check_equal({a, b}, 6); endmodule' >tb.v
    gamevpi 0 tb.v one/m.v two/m.v
    says 'found two/own.vh to include'
    rm ./*/own.vh
    gamevpi 1 tb.v
    says 'cannot include: "own.vh" is not in the project'
}

@test "-f reads files and flags as the simulators' lists have them, and pasted options too" {
    mkdir -p 'my src' inc lists
    design top "$PINS" clk rst_n "$IF_PLAIN"
    { echo '`include "a.vh"' && cat design.v; } >'my src/top file.v'
    rm design.v && touch inc/a.vh
    printf '%s\r\n' '// a list' '+incdir+$(WHERE)+nowhere /* two */' '+define+A=1+PLAIN  # two' '' '-s' top \
        'my src/top file.v' '"size=32x24 clocks=1"' 'reset=rst_n --scale 1' >a.f
    WHERE=inc gives_the_card -f a.f
    never_says 'found inc'
    printf '%s\n' '-DPLAIN -I../inc' '"../my src/top file.v"' >lists/b.f
    gives_the_card -F lists/b.f
    gamevpi 1 -f a.f
    says 'a.f: the variable WHERE is not set'
    echo '-f c.f' >c.f
    gamevpi 1 -f c.f
    says 'names itself'
}

@test "an include is reported when it was searched for, is not taken from another folder by a verdict, and may not include itself" {
    mkdir v1 && echo '`define D 1' >v1/d.vh
    printf '`include "d.vh"\nmodule tb; initial $check(`D); endmodule\n' >tb.v
    gamevpi 0 tb.v
    says 'found v1/d.vh to include'
    sed -i 's|d.vh|v2/d.vh|' tb.v
    gamevpi 1 tb.v
    says 'for v1/d.vh, add -I v1'
    gamevpi 0 tb.v -I v1
    printf '`include "a.vh"\n' | tee a.vh >tb.v
    gamevpi 1 tb.v
    says 'a.vh includes itself'
}

@test "libraries count in their order, also where a module of theirs is empty" {
    mkdir a b
    echo 'module tb; wire o; s u (o); initial #1 $check(o); endmodule' >tb.v
    echo 'module s (output o); assign o = 1; endmodule' | tee s_old.v >a/s.v
    echo 'module s (output o); endmodule' >b/s.v
    gamevpi 0 tb.v -I a -I b
    gamevpi 1 tb.v -I b -I a
    says 'found s in b/s.v' '0 passed, 1 failed'
}

@test "a project file's cores, revisions, parameters and withdrawn lines count" {
    mkdir ip
    design 'top #(parameter MASK = 0)' "$PINS" clk rst_n \
        'wire [11:0] m; ink i (m); assign {hs, vs, rgb} = {h, v, c & m & MASK[11:0] `ifdef NIGHT >> 1 `endif};'
    echo 'module ink (output [11:0] o); assign o = 15; endmodule' >ink.v
    sed s/15/-1/ ink.v >ip/ink2.v
    echo 'set_global_assignment -library "a" -name VERILOG_FILE [file join $::quartus(qip_path) "ink2.v"]' >ip/ink.qip
    printf 'set_global_assignment -name %s\r\n' 'TOP_LEVEL_ENTITY top' 'VERILOG_FILE design.v' | tee a.qsf >b.qsf
    printf '%s\r\n' "set_global_assignment -name QIP_FILE \\" ip/ink.qip 'set_parameter -name MASK 4095' \
        'set_global_assignment -name VERILOG_MACRO "NIGHT=1" -disable' >>b.qsf
    printf 'PROJECT_REVISION = "%s"\n' b a >a.qpf
    gives_the_card .
    says 'b.qsf sets the parameter MASK=4095'
    gamevpi 0 a.qpf -P top.MASK=15
    pictures '0 < max(colours("frame_0000.png")) <= 255'
    rm ./*.q?f ink.v
    echo '<Project><File Path="design.v"/><Generic Name="MASK" Val="4095"/></Project>' >a.xpr
    gives_the_card .
}

@test "a wrong list replaces the last run's reports" {
    echo 'module tb; initial $check(1); endmodule' >tb.v
    gamevpi 0 tb.v --junit=j.xml
    gamevpi 1 -f lost.f --junit=j.xml
    grep -q lost.f j.xml
}
