# Results, messages, options and the exit status.
load helpers

@test "\$check and \$check_equal pass, and are counted" {
    steps '$check(1, "one"); $check(2 > 1); $check_equal(5, 8'"'"'d5, "five"); $check_equal("a", "a");
        $check_equal(-1, -64'"'"'sd1); $check_equal(0.5, 0.5); $check_equal(100'"'"'d1 << 99, 100'"'"'d1 << 99);'
    passes
    [ "$output" = 'gamevpi: 7 passed, 0 failed' ]
}

@test "a failure gives the place, the time and both values, whatever \$finish does afterwards" {
    steps '#30 $check_equal(17, 3, "lives"); $finish(0);'
    fails
    [ "${lines[0]}" = "tb.v:3: FAIL \$check_equal at 30 ns: lives: expected 3, got 17 (32'h00000011)" ]
}

@test "X fails, and so does a difference in the top bit of a wide value" {
    steps '$check(n, "a"); $check_equal(n, n, "b"); $check(0); $check_equal(100'"'"'d1 << 99, 0);'
    fails
    says 'the condition is X' 'X and Z equal nothing' '0 passed, 4 failed'
}

@test "a repeated failure is reported a few times, then counted" {
    steps 'repeat (1000) $check(0, "again");'
    fails
    [ "${#lines[@]}" = 5 ]
    says 'failed 997 more times' '0 passed, 1000 failed'
}

@test "\$error, assert and \$fatal are failures, with their text and line, in both reports" {
    steps '$check(1); $error("%0d lives in %m, %05d", 4, -12);
        assert (n === 1); $fatal(1, "stop at %h", 8'"'"'d255); $display("went on");'
    fails +gamevpi.junit=j.xml +gamevpi.report=r.html
    says 'tb.v:3: FAIL $error' '4 lives in tb, -0012' 'tb.v:4: FAIL $error' 'stop at ff' '1 passed, 3 failed'
    never_says 'went on'
    grep -q 'stop at ff' j.xml
    grep -q '4 lives' r.html
}

@test "a check that was never reached fails, and an excused one is listed as skipped" {
    steps 'if (n === 1) begin $check(n > 0, "late"); $check(0, "trap"); $check(n > 0, "maybe", "optional"); end'
    fails
    says 'late: the run ended before this check was reached' '0 passed, 1 failed'
    passes +gamevpi.unreached=allow +gamevpi.junit=j.xml
    [ "$(grep -c '<skipped' j.xml)" = 3 ]
}

@test "a number is no message, and a signed word keeps its sign" {
    steps '$check(n, 100);'
    fails
    says 'use $check_equal'
    testbench 'reg signed [7:0] words[0:1];
        initial begin words[0] = -1; $check_equal(words[0], -1); $check_equal(words[0], 255); $finish; end'
    fails
    says '1 passed, 1 failed'
}

@test "\$check_always shows its signals before and after, and saves the picture" {
    testbench 'reg [3:0] lives = 2; wire ok = lives < 4; always @(posedge clk) lives <= lives - 1;
        initial begin $draw_screen(2, 2); $draw_clear(255); $draw_done;
          $check_always(clk, ok, "lives do not wrap", lives); #100 $finish; end'
    fails +gamevpi.stop
    says 'lives do not wrap' 'lives' '0 -> 15'
    pngcheck failures/check_always_*.png
}

@test "plusargs stop, quiet and out" {
    steps '$draw_screen(2, 2); $draw_clear(0); $draw_done; $render_frame("a.png");
        #1 $check(0, "first"); #1 $check(0, "second");'
    fails +gamevpi.stop +gamevpi.quiet '+gamevpi.out=new/deep folder'
    [ "${#lines[@]}" = 3 ]
    pngcheck 'new/deep folder/failures/check_0.png'
    pngcheck 'new/deep folder/a.png'
}

@test "a wrong call is reported before time 0, with the usage" {
    steps '$display("simulated"); #100 $capture_vga(clk, ~clk, clk, n);'
    fails
    says 'tb.v:3: ERROR $capture_vga' 'assign it to a wire' '$capture_vga(clk, uo_out'
    never_says simulated
}

@test "a task's copy of a signal cannot be watched" {
    testbench 'task watch(input [3:0] bricks, score); $check_bricks(bricks, score); endtask initial watch(1, 3);'
    fails
    says "a task's own variable"
}

@test "a wrong option or plusarg is named" {
    steps '$draw_screen(2, 2); $draw_done; $render_frame("a.png", "scael=2");'
    fails
    says '"scael" is not an option here; these are: scale'
    steps ''
    fails +gamevpi.frames=ten
    says 'frames=ten should be frames=N'
    fails +gamevpi.record=a.gif
    says 'there is no screen'
}

@test "options may be typed loosely" {
    steps '$draw_screen(2, 2); $draw_clear(0); $draw_done; $render_frame("a.PNG", "  Scale = 3 ");'
    passes
    pictures 'load("a.PNG").size == (6, 6)'
}

@test "with several screens, a task must choose" {
    steps '$draw_screen(2, 2, "name=A"); $draw_screen(3, 3, "name=B"); $draw_clear(0);'
    fails
    says 'choose one with screen=: A, B'
}

@test "a sync that fails in the last period, which no vsync ends, is seen" {
    start='$capture_vga(clk, hsync, vsync, rgb, "horizontal=32,2,3,3 vertical=24,2,2,2");
        $count_frames(n); $check_timing; wait (n == 2); #6001'
    video "$TINY" "$start #10000;"
    passes
    video "$TINY" "$start force hsync = 1; #10000;"
    fails
    says 'hsync has stopped'
    video "$TINY" "$start @(posedge hsync) #201 force hsync = 0; #20 release hsync; #10000;"
    fails
    says 'lines differ in length'
    video "$TINY" "$start force vsync = 1; #20000 \$render_frame; #20000 \$check_pixel(0, 0, 0);"
    fails
    says 'no current frame' 'vsync has stopped'
}

@test "a testbench that runs out of events before its \$finish has hung" {
    echo 'module tb; reg ready = 1; initial begin repeat (3) begin wait (ready) $check(1); ready = `NEXT; end `END; end endmodule' >tb.v
    compile -DNEXT=0 '-DEND=$finish' tb.v
    ends_with_hang() { run become_vvp && [ "$status" = 1 ] && says 'tb.v:1: FAIL $finish' 'has hung'; }
    ends_with_hang
    for ending in '1 -DEND=$finish' '0 -DEND=$display'; do
        # shellcheck disable=SC2086  # two flags
        compile -DNEXT=$ending tb.v
        run become_vvp
        [ "$status" = 0 ]
    done
    steps '$check(1); $finish_and_return(3);'
    ends_with 3
}

@test "a \$finish that is only for a mismatch is no hang, and one on every path is" {
    while IFS='|' read -r expected items; do
        echo "module tb; reg ready = 0, bad = 0; initial #9 if (bad) ready = 1; task leave; \$finish; endtask $items endmodule" >tb.v
        compile tb.v
        if [[ $items == *disable* ]]; then export ICARUS_ONLY='Verilator cannot disable another process'; else unset ICARUS_ONLY; fi
        ends_with "$expected"
    done <<'END'
0|initial begin #1 if (bad) begin $display("bad"); $finish; end $display("done"); end
0|initial forever @(ready) if (bad) $finish; always @(ready) if (bad) leave;
0|initial begin : watchdog @(posedge ready) $finish; end initial #1 disable watchdog;
1|initial begin : main #1 if (bad) $finish; while (!ready) @(ready); leave; end
1|initial begin @(posedge ready) if (bad) $fatal(1, "bad"); else $finish; end
0|always @(posedge bad) begin $display("bad"); $finish; end
1|initial begin @(posedge ready) #5 $stop; end
END
}

@test "a design whose own \$finish cuts the testbench short is named" {
    testbench 'cpu core (clk); initial repeat (9) #20 $check(1); endmodule
        module cpu (input clk); initial #50 $finish(0);'
    passes
    says "tb.v:4: the design's own \$finish ended the run"
}
