# Each vendor's part gives what its data sheet says, or is refused.
# shellcheck disable=SC2034,SC2013  # the rows of the tables use those names, and a part is one word
# needs: yosys
load helpers

# bench ITEMS STEPS: a testbench with a clock of 10 ns, and a task `tick` that waits for it to fall.
bench() {
    printf '%s\n' '`timescale 1ns / 1ps' \
        'module tb; reg clk = 0, a = 0, b = 0, c = 0; always #5 clk = !clk; task tick; @(negedge clk); endtask' \
        "$1" "initial begin \$write(\"<\"); $2 \$display(\">\"); \$finish; end endmodule" >tb.v
}

# prints ITEMS STEPS TEXT
prints() { bench "$1" "$2" && gamevpi 0 tb.v && says "<$3>"; }

# truth INSTANCE TEXT: the output y as {c, b, a} counts from 0 to 7.
truth() { prints "wire y; $1" 'repeat (8) begin #1 $write("%b", y); {c, b, a} = {c, b, a} + 1; end' "$2"; }

# settings NAME KEY=VALUE...: the .xci of a core.
settings() {
    local setting comma=
    { printf '{' && for setting in "${@:2}"; do
        printf '%s"%s": [{"value": "%s"}]' "$comma" "${setting%%=*}" "${setting#*=}" && comma=,
    done && echo '}'; } >"$1.xci"
}

