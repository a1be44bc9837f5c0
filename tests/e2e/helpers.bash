# Each test runs in an empty folder of its own. tests/run.sh sets MODULES, VVP and PYTHON.
# shellcheck disable=SC2034,SC2154  # the tests use these names, and bats sets $output and $status

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
# A mode in no table, small enough that a frame takes no time.
TINY='.W(32), .H_FRONT(2), .H_SYNC(3), .H_BACK(3), .H(24), .V_FRONT(2), .V_SYNC(2), .V_BACK(2)'
# The smallest mode of the table: 640x480's timing at a quarter of its clock.
QUARTER='.W(160), .H_FRONT(4), .H_SYNC(24), .H_BACK(12)'

BEFORE_RESET='what has no value yet is X on Icarus, and 0 on Verilator'

# The command ends with its one job, and frees little.
export ASAN_OPTIONS=exitcode=99:detect_leaks=0

setup() { cd "$BATS_TEST_TMPDIR" || exit; }

compile() {
    eval "local flags=($IVERILOG_FLAGS)"
    COMPILED=("$@")
    iverilog -g2012 "${flags[@]}" -y "$ROOT/rtl" -y "$ROOT/tests/verilog" -o tb.vvp "$@"
}

# testbench BODY: compiles a module with a 20 ns clock, a reset of four clocks and a counter n.
testbench() {
    printf '%s\n' '`timescale 1ns / 1ns' \
        'module tb; reg clk = 0, rst_n = 0; integer n; always #10 clk = ~clk; initial #80 rst_n = 1;' \
        "$1" endmodule >tb.v
    compile tb.v
}

# steps STATEMENTS: a testbench that does these and finishes.
steps() { testbench "initial begin $1 \$finish(0); end"; }

# video PARAMETERS STATEMENTS: the same, beside a video_source.
video() {
    testbench "wire hsync, vsync, de; wire [11:0] rgb;
        video_source #($1) source (clk, rst_n, hsync, vsync, de, rgb);
        initial begin $2 \$finish(0); end"
}

# Replaces the shell, so that a signal sent to a background call reaches vvp. One that hangs is killed.
# shellcheck disable=SC2086  # VVP is a command and its first arguments
become_vvp() { ulimit -t 900 && exec $VVP -M"$MODULES" -mgamevpi tb.vvp "$@"; }

# The first line of each failure. The command calls a plusarg by the name of its flag, and knows of
# a project in which it has looked for a file.
failures() {
    grep -a 'FAIL\|ERROR' <<<"$output" | sed 's/+gamevpi[. ]*\|--//g; s/ \+/ /g; s/not in the project.*/not there/; s/from another power-up state: //' | sort
}

