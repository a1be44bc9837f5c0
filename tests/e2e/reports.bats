# JUnit XML, the HTML page and the GTKWave save file.
load helpers

AWKWARD='-<i>&amp; %n%s '"'"'q'"'"' 砖块'

# Frame 0 misses its golden, and one of two checks fails.
failing_run() {
    pictures 'save(card(32, 24, 1), "g.png")'
    video "$TINY" "$1 \$capture_vga(clk, hsync, vsync, rgb); \$count_frames(n);
        \$check(1, \"fine\"); #50 \$check(0, \"$AWKWARD \\\"x\\\"\");
        wait (n >= 1) \$check_frame(\"g.png\"); wait (n == 3);"
}

@test "JUnit has a case for each check, and users' text stays text" {
    failing_run
    fails +gamevpi.junit=j.xml
    says "$AWKWARD \"x\""
    run "$PYTHON" -c 'import xml.etree.ElementTree as tree
suite = tree.parse("j.xml").find("testsuite")
print(suite.get("tests"), suite.get("failures"), suite.get("errors"))
for case in suite.iter("testcase"): print(case.get("name"), case.find("failure") is not None)'
    says '3 2 0' '$check: fine False' "$AWKWARD \"x\" True" '$check_frame: g.png True'
}

@test "JUnit names are unique, a run with no checks has a case, and a pass never says failure" {
    cases() { run "$PYTHON" -c 'import xml.etree.ElementTree as tree
print([case.get("name") for case in tree.parse("j.xml").iter("testcase")])'; }
    steps '$check(1, "no failure"); $check(1, "no failure"); $check(1, "no failure (2)");'
    passes +gamevpi.junit=j.xml
    cases
    says "no failure', 'tb.v:3 \$check: no failure (2)', 'tb.v:3 \$check: no failure (2) (2)']"
    [ "$(grep -c failure j.xml)" = 0 ]
    steps ''
    passes +gamevpi.junit=j.xml
    cases
    says "['the run finishes']"
}

@test "awkward file names stay text" {
    steps "\$draw_screen(2, 2); \$record_frames(\"$AWKWARD.mp4\"); \$draw_clear(0); \$draw_done;
        \$render_frame(\"$AWKWARD.png\"); \$check_frame(\"$AWKWARD 2.png\");"
    passes "+gamevpi.report=$AWKWARD.html" +gamevpi.update
    ls -- "$AWKWARD".{png,mp4,html}
}

@test "the page works in a browser" {
    [ -z "$SKIP_TOOLS" ] || skip 'it does not depend on Icarus'
    failing_run
    fails +gamevpi.report=r.html
    [ "$(grep -c 'https\?:' r.html)" = 0 ]
    grep -q 'found 32x24' r.html
    { cat r.html && echo '<script>' && cat "$ROOT/tests/tools/report_driver.js" && echo '</script>'; } >driven.html
    # shellcheck disable=SC2046
    chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
        --disable-component-update --disable-sync $([ "$(id -u)" != 0 ] || echo --no-sandbox) \
        --user-data-dir="$PWD/profile" --dump-dom "file://$PWD/driven.html" >dom 2>browser.log 3>&-
    run "$PYTHON" -c 'import sys, urllib.parse; print(urllib.parse.unquote(open("dom").read().split("<body>")[1]))'
    echo "$output"
    says "(9,2) expected 24'haa2288, actual 24'h992288, drawn at 1890 ns|128|pixelated|inset(0px 75%" \
        "(9,2) 24'haa2288, drawn at $((1890 + 20 * 40 * 30)) ns|128|pixelated" "$AWKWARD \"x\"|0 <i>"
}

@test "a killed run leaves reports that say so" {
    video "$TINY" '$capture_vga(clk, hsync, vsync, rgb); $check(1); wait (0);'
    become_vvp +gamevpi.junit=j.xml +gamevpi.report=r.html >log 3>&- &
    eventually grep -qs 'data:image/png' r.html
    kill -KILL $!
    grep -q 'has not finished' r.html
    grep -q 'errors="1"' j.xml
}

@test "the page stays bounded on a long run" {
    steps '$draw_screen(16, 16); repeat (20000) begin $draw_clear($random & 255); $draw_done; end'
    passes +gamevpi.report=r.html
    [ "$(wc -c <r.html)" -lt 100000 ]
    grep -q 'data-number="19999"' r.html
}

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
    [ -z "$SKIP_TOOLS" ] || skip 'it does not depend on Icarus'
    mkdir waves
    failing_run '$dumpfile("waves/w.vcd"); $dumpvars;'
    fails +gamevpi.dump=waves/w.vcd
    says 'open waves/w.gtkw'
    in_gtkwave waves/w.gtkw
    says 'marker 50, A 50, B 110' 'in view 1' 'tb.hsync' 'tb.rgb[11:0]'
}

@test "the layout of make waves names signals that exist" {
    [ -z "$SKIP_TOOLS" ] || skip 'it does not depend on Icarus'
    compile "$ROOT/tb/breakout_tb.v"
    passes +waves
    in_gtkwave breakout.vcd "$ROOT/tb/breakout.gtkw"
    while read -r signal; do says "$signal"; done < <(grep uut "$ROOT/tb/breakout.gtkw")
    says 'in view 1'
}