@test "every stand-in is named in a test" {
    for name in $(sed -n 's/^module \([A-Za-z0-9_]*\).*/\1/p; s,^  // also: ,,p' "$ROOT"/vpi/command/vendor/stand_ins/*.v); do
        [[ $name == gamevpi_* ]] || grep -qw "${name#sky130_}" "$ROOT"/tests/e2e/{stand_ins,clocks}.bats || { echo "$name" && false; }
    done
}

@test "buffers and gates" {
    for part in BUFG BUF BUFGP BUFH BUFIO IBUF IBUFG OBUF; do truth "$part p (y, a);" 01010101; done
    for part in IBUFDS IBUFGDS; do truth "$part p (.O(y), .I(a), .IB(!a));" 01010101; done
    for part in OBUFDS ELVDS_OBUF TLVDS_OBUF; do truth "$part p (.OB(y), .I(a));" 10101010; done
    truth 'INV p (.O(y), .I(a));' 10101010
    truth 'OBUFT #(.DRIVE(12)) p (y, a, b);' 01zz01zz
    truth 'wire pad; pullup (pad); IOBUF p (.O(y), .IO(pad), .I(a), .T(b));' 01110111
    truth 'SB_GB p (a, y);' 01010101
    truth 'wire h, l; VHI p (h); VLO q (l); USRMCLK u (a, b); assign y = a ? h : l;' 01010101
    for part in AND2 AND3 AND4 AND5; do truth "$part p (.O(y), .I0(a), .I1(b));" 00010001; done
    for part in NAND2 NAND3 NAND4 NAND5; do truth "$part p (.O(y), .I0(a), .I1(b), .I2(c));" 11111110; done
    for part in OR2 OR3 OR4 OR5; do truth "$part p (.O(y), .I0(a), .I1(b));" 01110111; done
    for part in NOR2 NOR3 NOR4 NOR5; do truth "$part p (.O(y), .I0(a), .I1(b), .I2(c));" 10000000; done
}

@test "a serialiser and a converter give 0, and that is reported" {
    for instance in 'OSERDESE2 #(.DATA_WIDTH(10)) p (.OQ(y), .D1(a), .CLK(clk));' 'OSER10 p (.Q(y), .D0(a));' 'XADC p (.DRDY(y), .DCLK(clk));'; do
        truth "$instance" 00000000
        says 'it gives'
    done
}

@test "sky130's cells" {
    for cell in buf clkbuf bufbuf dlygate4sd1 dlygate4sd2 dlygate4sd3 clkdlybuf4s15 clkdlybuf4s18 clkdlybuf4s25 \
        clkdlybuf4s50 dlymetal6s2s dlymetal6s4s dlymetal6s6s; do
        truth "sky130_fd_sc_hd__${cell}_1 p (.X(y), .A(a), .VPWR(1'b1));" 01010101
    done
    for cell in inv clkinv clkinvlp bufinv; do truth "sky130_fd_sc_hd__${cell}_2 p (y, a);" 10101010; done
    truth 'wire h, l; sky130_fd_sc_hd__conb_1 k (h, l); sky130_fd_sc_hd__mux2_1 p (.X(y), .A0(h), .A1(l), .S(a));' 10101010 # conb mux2
    truth 'sky130_fd_sc_hd__dlxtp_1 p (.Q(y), .D(b), .GATE(a));' x0011001 # dlxtp
    truth 'sky130_fd_sc_hd__dlxtn_1 p (.Q(y), .D(b), .GATE_N(a));' 00110011 # dlxtn
    while read -r cell pins expected; do truth "sky130_fd_sc_hd__${cell}_1 p (y, $pins);" "$expected"; done <<'END'
and2 a,b 00010001
nand3b a,b,c 11111101
or2b a,b 11011101
nor4bb a,1'b0,b,c 00000010
a21oi a,b,c 11100000
a21bo a,b,c 11110001
o21bai a,b,c 10001111
a2bb2o a,b,c,c 10001111
o2bb2a a,b,c,1'b0 00001110
mux2i a,b,c 10101100
mux4 c,1'b0,1'b1,!c,a,b 00111010
xor2 a,b 01100110
xnor2 a,b 10011001
xor3 a,b,c 01101001
xnor3 a,b,c 10010110
maj3 a,b,c 00010111
ha ,a,b 00010001
fa ,a,b,c 00010111
ebufn a,b 01zz01zz
einvn a,b 10zz10zz
einvp a,b zz10zz10
dfxtp a,b x0011001
edfxtp a,b,c xxxxx001
dfrtp a,b,!c x0010000
dfrtn a,b,!c xx110000
dfstp a,b,!c x0011111
END
    for cell in fill decap diode fakediode tap tapvgnd tapvpwrvgnd; do
        truth "assign y = a; sky130_fd_sc_hd__${cell}_1 p (.VGND(b), .VPWR(c));" 01010101
    done
    bench 'wire y; sky130_fd_sc_hd__sdfbbn_1 p (.Q(y), .D(a));' ''
    gamevpi 1 tb.v
    says 'is a standard cell'
    never_says --stub
}

@test "a clock gate cuts no pulse, and a multiplexer makes no short one" {
    while read -r gate; do
        prints "wire y; $gate real rose; always @(posedge y) rose = \$realtime; always @(negedge y) if (\$realtime > 0) \$write(\"%0.0f-%0.0f \", rose, \$realtime);" \
            '#7 a = 1; #20 a = 0; #30;' '15-20 25-30 '
    done <<'END'
BUFGCE p (y, a, clk);
BUFHCE p (.O(y), .CE(a), .I(clk));
BUFGMUX p (y, 1'b0, clk, a);
altclkctrl p (.inclk({3'b0, clk}), .ena(a), .outclk(y));
sky130_fd_sc_hd__dlclkp_1 p (y, a, clk); /* dlclkp */
sky130_fd_sc_hd__sdlclkp_1 p (.GCLK(y), .SCE(1'b0), .GATE(a), .CLK(clk)); /* sdlclkp */
END
}

@test "a DDR output takes its bits at the clock's edges" {
    steps='#2 {a, b} = 2; #5 {a, b} = 1; repeat (8) begin $write("%b", y); #5; end'
    while IFS='|' read -r expected cell; do
        prints "wire y; $cell" "$steps" "$expected"
    done <<'END'
11010101|ODDR p (.Q(y), .C(clk), .D1(a), .D2(b));
10010101|ODDR #(.DDR_CLK_EDGE("SAME_EDGE")) p (.Q(y), .C(clk), .CE(1'b1), .D1(a), .D2(b), .R(), .S(1'b0));
11010101|ODDR2 p (.Q(y), .C0(clk), .C1(!clk), .D0(a), .D1(b));
10010101|altddio_out p (.dataout(y), .outclock(clk), .datain_h(a), .datain_l(b));
00001001|ODDRX1F p (.Q(y), .SCLK(clk), .D0(a), .D1(b));
11010101|SB_IO #(.PIN_TYPE(6'b010000)) p (.PACKAGE_PIN(y), .OUTPUT_CLK(clk), .D_OUT_0(a), .D_OUT_1(b));
END
}

@test "an iCE40 pin pulls up, passes a clock on, and keeps both its bits while it is not enabled" {
    prints "wire y; SB_IO #(.PIN_TYPE(6'b010000)) p (.PACKAGE_PIN(y), .OUTPUT_CLK(clk), .CLOCK_ENABLE(!a), .D_OUT_0(!a), .D_OUT_1(a));" \
        '#12 a = 1; #5 repeat (4) begin $write("%b", y); #5; end' 1010
    truth "wire pad; SB_IO #(.PIN_TYPE(6'b101001), .PULLUP(1)) p (.PACKAGE_PIN(pad), .OUTPUT_ENABLE(b), .D_OUT_0(a), .D_IN_0(y));" 11011101
    truth "wire pad = a; SB_GB_IO #(.PIN_TYPE(6'b000001)) p (.PACKAGE_PIN(pad), .GLOBAL_BUFFER_OUTPUT(y));" 01010101
}

# Writes abcd to word 1, then 12 to its low byte, then reads it, and last reads word 2 with the enable off.
RAM='reg [1:0] at = 1, we = 3; reg [15:0] d = 16'"'"'habcd; reg on = 1; wire [15:0] q;'
ACCESSES='tick; $write("%h ", q); {we, d} = 18'"'"'h10012; tick; $write("%h ", q); we = 0; tick; $write("%h ", q);
    {at, on} = 4; tick; $write("%h", q);'

@test "a RAM has its byte enables, write mode, read enable and latency" {
    settings first Write_Width_A=16 Write_Depth_A=4 Use_Byte_Write_Enable=true Byte_Size=8
    settings late Write_Width_A=16 Write_Depth_A=4 Use_Byte_Write_Enable=true Byte_Size=8 Operating_Mode_A=READ_FIRST \
        Register_PortA_Output_of_Memory_Core=true Fill_Remaining_Memory_Locations=true Remaining_Memory_Locations=5A
    intel='.width_a(16), .widthad_a(2), .width_byteena_a(2), .operation_mode("SINGLE_PORT")'
    intel_ports='.clock0(clk), .address_a(at), .data_a(d), .wren_a(|we), .byteena_a(we), .q_a(q)'
    xpm='.MEMORY_SIZE(64), .WRITE_DATA_WIDTH_A(16), .READ_DATA_WIDTH_A(16), .BYTE_WRITE_WIDTH_A(8), .ADDR_WIDTH_A(2),
        .READ_DATA_WIDTH_B(16), .WRITE_DATA_WIDTH_B(16), .BYTE_WRITE_WIDTH_B(16), .ADDR_WIDTH_B(2)'
    port_a='.clka(clk), .addra(at), .dina(d), .wea(we), .ena(on)'
    while IFS='|' read -r expected memory; do
        prints "$RAM $(eval "echo \"$memory\"")" "$ACCESSES" "$expected"
    done <<'END'
abcd ab12 ab12 ab12|altsyncram #($intel) m ($intel_ports, .rden_a(on));
0000 abcd ab12 ab12|altsyncram #($intel, .READ_DURING_WRITE_MODE_PORT_A(\"OLD_DATA\")) m ($intel_ports, .clocken0(on));
0000 abcd ab12 ab12|altsyncram #($intel, .outdata_reg_a(\"CLOCK0\")) m ($intel_ports);
abcd ab12 ab12 ab12|first m ($port_a, .douta(q));
0000 005a abcd abcd|late m ($port_a, .douta(q));
0000 abcd ab12 ab12|xpm_memory_spram #($xpm, .READ_LATENCY_A(1)) m ($port_a, .douta(q), .sleep(1'b0));
0000 0000 ab12 ab12|xpm_memory_tdpram #($xpm, .READ_LATENCY_A(1)) m ($port_a, .douta(q));
0000 0000 abcd ab12|xpm_memory_sdpram #($xpm, .WRITE_MODE_B(\"read_first\")) m ($port_a, .addrb(at), .enb(1'b1), .regceb(1'b1), .doutb(q));
abcd ab12 ab12 0000|xpm_memory_dpdistram #($xpm, .READ_LATENCY_B(0)) m ($port_a, .addrb(at), .doutb(q));
abcd ab12 ab12 ab12|wire [31:0] o; assign q = o; SP #(.BIT_WIDTH(16), .WRITE_MODE(1)) m (.CLK(clk), .CE(on), .WRE(we != 0), .AD({8'd0, at, 2'd0, we}), .DI({16'd0, d}), .DO(o));
0000 abcd ab12 ab12|wire [31:0] o; assign q = o; SDPB #(.BIT_WIDTH_0(16), .BIT_WIDTH_1(16)) m (.CLKA(clk), .CEA(we != 0), .ADA({8'd0, at, 2'd0, we}), .DI({16'd0, d}), .CLKB(clk), .CEB(on), .ADB({8'd0, at, 4'd0}), .DO(o));
0000 xxxx xxxx ab12|xpm_memory_sdpram #($xpm) m ($port_a, .addrb(at), .enb(1'b1), .regceb(1'b1), .doutb(q));
abcd ab12 ab12 ab12|DPB #(.WRITE_MODE1(1)) m (.CLKB(clk), .CEB(on), .WREB(we != 0), .ADB({8'd0, at, 2'd0, we}), .DIB(d), .DOB(q));
0000 abcd aa12 aa12|wire [17:0] o; assign q = o; DPX9B #(.WRITE_MODE0(2)) m (.CLKA(clk), .CEA(on), .WREA(we != 0), .ADA({8'd0, at, 2'd0, we}), .DIA({2'd0, d}), .DOA(o));
0000 0000 aa12 aa12|wire [35:0] o; assign q = o; SPX9 #(.BIT_WIDTH(18)) m (.CLK(clk), .CE(on), .WRE(we != 0), .AD({8'd0, at, 2'd0, we}), .DI({20'd0, d}), .DO(o));
0000 01cd 0012 0000|wire [35:0] o; assign q = o; SDPX9B #(.BIT_WIDTH_0(18), .BIT_WIDTH_1(9), .RESET_MODE(\"ASYNC\")) m (.CLKA(clk), .CEA(we != 0), .ADA({8'd0, at, 2'd0, we}), .DI({20'd0, d}), .CLKB(clk), .CEB(on), .ADB({8'd0, at, 4'd0}), .DO(o), .RESETB(!on));
ffff abcd 0012 0012|lpm_ram_dp #(.lpm_width(16), .lpm_widthad(2)) m (.wrclock(clk), .rdclock(clk), .wraddress(at), .rdaddress(at), .data(d), .wren(we != 0), .q(q));
0000 abcd 0012 0012|lpm_ram_dq #(.lpm_width(16), .lpm_widthad(2)) m (.inclock(clk), .outclock(clk), .address(at), .data(d), .we(we != 0), .q(q));
abcd 0012 0012 0000|lpm_ram_dq #(.lpm_width(16), .lpm_widthad(2), .use_eab(\"OFF\"), .lpm_outdata(\"UNREGISTERED\")) m (.inclock(clk), .address(at), .data(d), .we(we != 0), .q(q));
END
}

@test "a ROM has its file, its latency, its reset and its narrow port" {
    printf '%s\n' 2110 4332 >rom.mem
    echo 'CONTENT BEGIN 0 : 2110; 1 : 4332; END;' | sed '1i DATA_RADIX = HEX;' >rom.mif
    echo 'memory_initialization_radix=16; memory_initialization_vector=2110, 4332;' >rom.coe
    settings block Memory_Type=Single_Port_ROM Write_Width_A=16 Write_Depth_A=4 Coe_File=rom.coe Enable_A=Always_Enabled
    settings reset Write_Width_A=16 Write_Depth_A=4 Coe_File=rom.coe Output_Reset_Value_A=77
    settings narrow Memory_Type=Dual_Port_ROM Write_Width_A=16 Write_Depth_A=2 Read_Width_B=8 Coe_File=rom.coe
    settings plain depth=4 data_width=16 memory_type=rom coefficient_file=rom.coe
    settings held depth=4 data_width=16 memory_type=rom coefficient_file=rom.coe input_options=registered
    xpm='.MEMORY_SIZE(64), .READ_DATA_WIDTH_A(16), .ADDR_WIDTH_A(2), .MEMORY_INIT_FILE("rom.mem")'
    while IFS='|' read -r expected memory; do
        prints "reg [1:0] at = 0; wire [15:0] q; $(eval "echo \"$memory\"")" 'repeat (4) begin #1 $write("%h ", q); tick; at++; end' "$expected "
    done <<'END'
0000 2110 4332 0000|block m (clk, at, q);
0077 2110 0077 0000|reset m (.clka(clk), .addra(at), .rsta(at == 1), .douta(q));
0000 0010 0021 0032|narrow m (.clkb(clk), .addrb(at), .doutb(q[7:0])); assign q[15:8] = 0;
2110 4332 0000 0000|plain m (.a(at), .spo(q));
2110 2110 4332 0000|held m (.a(at), .clk(clk), .spo(q));
0000 2110 2110 4332|lpm_rom #(.LPM_WIDTH(16), .LPM_WIDTHAD(2), .LPM_FILE(\"rom.mif\")) m (.inclock(clk), .outclock(clk), .address(at), .q(q));
0000 0010 0021 0032|altsyncram #(.operation_mode(\"DUAL_PORT\"), .width_a(16), .widthad_a(1), .width_b(8), .widthad_b(2), .address_reg_b(\"CLOCK0\"), .init_file(\"rom.mif\")) m (.clock0(clk), .address_b(at), .q_b(q[7:0])); assign q[15:8] = 0;
0000 0000 2110 4332|xpm_memory_sprom #($xpm) m (.clka(clk), .ena(1'b1), .regcea(1'b1), .addra(at), .douta(q));
0000 2110 4332 0000|xpm_memory_dprom #($xpm, .READ_DATA_WIDTH_B(16), .ADDR_WIDTH_B(2), .READ_LATENCY_B(1)) m (.clka(clk), .enb(1'b1), .addrb(at), .doutb(q));
0000 2110 4332 0000|wire [35:0] o; assign q = o; pROMX9 #(.BIT_WIDTH(18), .INIT_RAM_00({18'h4332, 18'h2110})) m (.CLK(clk), .CE(1'b1), .AD({8'd0, at, 4'd0}), .DO(o));
0000 2110 4332 0000|wire [31:0] o; assign q = o; pROM #(.BIT_WIDTH(16), .INIT_RAM_00(256'h43322110)) m (.CLK(clk), .CE(1'b1), .AD({8'd0, at, 4'd0}), .DO(o));
END
}

@test "a FIFO fills up, keeps the order, and runs empty" {
    settings common Input_Data_Width=8 Input_Depth=16
    settings apart Input_Data_Width=8 Input_Depth=16 Fifo_Implementation=Independent_Clocks_Block_RAM
    settings ahead Input_Data_Width=8 Input_Depth=16 Performance_Options=First_Word_Fall_Through
    xilinx='.din(d), .wr_en(a), .rd_en(b), .dout(q), .full(full), .empty(empty)'
    xpm='.FIFO_WRITE_DEPTH(16), .WRITE_DATA_WIDTH(8), .READ_DATA_WIDTH(8)'
    intel='.lpm_width(8), .lpm_widthu(4), .lpm_numwords(16)'
    while IFS='|' read -r expected fifo; do
        prints "reg [7:0] d = 1; wire [7:0] q; wire full, empty; $(eval "echo \"$fifo\"")" \
            'repeat (40) tick; a = 1; while (!full) begin tick; d++; end a = 0; repeat (9) tick; $write("%0d %0d ", d - 1, q);
            b = 1; tick; $write("%0d ", q); while (!empty) tick; $write("%0d", q);' "$expected"
    done <<'END'
16 0 1 16|common f (.clk(clk), $xilinx);
15 0 1 15|apart f (.wr_clk(clk), .rd_clk(clk), $xilinx);
18 1 2 18|ahead f (.clk(clk), $xilinx);
16 0 1 16|xpm_fifo_sync #($xpm) f (.wr_clk(clk), .rst(1'b0), $xilinx);
15 0 1 15|xpm_fifo_async #($xpm) f (.wr_clk(clk), .rd_clk(clk), .rst(1'b0), $xilinx);
16 0 1 16|scfifo #($intel) f (.clock(clk), .data(d), .wrreq(a), .rdreq(b), .q(q), .full(full), .empty(empty));
16 1 2 16|dcfifo #($intel, .lpm_showahead(\"ON\")) f (.wrclk(clk), .rdclk(clk), .data(d), .wrreq(a), .rdreq(b), .q(q), .wrfull(full), .rdempty(empty));
END
}

