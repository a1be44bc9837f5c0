# Each clock runs at its true rate, and a PLL keeps its ratios and phases.
load helpers

# times INSTANCE TEXT: under a testbench with 100 MHz on clk, the period of o[0], and then o[1]'s
# period, its time high and how long after o[0] it rises.
times() {
    printf '%s\n' '`timescale 1ns / 1ps' "module tb; reg clk = 0, rst = 0; always #5 clk = !clk; wire [5:0] o; wire locked; $1" \
        'real start, first, rose, fell; initial begin repeat (9) @(posedge o[0]); start = $realtime; @(posedge o[0]) first = $realtime;
        #0.001 @(posedge o[1]) rose = $realtime; @(negedge o[1]) fell = $realtime; @(posedge o[1])
        $display("<%0.2f %0.2f %0.2f %0.2f>", first - start, $realtime - rose, fell - rose, rose - first); $finish; end endmodule' >tb.v
    gamevpi 0 --engine=icarus tb.v && says "<$2>"
}

# A design that gives the card if `fast` ticks so many times in ten of the pixel clock.
counts() {
    rm -f design.v
    design top "$1, rst_n, output hs, vs, output [11:0] rgb" pix rst_n "$2
        reg [7:0] ticks = 0, last = 0, step = 0, phase = 0; always @(negedge fast) ticks <= ticks + 1;
        always @(posedge pix) begin phase <= (phase + 1) % 10; if (!phase) {step, last} <= {ticks - last, ticks}; end
        assign {hs, vs, rgb} = {h, v, step == $3 ? c : 12'd0};"
}

@test "under a testbench, each PLL's outputs have their periods, duties and phases" {
    for part in MMCME2_ADV MMCME2_BASE MMCME3_ADV MMCME3_BASE MMCME4_ADV MMCME4_BASE MMCM_ADV MMCM_BASE PLLE2_ADV PLLE2_BASE PLL_ADV; do
        times "$part #(.CLKFBOUT_MULT(10), .CLKOUT0_DIVIDE(40), .CLKOUT1_DIVIDE(4), .CLKOUT1_PHASE(90), .CLKOUT1_DUTY_CYCLE(0.25))
            p (.CLKIN1(clk), .CLKOUT0(o[0]), .CLKOUT1(o[1]));" '40.00 4.00 1.00 1.00'
    done
    for part in DCM DCM_SP DCM_BASE DCM_CLKGEN; do
        times "$part p (.CLKIN(clk), .CLKDV(o[0]), .CLKFX180(o[1]));" '20.00 2.50 1.25 1.25'
    done
    for part in rPLL PLL PLLVR; do
        times "$part #(.IDIV_SEL(3), .FBDIV_SEL(4), .PSDA_SEL(\"0100\"), .DUTYDA_SEL(\"1100\")) p (.CLKIN(clk), .CLKOUTD(o[0]), .CLKOUTP(o[1]));" '16.00 8.00 6.00 2.00'
    done
    for part in EHXPLLL EHXPLLJ; do
        times "$part #(.CLKI_DIV(2), .CLKOP_DIV(10), .CLKOS_DIV(5), .CLKOS_CPHASE(5), .CLKOS_ENABLE(\"ENABLED\")) p (.CLKI(clk), .CLKOP(o[0]), .CLKOS(o[1]));" '20.00 10.00 5.00 2.00'
    done
    while IFS='|' read -r expected instance; do
        times "$instance" "$expected"
    done <<'END'
20.00 20.00 10.00 20.00|EHXPLLJ #(.CLKI_DIV(2), .MRST_ENA("DISABLED"), .OUTDIVIDER_MUXA2("DIVA"), .PREDIVIDER_MUXA1(0)) p (.CLKI(clk), .RESETM(1'b0), .PLLDATO0(), .CLKOP(o[0])); assign o[1] = o[0];
20.00 20.00 10.00 10.00|MMCME2_BASE #(.CLKFBOUT_MULT_F(7.5), .CLKOUT0_DIVIDE_F(15)) p (.CLKIN1(clk), .CLKOUT0(o[0]), .CLKOUT0B(o[1]));
10.00 5.00 2.50 5.00|PLL_BASE #(.CLKFBOUT_MULT(4), .CLKOUT0_DIVIDE(4), .CLKOUT1_DIVIDE(2)) p (.CLKIN(clk), .CLKOUT0(o[0]), .CLKOUT1(o[1]));
10.00 5.00 2.50 5.00|DCM_SP p (.CLKIN(clk), .CLK0(o[0]), .CLK2X(o[1]));
40.00 20.00 5.00 3.00|altpll #(.inclk0_input_frequency(10000), .clk0_divide_by(4), .clk1_divide_by(2), .clk1_duty_cycle(25), .clk1_phase_shift("3000")) p (.inclk({1'b0, clk}), .clk(o));
40.00 8.00 4.00 1.00|altera_pll #(.reference_clock_frequency("100.0 MHz"), .output_clock_frequency0("25 MHz"), .output_clock_frequency1("125.0 MHz"), .phase_shift1("1000 ps")) p (.refclk(clk), .outclk(o));
25.00 5.00 2.50 5.00|SB_PLL40_CORE #(.DIVF(7), .DIVQ(2)) p (.REFERENCECLK(clk), .PLLOUTCORE(o[1])); CLKDIV #(.DIV_MODE("5")) d (.HCLKIN(o[1]), .CLKOUT(o[0]));
15.00 5.00 2.50 5.00|SB_PLL40_PAD #(.DIVF(7), .DIVQ(2)) p (.PACKAGEPIN(clk), .PLLOUTGLOBAL(o[1])); BUFR #(.BUFR_DIVIDE("3")) d (.I(o[1]), .O(o[0]));
10.00 5.00 2.50 5.00|SB_PLL40_2_PAD #(.DIVF(7), .DIVQ(2)) p (.PACKAGEPIN(clk), .PLLOUTCOREA(o[0]), .PLLOUTCOREB(o[1]));
10.00 5.00 2.50 5.00|SB_PLL40_2F_PAD #(.DIVF(7), .DIVQ(2), .PLLOUT_SELECT_PORTA("GENCLK_HALF")) p (.PACKAGEPIN(clk), .PLLOUTCOREA(o[0]), .PLLOUTCOREB(o[1]));
10.00 5.00 2.50 5.00|SB_PLL40_2F_CORE #(.DIVF(7), .DIVQ(2), .PLLOUT_SELECT_PORTA("GENCLK_HALF")) p (.REFERENCECLK(clk), .PLLOUTCOREA(o[0]), .PLLOUTCOREB(o[1]));
END
}

@test "each oscillator has its rate" {
    while IFS='|' read -r expected instance; do
        times "$instance assign o[1] = o[0];" "$expected"
    done <<'END'
83.33 83.33 41.67 83.33|SB_HFOSC #(.CLKHF_DIV("0b10")) p (.CLKHF(o[0]), .CLKHFEN(1'b1));
100000.00 100000.00 50000.00 100000.00|SB_LFOSC p (.CLKLF(o[0]));
100.00 100.00 50.00 100.00|OSCG #(.DIV(31)) p (o[0]);
50.00 50.00 25.00 50.00|OSCH #(.NOM_FREQ("20.00")) p (.STDBY(1'b0), .OSC(o[0]));
41.67 41.67 20.83 41.67|OSCH #(.FREQ_DIV(10)) p (.OSCOUT(o[0]));
47.62 47.62 23.81 47.62|OSC #(.FREQ_DIV(10)) p (.OSCOUT(o[0]));
40.00 40.00 20.00 40.00|OSCZ #(.FREQ_DIV(10)) p (.OSCOUT(o[0]), .OSCEN(1'b1));
END
}

@test "a PLL stops and unlocks in its reset, and with its source" {
    echo 'module tb; reg clk = 0, rst = 0; initial repeat (2000) #5 clk = !clk; wire o, locked; integer n = 0; always @(posedge o) n++;
        PLLE2_BASE #(.CLKOUT0_DIVIDE(5)) p (.CLKIN1(clk), .RST(rst), .CLKOUT0(o), .LOCKED(locked));
        task look; begin n = 0; #100 $write("%0d %b, ", n, locked); end endtask
        initial begin #2002 look; rst = 1; #20 look; rst = 0; #2000 look; #20000 look; $display; $finish; end endmodule' >tb.v
    gamevpi 0 --engine=icarus tb.v
    says '10 1, 0 0, 10 1, 0 0,'
}

@test "a pin's rate comes from --hz, a constraint, the PLL that it feeds or its name, in that order" {
    counts 'input clk_20, clk_10' "wire fast = clk_20, pix = clk_10;" 20
    gamevpi 0 design.v --skip=1
    pictures 'same("frame_0001.png", card(32, 24, 1))'
    says 'clk_20: 20 MHz, from its name'
    while IFS='|' read -r file text; do
        counts 'input clk_20, clk_10' "wire fast = clk_20, pix = clk_10;" 50
        printf '%b\n' "$text" >"$file"
        gamevpi 0 . --skip=1
        pictures 'same("frame_0001.png", card(32, 24, 1))'
        says "clk_20: 50 MHz, from $file"
        gamevpi 0 . --skip=1 --hz=clk_20=30000000
        says 'clk_20: 30 MHz, from --hz'
        pictures 'set(colours("frame_0001.png")) == {0}'
        rm "$file"
    done <<'END'
a.xdc|#create_clock -period 5 [get_ports clk_20]\ncreate_clock -add -name sys -period 20.00 -waveform {0 10} [get_ports { clk_20 }];
a.sdc|create_clock -period "50.0 MHz" [get_ports clk_20]
a.ucf|NET "clk_20" TNM_NET = sys;\nTIMESPEC TS_sys = PERIOD "sys" 50 MHz HIGH 50%;
a.lpf|FREQUENCY PORT "clk_20" 50 MHZ;
a.pcf|set_frequency clk_20 50
END
    counts 'input clk_20' "wire fast = clk_20; wire pix; DCM_SP #(.CLKIN_PERIOD(25), .CLKDV_DIVIDE(2.5)) p (.CLKIN(fast), .CLKDV(pix));" 25
    gamevpi 0 design.v --skip=1
    pictures 'same("frame_0001.png", card(32, 24, 1))'
    says 'clk_20: 40 MHz, from the PLL that it feeds' 'p.clkdv: 16 MHz'
}

@test "a clock constraint is read in each usual form, and one that cannot be read is reported" {
    shows_if 1 ''
    while IFS='|' read -r expected file text; do
        printf '%b\n' "$text" >"$file"
        gamevpi 0 . --frames=1
        [ "$expected" = unread ] || says "clk: $expected MHz, from $file"
        [ "$expected" != unread ] || says "$file:2: this clock constraint cannot be read; --hz=clk=RATE"
        rm "$file"
    done <<'END'
50|a.sdc|create_clock -period 20 [get_ports {spare clk}]
50|a.sdc|create_clock -period 20.000ns [get_ports c?k*] ;# create_clock -period 5 [get_ports clk]
50|a.sdc|create_clock clk -name other -period 20
50|a.sdc|//create_clock -period 5 clk\r\ncreate_clock -name x -period 20 \\\r\n  [get_nets {clk}] -waveform {0 10}
50|a.sdc|set_time_format -unit ps\ncreate_clock -name {clk} -period 20000
50|a.xdc|set_property PACKAGE_PIN W5 [get_ports clk]; create_clock -period 20 [get_ports -quiet clk]
50|a.xdc|set mhz 25\nset period [expr {1000.0 / (2 * $mhz)}]\nset pin clk\ncreate_clock -period ${period} [get_ports $pin]
40|a.xdc|create_clock -period 20 [get_ports clk]\ncreate_clock -period 25 [get_ports clk]\ncreate_clock -period 5 [get_ports clk2]
50|a.ucf|TIMESPEC TS_main = PERIOD "main"\n 50 MHz HIGH 50%;\n/* NET "clk" PERIOD = 5; */ NET "clk" TNM_NET = "main";
50|a.ucf|NET clk PERIOD=20ns;
50|a.lpf|FREQUENCY NET "clk_c" 50.000000 MHz;
50|a.lpf|BLOCK RESETPATHS; PERIOD PORT "clk" 20.0 ns;
unread|a.xdc|\ncreate_clock -period $::env(PERIOD) [get_ports clk]
unread|a.sdc|\ncreate_clock -period [lindex $periods 0] [get_ports clk]
unread|a.sdc|\ncreate_clock -period 20 [get_ports $pin]
50|a.sdc|create_clock -period 20 [get_ports clk]\ncreate_clock -name clk -period 40
50|a.sdc|if {$slow} {\nputs a\n} else {\nputs b\n}\ncreate_clock -period 20 [get_ports {clk}]
50|a.sdc|# old Mac\rcreate_clock -period 20 clk
unread|a.sdc|if {$fast} {\ncreate_clock -period 20 clk\n}
unread|a.sdc|set p 5; incr p 5\ncreate_clock -period $p clk
unread|a.ucf|NET clk TNM_NET = a;\nTIMESPEC TS_a = PERIOD a TS_b / 2;
END
}

@test "rates that matter and are not known are reported, and a run with checks asks for them" {
    counts 'input sys_clk, pix_clk' "wire fast = sys_clk, pix = pix_clk;" 30
    gamevpi 0 design.v
    says 'nothing gives the rate of sys_clk, pix_clk'
    gamevpi 1 design.v --junit=j.xml
    says 'a run with checks needs --hz=sys_clk=RATE --hz=pix_clk=RATE'
    gamevpi 0 design.v --junit=j.xml --hz=sys_clk=3000 --hz=pix_clk=1000 --skip=1
    pictures 'same("frame_0001.png", card(32, 24, 1))'
    gamevpi 1 design.v --hz=other=1000
    says 'names no clock'
}

@test "a wizard's outputs go by their names in its settings, and a tone keeps its pitch" {
    echo '{"PRIM_IN_FREQ": [{"value": "0.4"}], "CLK_OUT1_PORT": [{"value": "slow"}], "CLK_OUT2_PORT": [{"value": "quick"}],
        "CLKOUT1_REQUESTED_OUT_FREQ": [{"value": "0.1"}], "CLKOUT2_REQUESTED_OUT_FREQ": [{"value": "0.7"}]}' >wizard.xci
    counts 'output reg speaker = 0, input clk' "wire fast, pix; wizard w (.quick(fast), .slow(pix), .clk_in1(clk));
        reg [7:0] n = 0; always @(posedge clk) {speaker, n} <= n == 199 ? {!speaker, 8'd0} : {speaker, n + 8'd1};" 70
    gamevpi 0 . --frames=20 --audio=a.wav
    pictures 'same("frame_0019.png", card(32, 24, 19)) and abs(loudest("a.wav") - 1000) < 5'
}

@test "a clock that only a PLL reads is not run" {
    counts 'input clk' "wire fast, pix; DCM_SP p (.CLKIN(clk), .CLKDV(pix), .CLKFX(fast));" 80
    gamevpi 0 --engine=icarus design.v --dump=a.vcd
    code=$(awk '$1 == "$var" && $5 == "clk" { print $4; exit }' a.vcd)
    [ "$(grep -cxF "1$code" a.vcd)" = 0 ]
    grep -q . a.vcd
}
