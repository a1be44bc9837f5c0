# Which pins are the colour, and in what order. These run on both engines.
load helpers

BASYS3='G19 H19 J19 N19 J17 H17 G17 D17 N18 L18 K18 J18'
NEXYS_A7='A3 B4 C5 A4 C6 A5 B6 A6 B7 C7 D7 D8'

# place FILE FORM PINS PORT...: a line of the form for each port, with its pin.
place() {
    local file=$1 form=$2 places line
    read -ra places <<<"$3"
    shift 3
    for pin in "${places[@]}"; do
        line=${form//PORT/$1}
        echo "${line//@/$pin}" && shift
    done >"$file"
}

xdc() { place pins.xdc 'set_property -dict { PACKAGE_PIN @ IOSTANDARD LVCMOS33 } [get_ports {PORT}]' "$@"; }

@test "a bus with red in its lowest bits shows the board's colours, and the printed flags give them again" {
    design top "$PINS" clk rst_n 'assign {hs, vs, rgb} = {h, v, c[3:0], c[7:4], c[11:8]};'
    xdc "P19 R19 $BASYS3" hs vs rgb\[{0..11}\]
    gives_the_card .
    says 'the pin file gives them on a Basys 3' 'r=rgb[3:0] g=rgb[7:4] b=rgb[11:8]'
    gives_the_card . --format=bgr444
    gamevpi 0 . --rgb=rgb
    pictures 'colour("frame_0000.png", 1, 2) == 0x882211'
    rm pins.xdc
    gives_the_card . '--r=rgb[3:0]' '--g=rgb[7:4]' '--b=rgb[11:8]'
}

@test "the pin file gives the order under a testbench that only drives the design" {
    design top "$PINS" clk rst_n 'assign {hs, vs, rgb} = {h, v, c[3:0], c[7:4], c[11:8]};'
    xdc "P19 R19 $BASYS3" hs vs rgb\[{0..11}\]
    echo 'module tb; reg clk = 0, rst_n = 0; always #5 clk = ~clk; wire hs, vs; wire [11:0] rgb;
        top uut (clk, rst_n, hs, vs, rgb); initial begin #20 rst_n = 1; #30000 $finish; end endmodule' >tb.v
    gives_the_card tb.v design.v
    says 'the pin file gives them on a Basys 3'
}

@test "a pin file may have blanks inside its brackets" {
    design top "$PINS" clk rst_n 'reg [11:0] never_set; assign {hs, vs, rgb} = {h, v, {c[3:0], c[7:4], c[11:8]} | never_set};'
    place pins.xdc 'set_property PACKAGE_PIN @ [ get_ports {PORT} ]' "P19 R19 $BASYS3" hs vs rgb\[{0..11}\]
    gives_the_card .
}

@test "a channel cannot be left out of a bus without naming the others" {
    design top "$PINS" clk rst_n "$WIRED"
    gamevpi 1 design.v --b=none
    says 'to leave a channel out, name the others'
}

@test "bits that are wired in reverse count as their pins do, in a bus or in a channel" {
    design top "$PINS" clk rst_n 'assign {hs, vs} = {h, v}; for (genvar i = 0; i < 12; i++) assign rgb[i] = c[i / 4 * 4 + 3 - i % 4];'
    xdc "B11 B12 $NEXYS_A7" hs vs rgb\[{11..0}\]
    gives_the_card .
    rm design.v
    design top 'input clk, rst_n, output hs, vs, output [3:0] red, green, blue' clk rst_n 'assign {hs, vs, red, blue, green} = {h, v, c};'
    xdc "B11 B12 $NEXYS_A7" hs vs red\[{0..3}\] blue\[{0..3}\] green\[{0..3}\]
    gives_the_card .
}

@test "a .ucf gives the order in each of its forms" {
    design top 'input clk, rst_n, output hs, vs, output [7:0] rgb' clk rst_n "assign {hs, vs, rgb} = {h, v, e ? 8'b00_000_111 : 8'd0};"
    while IFS='|' read -r form open close; do
        place pins.ucf "$form" 'N6 P7 U7 V7 N7 P8 T6 V6 R7 T7' hs vs "rgb$open"{0..7}"$close"
        gamevpi 0 .
        pictures 'colour("frame_0000.png", 5, 5) == 0xFF0000'
    done <<'END'
NET "PORT" LOC = "@"; # Sch name|<|>
net PORT loc=@;|[|]
NET "PORT" LOC = @ ;|(|)
END
}

@test "the usual order needs no word, and an order that is not known is named as a guess" {
    design top "$PINS" clk rst_n "$WIRED"
    xdc "P19 R19 $BASYS3" hs vs rgb\[{8..11}\] rgb\[{4..7}\] rgb\[{0..3}\]
    gives_the_card .
    says ' rgb=rgb '
    never_says order
    for places in "A1 A2 $BASYS3" "P19 R19 ${BASYS3/G19/A1}"; do
        xdc "$places" hs vs rgb\[{0..11}\]
        gives_the_card .
        says 'the order of rgb on this board is not known'
    done
}

@test "segments called g and b are not taken for the green and blue beside pix_r" {
    design top 'input clk, rst_n, output vga_hs, vga_vs, output [3:0] pix_r, pix_g, pix_b, output g, b' clk rst_n \
        'assign {vga_hs, vga_vs, pix_r, pix_g, pix_b, g, b} = {h, v, c, 2'"'"'d0};'
    gives_the_card .
}

@test "the pin files that a project file lists count in their order, and of others a conflict is named" {
    design top "$PINS" clk rst_n 'assign {hs, vs, rgb} = {h, v, c[3:0], c[7:4], c[11:8]};'
    xdc "P19 R19 $BASYS3" hs vs rgb\[{8..11}\] rgb\[{4..7}\] rgb\[{0..3}\]
    echo 'create_clock -period 8 [get_ports clk]' | cat pins.xdc - >a_old.xdc
    xdc "P19 R19 $BASYS3" hs vs rgb\[{0..11}\]
    echo 'create_clock -period 10 [get_ports clk]' >>pins.xdc
    gamevpi 0 .
    says 'a_old.xdc and pins.xdc wire the colour differently' 'a_old.xdc and pins.xdc give clk different rates'
    for listed in pins 'a_old pins'; do
        # shellcheck disable=SC2086  # the names are words
        echo "<Project><FileSet Type='DesignSrcs'><File Path='design.v'/><Option Name='TopModule' Val='top'/></FileSet>
            <FileSet Type='Constrs'>$(printf '<File Path="%s.xdc"/>' $listed)</FileSet></Project>" >a.xpr
        gives_the_card .
        says '100 MHz, from pins.xdc'
        never_says different
    done
    rm a.xpr && mv pins.xdc top.xdc
    gives_the_card .
    says '100 MHz, from top.xdc'
}