# The figures are those of Xilinx's own model.
@test "an xpm FIFO is busy after its reset, drops what is written then, and has only the flags that are turned on" {
    while IFS='|' read -r expected fifo; do
        prints "reg rst = 1; wire busy, empty, valid; integer n = 0;
            $fifo .wr_clk(clk), .rst(rst), .wr_en(a), .rd_en(1'b0), .din(32'd1), .wr_rst_busy(busy), .empty(empty), .data_valid(valid));" \
            'repeat (20) tick; {rst, a} = 1; tick; a = 0; while (busy) begin tick; n++; end repeat (9) tick; $write("%0d %b ", n, empty);
            a = 1; repeat (9) tick; $write("%b%b", empty, valid);' "$expected"
    done <<'END'
3 1 00|xpm_fifo_sync #(.READ_MODE("fwft")) f (
3 1 01|xpm_fifo_sync #(.READ_MODE("fwft"), .USE_ADV_FEATURES("1000")) f (
27 1 00|xpm_fifo_async f (.rd_clk(clk),
END
}

@test "multipliers, dividers and synchronisers" {
    while IFS='|' read -r expected part; do
        prints "wire [7:0] q; $part" 'a = 1; repeat (3) begin #1 $write("%h ", q); tick; end' "$expected "
    done <<'END'
00 f1 f1|lpm_mult #(.lpm_widtha(4), .lpm_widthb(4), .lpm_widthp(8), .lpm_representation("SIGNED"), .lpm_pipeline(1)) p (.dataa(-4'd3), .datab(4'd5), .clock(clk), .result(q));
04 04 04|lpm_mult #(.lpm_widtha(4), .lpm_widthb(4), .lpm_widthp(4)) p (.dataa(4'd13), .datab(4'd5), .result(q[3:0])); assign q[7:4] = 0;
d2 d2 d2|lpm_divide #(.lpm_widthn(4), .lpm_widthd(4), .lpm_nrepresentation("SIGNED")) p (.numer(-4'd7), .denom(4'd3), .quotient(q[7:4]), .remain(q[3:0]));
00 00 ef|lpm_divide #(.lpm_widthn(4), .lpm_widthd(4), .lpm_nrepresentation("SIGNED"), .lpm_hint("LPM_REMAINDERPOSITIVE=FALSE"), .lpm_pipeline(2)) p (.numer(-4'd7), .denom(4'd3), .clock(clk), .quotient(q[7:4]), .remain(q[3:0]));
00 00 01|xpm_cdc_single #(.DEST_SYNC_FF(2), .SRC_INPUT_REG(0)) p (.src_in(a), .dest_clk(clk), .dest_out(q[0])); assign q[7:1] = 0;
00 00 00|xpm_cdc_array_single #(.DEST_SYNC_FF(2), .WIDTH(8)) p (.src_clk(clk), .src_in(8'd5), .dest_clk(clk), .dest_out(q));
01 01 00|xpm_cdc_sync_rst #(.DEST_SYNC_FF(2)) p (.src_rst(b), .dest_clk(clk), .dest_rst(q[0])); assign q[7:1] = 0;
01 01 01|xpm_cdc_async_rst #(.RST_ACTIVE_HIGH(1)) p (.src_arst(a), .dest_clk(clk), .dest_arst(q[0])); assign q[7:1] = 0;
00 90 99|altddio_in #(.width(4)) p (.inclock(clk), .datain(4'd9), .dataout_h(q[7:4]), .dataout_l(q[3:0]));
00 01 01|dffe p (.d(a), .clk(clk), .q(q[0])); assign q[7:1] = 0;
END
}

