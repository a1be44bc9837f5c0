# $record_audio.
# needs: viewer display
load helpers

@test "a PWM carrier does not alias into the music" {
    # The carrier is 47 kHz. Plain sampling at 48 kHz would fold it to 1 kHz.
    testbench 'reg [31:0] count = 0; always @(posedge clk) count <= count + 1;
        wire [6:0] level = 32 + 24 * $sin(6.283185307 * 440 * (count / 64) / 47000); wire pwm = count % 64 < level;
        initial begin $record_audio(clk, pwm, "a.wav", "hz=3008000"); #12032000 $finish; end'
    passes
    says 'wrote a.wav, 0.200 s'
    pictures 'abs(loudest("a.wav") - 440) < 5 and 0.35 < amplitude("a.wav", 440) < 0.4
        and max(amplitude("a.wav", hz) for hz in (560, 1000, 1440, 2000, 2440)) < 0.0005'
}

@test "PCM keeps its level, its sign and its channels" {
    testbench 'reg [31:0] count = 0; always @(posedge clk) count <= count + 1;
        wire signed [15:0] left = 16384 * $sin(count * 6.283185307 / 200), right = -8192;
        wire [15:0] plain = left;
        initial begin $record_audio(clk, left, right, "a.wav", "hz=200000");
          $record_audio(clk, plain, "b.wav", "hz=200000 signed=yes"); #400000 $finish; end'
    passes
    pictures 'abs(amplitude("a.wav", 1000) - 0.5) < 0.002 and set(sound("a.wav", 1)) == {-0.25} and sound("a.wav") == sound("b.wav")'
}

@test "X samples fail, unless they end at once or are allowed" {
    testbench 'reg level; initial begin $record_audio(clk, level, "a.wav", "hz=100000"); #100 level = 1; #90000 $finish; end'
    ICARUS_ONLY=$BEFORE_RESET passes
    testbench 'reg level = 0; initial begin $record_audio(clk, level, "a.wav", "hz=100000");
        #50000 level = 1'"'"'bx; #200 level = 1; #900 $finish; end'
    fails
    says 'at 50010 ns: the sound is X or Z for 10 clocks'
}

@test "the rate is the video mode's, unless it is given" {
    video "$QUARTER" '$record_audio(clk, hsync, "a.wav"); $capture_vga(clk, hsync, vsync, rgb); wait (0);'
    ICARUS_ONLY=$BEFORE_RESET passes +gamevpi.frames=1
    says 'hz=6300000, as 160x480 has it'
}

@test "a killed run leaves a valid WAV" {
    testbench 'initial $record_audio(clk, rst_n, "a.wav", "hz=100000");'
    become_vvp >log 3>&- &
    eventually pictures 'len(sound("a.wav")) > 9999' 2>/dev/null
    kill -KILL $!
    pictures 'len(sound("a.wav")) > 9999'
}

@test "the window plays sound that keeps real time" {
    design top 'input clk, rst_n, output hs, vs, output [11:0] rgb, output audio' clk rst_n \
        'reg [4:0] phase = 0; always @(posedge clk) phase <= phase + 1; assign {hs, vs, rgb, audio} = {h, v, c, phase[4]};'
    SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=played.raw \
        gamevpi 0 --engine=icarus design.v --show --hz=12000 --fps=30 --frames=30 --hold=0
    pictures 'max(array.array("h", open("played.raw", "rb").read())) > 9999'
}
