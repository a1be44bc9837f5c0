# --each runs every submission by itself, and writes the marks of all.
load helpers
bats_require_minimum_version 1.5.0

setup() {
    cd "$BATS_TEST_TMPDIR" || exit
    game solution
}

# mark STATUS FLAG...
mark() { gamevpi "$1" --each subs/* --reference=solution --marks=marks.csv "${@:2}"; }

@test "each submission gets its verdict, its columns, its folder and its suite" {
    game subs/right '.LAG(1)'
    game subs/shifted '.LEFT(6)'
    game subs/slow '.DIVIDE(2)'
    game subs/broken '' '' 'wire;'
    mark 1 --out=out --marks=../marks.csv --junit=all.xml --expect=btn_down=0
    says 'running the reference' '/4] right: pass' '4 submissions: 1 pass, 2 fail, 1 error, 0 timeout'
    marks 'titles == ["submission", "verdict", "reference picture", "reference timing", "reference blanking",
        "reference digits", "expect btn_down=0", "other checks", "pixels that differ", "reason"]'
    marks 'list(rows) == ["broken", "right", "shifted", "slow"]'
    marks 'list(rows["right"].values())[1:] == ["pass", "pass", "pass", "pass", "", "pass", "pass", "0", ""]'
    marks 'list(rows["shifted"].values())[1:5] == ["fail", "fail", "pass", "pass"]'
    marks 'abs(float(rows["shifted"]["pixels that differ"]) - 6 / (32 * 24)) < 1e-5'
    marks 'rows["shifted"]["reason"].startswith("6 pixels of frame 0 differ")'
    marks 'list(rows["slow"].values())[1:4] == ["fail", "pass", "fail"]'
    marks 'verdicts["broken"] == "error" and "| top.v:2: syntax error" in rows["broken"]["reason"]'
    grep -q '<title>FAIL shifted - gamevpi' out/shifted/report.html
    grep -q '<title>PASS right - gamevpi' out/right/report.html
    grep -q 'to see why: .* subs/shifted --reference=solution' out/shifted/gamevpi.log
    "$PYTHON" -c 'import xml.etree.ElementTree as xml
suites = {it.get("name"): it.get("failures") for it in xml.parse("out/all.xml").getroot()}
assert suites == {"broken": "1", "right": None, "shifted": "1", "slow": "1"}, suites'
    [ "$(echo *)" = 'marks.csv out solution subs' ]
}

@test "the status is 0 if all pass, and a second run leaves nothing of the first" {
    game subs/a '.LEFT(6)'
    mark 1 --report=class.html --junit=all.xml
    [ -e reports/a/failures/reference_0.png ]
    game subs/a
    mark 0 --report=class.html --junit=all.xml --quiet
    [ "$output" = 'gamevpi: 1 submission: 1 pass, 0 fail, 0 error, 0 timeout' ]
    [ ! -e reports/a/failures ]
    grep -q '<title>PASS 1 submission' class.html
}

@test "a pass says so if nothing was checked" {
    game subs/a
    gamevpi 0 --each subs/* --marks=marks.csv
    marks 'rows["a"]["reason"] == "it runs, but no check was asked for"'
}

@test "the reference is run once" {
    mkdir bin
    printf '#!/bin/sh\necho run "$@" >>%s\nexec %s "$@"\n' "$PWD/calls" "$(command -v vvp)" >bin/vvp
    chmod +x bin/vvp
    for name in a b c; do game subs/$name; done
    PATH=$PWD/bin:$PATH mark 0
    [ "$(grep -c '/reference/job/' calls) $(grep -c '/job/' calls)" = '1 4' ]
}

@test "a hang, a crash, endless output and written files change no other's result" {
    echo 'Down down 1' >keys
    game subs/a_writer '' '' 'integer f; initial begin f = $fopen("keys", "w"); $fclose(f);
        f = $fopen("marks.csv", "w"); $fclose(f); end'
    game subs/b_hang '' '' 'wire ring = rst === 0 && vs === 0 ? ~ring : 0;'
    game subs/c_chatter '' '' 'initial forever $display("%01000d", 7);'
    game subs/d_crash '' '' 'function automatic integer f(input integer n); f = f(n + 1); endfunction
        initial $display(f(0));'
    game subs/e_quitter '' '' 'initial #2000 $finish;'
    game subs/f_right
    mark 1 --input=keys --frames=3 --time_limit=8
    marks 'verdicts.pop("d_crash") in ("error", "timeout") and verdicts == dict(a_writer="pass", b_hang="timeout",
        c_chatter="timeout", e_quitter="fail", f_right="pass")'
    marks 'rows["e_quitter"]["reference picture"] != "pass"'
    [ -s keys ]
    [ -e reports/a_writer/keys ]
    [ "$(wc -c <reports/c_chatter/gamevpi.log)" -lt 1100000 ]
    grep -q 'more bytes of output are left out' reports/c_chatter/gamevpi.log
    grep -q 'time limit of 8 s' reports/b_hang/report.html reports/c_chatter/report.html
}

@test "a simulator that dies or cannot be ended still leaves a report" {
    mkdir bin
    printf '#!/bin/sh\ncase $PWD$* in *dies*top.vvp*) kill -SEGV $$ ;; *deaf*top.vvp*) trap "" ALRM; sleep 100 ;; esac
        exec %s "$@"\n' "$(command -v vvp)" >bin/vvp
    chmod +x bin/vvp
    game subs/dies
    game subs/deaf
    PATH=$PWD/bin:$PATH mark 1 --time_limit=4
    marks 'verdicts == dict(dies="error", deaf="timeout") and "crashed" in rows["dies"]["reason"]'
    grep -q 'the run crashed' reports/dies/report.html
    grep -q 'time limit of 4 s' reports/deaf/report.html
}

@test "a file is a project of its own, and takes nothing from its neighbours" {
    mkdir subs
    cat solution/*.v >subs/whole.v
    cp solution/top.v subs/part.v
    echo notes >subs/essay.txt
    printf 'PK\3\4\0' >subs/lab.zip
    mark 1
    marks 'verdicts == {"whole.v": "pass", "part.v": "error", "essay.txt": "error", "lab.zip": "error"}'
    marks '"unpack it" in rows["lab.zip"]["reason"]'
    marks '"square_game" in rows["part.v"]["reason"]'
    mkdir handout
    cp solution/square_game.v handout
    mark 1 -I handout
    marks 'verdicts["part.v"] == "pass"'
}

@test "a submission's own module, header and data come before the handout's" {
    local reads='`include "ink.vh"
        reg [3:0] left [0:0]; initial $readmemh("C:/Users/me/left.hex", left); wire stalls = left[0] != 5;'
    rm -r solution
    mkdir handout
    cp "$ROOT/tests/verilog/square_game.v" handout
    echo "localparam INK = 12'hFF0;" >handout/ink.vh
    echo 5 >handout/left.hex
    for folder in solution subs/{bare,module,header,data}/src; do
        PIXELS='clk & !stalls' game "$folder" '.INK(INK)' '' "$reads"
        rm "$folder/square_game.v"
    done
    sed 's/LEFT = 5/LEFT = 6/' handout/square_game.v >subs/module/src/mine.v
    echo "localparam INK = 12'hF00;" >subs/header/ink.vh
    echo 4 >subs/data/src/left.hex
    mark 1 -I handout --timeout=20000
    marks 'verdicts == dict(bare="pass", module="fail", header="fail", data="fail")'
    mv handout/left.hex solution
    sed -i 's|C:/Users/me/||' subs/bare/src/top.v
    cp solution/left.hex .
    cp solution/left.hex subs/data/src
    mark 1 -I handout
    marks 'verdicts["data"] == "pass" and "left.hex" in rows["bare"]["reason"]'
}

@test "an error says what to add, and a list in the folder settles it" {
    game subs/pins
    game subs/tops
    sed -i 's/\bhs\b/p1/g; s/\bvs\b/p2/g; s/btn_down/jb/g' subs/pins/top.v
    sed 's/module top/module older/' solution/top.v >subs/tops/older.v
    echo 'Down down 1' >keys
    mark 1 --input=keys
    marks 'all(it["verdict"] == "error" and "gamevpi.f" in it["reason"] for it in rows.values())'
    marks '"--top=top" in rows["tops"]["reason"] and "--key=Down=INPUT" in rows["pins"]["reason"]'
    printf '\xEF\xBB\xBF# mine\r\n\r\n--top top\r\n' >subs/tops/gamevpi.f
    echo '--hsync=p1 --vsync=p2 --key=Down=jb' >subs/pins/gamevpi.f
    mark 0 --input=keys --hsync=hs
    marks 'rows["pins"]["reason"] == "its gamevpi.f has --hsync=p1 --vsync=p2 --key=Down=jb"'
    game solution '' ', output [6:0] HEX0' "assign HEX0 = 7'b1000000;"
    mark 1 --frames=2
    marks 'rows["pins"]["reason"].endswith("--digits= | add that flag to a file gamevpi.f in the submission'"'"'s folder")'
}

@test "a list can turn no check off" {
    local list
    game subs/a '.LEFT(6)' '' 'wire [11:0] inner; square_game other (clk, rst, btn_down, , , inner);'
    echo 'module tb; initial $finish; endmodule' >subs/a/tb.v
    for list in --tolerance=200 --zero --frames=1 +gamevpi.max_pixels=9 -DGOOD '-f more.f' --reference=. --rgb=inner \
        --rgb=other.colour --r=none --top=tb tb.v ../../solution --top=top.other --update; do
        echo "$list" >subs/a/gamevpi.f
        mark 1
        marks 'verdicts == {"a": "error"} and "gamevpi.f" in rows["a"]["reason"]'
    done
    echo --top=square_game >subs/a/gamevpi.f
    mark 1 --top=top
    says 'names another top than top'
}

@test "a student's report never advises --update" {
    gamevpi 0 solution --golden=golden/%d.png --update --frames=2
    game subs/right
    game subs/shifted '.LEFT(6)'
    game subs/longer '.H_BACK(10)'
    gamevpi 1 --each subs/* --golden=golden/%d.png --frames=3 --marks=marks.csv
    marks 'titles[2:4] == ["golden", "other checks"] and "2.png" in rows["right"]["reason"]'
    run ! grep -r -e '--update' reports
    gamevpi 1 --each subs/* --golden=golden/%d.png --marks=marks.csv
    marks 'verdicts == dict(right="pass", shifted="fail", longer="fail")'
    gamevpi 1 --each subs/* --golden=golden/%d.png --update
    says '--each writes no goldens'
}

@test "a testbench that is named first goes with every submission" {
    gamevpi 0 solution --record=first.png
    echo 1 >wanted.hex
    echo 'module tb; reg clk = 0, rst = 1; wire hs, vs; wire [11:0] rgb; integer n; reg wanted [0:0];
        top uut (clk, rst, 1'"'"'b0, hs, vs, rgb); always #5 clk = !clk;
        initial begin $readmemh("wanted.hex", wanted); $capture_vga(clk, hs, vs, rgb); $count_frames(n); #50 rst = 0;
        $check(hs == wanted[0], "idle");
        wait (n == 1) $check_frame("first.png"); $finish; end endmodule' >tb.v
    game subs/right
    game subs/shifted '.LEFT(6)'
    echo --top=top >subs/shifted/gamevpi.f
    gamevpi 1 tb.v --each subs/* --marks=marks.csv
    marks 'titles[2:5] == ["tb.v:4 $check: idle", "tb.v:5 $check_frame: first.png", "other checks"]'
    marks 'list(rows["right"].values())[1:5] == ["pass"] * 4'
    marks 'list(rows["shifted"].values())[1:5] == ["fail", "pass", "fail", "pass"]'
}

@test "a student's testbench is not run, and a student's \$finish does not pass for the teacher's" {
    local own='module own_tb; top uut (1'"'"'b0, 1'"'"'b0, 1'"'"'b0, , , ); initial #5 $finish; endmodule'
    game subs/quits '' '' 'initial begin : early #20 $finish; end'
    game subs/copy
    cp subs/copy/top.v 'subs/copy/top (1).v'
    cat solution/*.v - <<<"$own" >subs/right.v
    sed 's/LEFT = 5/LEFT = 6/' subs/right.v >subs/wrong.v
    mark 1
    marks 'verdicts == {"quits": "fail", "copy": "pass", "right.v": "pass", "wrong.v": "fail"}'
    echo 'module tb; reg clk = 0; always #5 clk = !clk; top uut (clk, 1'"'"'b1, 1'"'"'b0, , , );
        initial begin #1 $check(1, "first"); #99 $check(uut.game.left == 5, "left"); $finish; end endmodule' >tb.v
    gamevpi 1 tb.v --each subs/* --marks=marks.csv
    marks 'verdicts == {"quits": "fail", "copy": "pass", "right.v": "pass", "wrong.v": "fail"}'
    marks '"the submission ended the run" in rows["quits"]["reason"]'
    mkdir subs/empty
    gamevpi 1 tb.v --each subs/empty -I solution
    says 'error: the testbench uses no module of this submission'
}

@test "students' text stays text" {
    local name names=('=1+1' '@x' '-y' 'a;=b,"c"' '<i>%d #?&' '砖块' $'tab\t\xff')
    for name in "${names[@]}"; do game "subs/$name" '' '' 'initial #1 $error("=HYPERLINK(1);+2<i>");'; done
    mark 1 --report=class.html --junit=all.xml
    marks 'set(rows) == {"\x27=1+1", "\x27@x", "\x27-y", "a;\x27=b,\"c\"", "<i>%d #?&", "砖块", "tab ?"}'
    marks 'not any(part.strip()[:1] in tuple("=+-@") for row in rows.values() for cell in row.values() for part in cell.split(";"))'
    [ "$(head -c 3 marks.csv)" = $'\xEF\xBB\xBF' ]
    [ "$(wc -l <marks.csv) $(find reports -name report.html | wc -l)" = '8 7' ]
    run ! grep -q '<i>' class.html
    "$PYTHON" -c 'import os, re, urllib.parse, xml.etree.ElementTree as xml
assert len(xml.parse("all.xml").getroot()) == 7
links = re.findall(r"href=\"(.*?report.html)", open("class.html").read())
assert len(links) == 7 and all(os.path.exists(urllib.parse.unquote_to_bytes(it)) for it in links)'
}

@test "submissions of one name are kept apart" {
    game a/src
    game b/src '.LEFT(6)'
    gamevpi 1 --each a/src/ b/src a/src --reference=solution --marks=marks.csv
    marks 'list(verdicts.items()) == [("a/src", "pass"), ("b/src", "fail")]'
    [ "$(echo reports/*)" = 'reports/a_src reports/b_src' ]
}

@test "nothing of the teacher's is replaced, and no old pass is left" {
    game subs/a
    mark 1 --out=subs
    says 'would mix with the submission subs/a'
    mark 1 --record=/tmp/film.gif
    says "lands in each submission's own folder"
    gamevpi 1 subs/a --marks=marks.csv
    says '--marks goes with --each'
    mark 0
    for place in '$' ,reference ,other ,pixels; do
        sed -i "1s/$place/,grade&/" marks.csv
        mark 1
        says 'will not replace marks.csv'
        grep -q ,grade marks.csv
        sed -i 's/,grade//' marks.csv
    done
    mark 0 '--expect=btn_down=0' --check_timing=no
    mark 0
    echo 'wire;' >>solution/top.v
    mark 1
    says 'the reference solution cannot be used'
    marks 'verdicts == {"a": "error"}'
}

@test "an interrupt ends every submission, and the marks say so" {
    for name in a b c d e f g h; do game subs/$name; done
    "$MODULES/gamevpi" --each subs/* --frames=100000000 --count=1 --marks=marks.csv >log 3>&- &
    eventually test -e reports/a/frame_0000.png
    kill -TERM $!
    finishes $! 143
    marks 'set(verdicts.values()) == {"error"} and "its run was interrupted" in rows["a"]["reason"]'
}