@test "what a stand-in does not model is refused by name" {
    settings ecc Write_Width_A=8 Write_Depth_A=4 ecctype=BuiltIn_ECC
    while IFS='|' read -r words instance; do
        bench "$instance" '#20 a = 1; #20;'
        gamevpi 1 tb.v
        says "$words"
    done <<'END'
does not model the parameter NEW_FEATURE|MMCME2_BASE #(.NEW_FEATURE(1)) p (.CLKIN1(clk));
does not model the port extra|altsyncram m (.clock0(clk), .extra(a));
does not model addressstall_a, which must stay at 0|altsyncram m (.clock0(clk), .addressstall_a(a));
does not model enable_ecc|altsyncram m (.clock0(clk)); defparam m.enable_ecc = "TRUE";
does not model phasestep|altpll p (.inclk({1'b0, clk}), .phasestep(a));
takes its ports only by name|DCM_SP p (a, b, clk);
sets ecctype to BuiltIn_ECC|ecc m (.clka(clk));
END
    prints "altsyncram m (.clock0(clk), .clocken2(1'b1)), n (.clock0(clk)), o (.clock0(clk), .clocken2());" '#20;' ''
}

@test "plain cells and RAM blocks come from yosys, or it is asked for" {
    prints "wire y; FDRE #(.INIT(1)) p (.Q(y), .C(clk), .CE(1'b1), .R(1'b0), .D(a));" '#1 $write(y); tick; $write(y);' 10
    says "FDRE (yosys's model)"
    prints "wire [15:0] q; SB_RAM40_4K #(.INIT_0(256'h12340000)) m (.RCLK(clk), .RE(1'b1), .RADDR(11'd1), .RDATA(q));" 'tick; $write("%h", q);' 1234
    mkdir only && ln -s "$(command -v iverilog)" "$(command -v vvp)" "$(command -v timeout)" only
    PATH=$PWD/only run "$MODULES/gamevpi" tb.v
    says 'comes from yosys: install that'
    never_says --stub
}
