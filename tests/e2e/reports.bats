# JUnit XML, the HTML page and the GTKWave save file.
# needs: film
load helpers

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

@test "under the command, a report names flags as the terminal does" {
    design top "$PINS" clk rst_n "$WIRED"
    pictures 'save(card(32, 24, 5), "g0.png")'
    gamevpi 1 design.v --golden=g%d.png --junit=j.xml
    grep -q -- 'again with --update' j.xml
}

@test "awkward file names stay text" {
    steps "\$draw_screen(2, 2); \$record_frames(\"$AWKWARD.mp4\"); \$draw_clear(0); \$draw_done;
        \$render_frame(\"$AWKWARD.png\"); \$check_frame(\"$AWKWARD 2.png\");"
    passes "+gamevpi.report=$AWKWARD.html" +gamevpi.update
    ls -- "$AWKWARD".{png,mp4,html}
}

@test "a killed run leaves reports that say so" {
    video "$TINY" '$capture_vga(clk, hsync, vsync, rgb); $check(1); wait (0);'
    become_vvp +gamevpi.junit=j.xml +gamevpi.report=r.html >log 3>&- &
    eventually grep -qs 'data:image/png' r.html
    kill -KILL $!
    grep -q '<p>The run has not finished' <(grep -m1 '<p>' r.html)
    grep -q 'errors="1"' j.xml
}

@test "the page stays bounded on a long run" {
    steps '$draw_screen(16, 16); repeat (20000) begin $draw_clear($random & 255); $draw_done; end'
    passes +gamevpi.report=r.html
    [ "$(wc -c <r.html)" -lt 100000 ]
    grep -q 'data-number="19999"' r.html
}