# through_command ENGINE PLUSARG...: runs the latest testbench so, keeps what that leaves in
# $PWD.ENGINE, and puts the folder back. A test that changes how vvp or the plugin is started is not
# run so. ICARUS_ONLY gives the reason why a run is not made on Verilator.
through_command() {
    local kept=$PWD.$1
    rm -rf "$PWD.before" "$kept"
    [[ $1 != verilator || ! $ICARUS_ONLY ]] || return 0
    [[ $VVP == vvp && $MODULES == /* ]] || return 0
    printf '%s\n' "-y '$ROOT/rtl' -y '$ROOT/tests/verilog'" "${COMPILED[@]}" >"$PWD.f"
    cp -a "$PWD" "$PWD.before"
    run timeout 300 "$MODULES/gamevpi" --engine="$1" -f "$PWD.f" "${@:2}"
    echo "through the command on $1: $output"
    failures >"$kept.failures"
    echo "$status $(grep '^gamevpi: [0-9]* passed' <<<"$output")" >"$kept.verdict"
    cp -a "$PWD" "$kept"
    find . -mindepth 1 -delete
    cp -a "$PWD.before/." .
}

# command_agrees ENGINE: reports and dumps hold the time of day, so only their names are compared. The
# command refuses a wrong flag before there is any verdict. On Verilator only twins show an X.
command_agrees() {
    local kept=$PWD.$1 its_status its_verdict
    [ -d "$kept" ] || return 0
    read -r its_status its_verdict <"$kept.verdict"
    if [[ $1 == verilator && $status == 1 && $output == *' X'[\ ,]* ]]; then
        [ "$its_status" = 1 ]
        return
    fi
    [[ $its_status == "$status" && ${its_verdict:-${lines[-1]}} == "${lines[-1]}" ]] &&
        { [[ ! $its_verdict ]] || diff "$kept.failures" <(failures); } &&
        diff <(find . | sort) <(cd "$kept" && find . | sort) &&
        diff -r --no-dereference -I ' time="' -x '*.xml' -x '*.html' -x '*.vcd' -x '*log' . "$kept"
}

ends_with() {
    local expected=$1 engine
    shift
    for engine in $DIFFERENTIAL; do through_command "$engine" "$@"; done
    run become_vvp "$@"
    echo "$output"
    for engine in $DIFFERENTIAL; do command_agrees "$engine" || return 1; done
    [ "$status" = "$expected" ] && [[ ${lines[-1]} =~ ^gamevpi:\ [0-9]+\ passed,\ [0-9]+\ failed$ ]]
}

# For a test of many whole frames. It is left out where the same tests run a second time, and is not
# repeated through the command on Icarus.
is_long() {
    [ -z "$SKIP_LONG" ] || skip 'it is long'
    DIFFERENTIAL=${DIFFERENTIAL//icarus/}
}

# gamevpi STATUS ARGUMENT...: runs the command on Icarus, or on ENGINE. If that is empty, the command chooses.
gamevpi() {
    local expected=$1
    shift
    local engine=${ENGINE-icarus}
    run timeout 300 "$MODULES/gamevpi" ${engine:+"--engine=$engine"} "$@"
    # Whether a build is slow enough to say so depends on the machine.
    if [[ $output == *'still building'* ]]; then
        output=$(grep -v '^gamevpi: still building' <<<"$output")
        mapfile -t lines < <(grep . <<<"$output")
    fi
    echo "$output"
    [ "$status" = "$expected" ]
}

# without_verilator ARGUMENT...: runs the command where only Icarus is installed.
without_verilator() {
    mkdir -p bin
    ln -sf "$(command -v iverilog)" "$(command -v vvp)" bin
    run env PATH="$PWD/bin" "$MODULES/gamevpi" "$@"
    echo "$output"
}

# design NAME PORTS CLOCK RESET_N BODY: adds to design.v a module around a video_source.
design() {
    [ -e design.v ] || cat "$ROOT/tests/verilog/video_source.v" >design.v
    echo "module $1 ($2); wire h, v, e; wire [11:0] c;
        $5 video_source #(${MODE:-$TINY}) source ($3, $4, h, v, e, c); endmodule" >>design.v
}

PINS='input clk, rst_n, output hs, vs, output [11:0] rgb'
WIRED='assign {hs, vs, rgb} = {h, v, c};'

# shows_if CONDITION ITEMS [MODULES]: a design that gives the card if the condition holds.
shows_if() {
    rm -f design.v
    design top "$PINS" clk rst_n "$2 assign {hs, vs, rgb} = {h, v, $1 ? c : e ? 12'hF00 : 12'h0};"
    echo "$3" >>design.v
}

# game FOLDER [PARAMETERS] [PORTS] [ITEMS]: a project around a square_game.
game() {
    mkdir -p "$1"
    cp "$ROOT/tests/verilog/square_game.v" "$1"
    echo "module top (input ${CLOCK:-clk}, rst, btn_down, output hs, vs, output [11:0] rgb $3);
        $4 square_game #($2) game (${PIXELS:-${CLOCK:-clk}}, rst, btn_down, hs, vs, rgb); endmodule" >"$1/top.v"
}

# marks EXPRESSION: whether it holds of marks.csv, as `rows` by submission and as `titles`.
marks() {
    "$PYTHON" -c "import csv
table = csv.DictReader(open('marks.csv', encoding='utf-8-sig', newline=''))
rows, titles = {row['submission']: row for row in table}, table.fieldnames
verdicts = {name: row['verdict'] for name, row in rows.items()}
assert ($1), rows"
}

# A picture of an earlier run must not pass for this one's.
gives_the_card() {
    rm -f frame_0000.png
    gamevpi 0 "$@" && pictures 'same("frame_0000.png", card(32, 24))'
}

passes() { ends_with 0 "$@" && [[ ${lines[-1]} == *' 0 failed' ]]; }
fails() { ends_with 1 "$@" && [[ ${lines[-1]} != *' 0 failed' ]]; }

says() {
    for words; do
        [[ $output == *"$words"* ]] || { echo "missing: $words" && return 1; }
    done
}

never_says() { [[ $output != *"$1"* ]]; }

pictures() { "$PYTHON" "$ROOT/tests/tools/pictures.py" "$1"; }

# eventually COMMAND...: waits up to a minute for it to succeed.
eventually() {
    local tries=${TRIES:-1200}
    until "$@"; do
        ((--tries)) || return 1
        sleep 0.05
    done
}

# finishes PID STATUS: for a run started with `become_vvp >log &`.
finishes() {
    status=0
    wait "$1" || status=$?
    output=$(cat log)
    echo "$output"
    [ "$status" = "$2" ]
}

# catches_faults DESIGN TESTBENCH [FLAG]: each line of the list is "text ==> replacement ==> message".
catches_faults() {
    local source planted=0 engines=$DIFFERENTIAL DIFFERENTIAL
    source=$(cat "$ROOT/rtl/$1.v")
    while read -r fault; do
        echo "fault: $fault"
        local text=${fault%% ==> *} rest=${fault#* ==> }
        [[ $source == *"$text"* ]]
        echo "${source%%"$text"*}${rest% ==> *}${source#*"$text"}" >faulty.v
        compile "${@:3}" "$ROOT/$2" faulty.v
        # Each fault is a build of its own on Verilator.
        DIFFERENTIAL=$(if [[ $EVERY_FAULT || $((planted % 5)) == 0 ]]; then echo "$engines"; fi)
        fails +gamevpi.stop
        says "${rest#* ==> }"
        planted=$((planted + 1))
    done <"$ROOT/tests/faults/$1.txt"
    [ "$planted" -ge 10 ]
}

AWKWARD='-<i>&amp; %n%s '"'"'q'"'"' 砖块'

# Frame 0 misses its golden, and one of two checks fails.
failing_run() {
    pictures 'save(card(32, 24, 1), "g.png")'
    video "$TINY" "$1 \$capture_vga(clk, hsync, vsync, rgb); \$count_frames(n);
        \$check(1, \"fine\"); #50 \$check(0, \"$AWKWARD \\\"x\\\"\");
        wait (n >= 1) \$check_frame(\"g.png\"); wait (n == 3);"
}

leaves_no_drafts() { [ -z "$(find . -name '.gamevpi-*')" ]; }

start_display() {
    Xvfb -displayfd 7 -screen 0 1500x900x24 -nolisten tcp -noreset 7>display 2>/dev/null 3>&- &
    eventually test -s display
    DISPLAY=:$(cat display)
    export DISPLAY
}

# in_window COMMAND...: starts it in the background, and waits for its window.
in_window() {
    start_display
    "$@" >log 3>&- &
    SIMULATION=$!
    eventually xdotool search --onlyvisible --name gamevpi: >window
    xdotool windowfocus --sync "$(tail -1 window)"
}

open_window() { in_window become_vvp "$@"; }

title_has() { xdotool getwindowname "$(tail -1 window)" | grep -q "$1"; }

# Saves what is in the window.
screenshot() {
    local X Y WIDTH HEIGHT SCREEN WINDOW
    eval "$(xdotool getwindowgeometry --shell "$(tail -1 window)")"
    pictures "save(__import__('PIL.ImageGrab').ImageGrab.grab(($X, $Y, $X + $WIDTH, $Y + $HEIGHT)), '$1')"
}

# shows EXPRESSION: whether it holds of `seen`, a screenshot.
shows() { screenshot seen.png && pictures "(seen := load('seen.png')) and ($1)" 2>/dev/null; }

point_at() { xdotool mousemove --window "$(tail -1 window)" "$@"; }

teardown() {
    # shellcheck disable=SC2046  # one word for each job
    kill $(jobs -p) 2>/dev/null || true
}
