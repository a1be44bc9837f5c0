#!/bin/bash
# hand_in.sh FOLDER: lays out the lab there, with fifteen submissions. The seven that are right each
# get their own copy of the handout. The others are the solution, with one mistake each.
set -euo pipefail
lab=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
cd "$1"
cp -R "$lab/solution" "$lab/submissions" "$lab/lab.keys" .
for folder in submissions/*/; do cp "$lab"/handout/*.v "$folder"; done
cat "$lab"/handout/*.v >>submissions/one_file.v

# mistake NAME TEXT REPLACEMENT
mistake() {
    local source
    source=$(cat solution/catch.v)
    [[ $source == *"$2"* ]]
    mkdir "submissions/$1"
    echo "${source%%"$2"*}$3${source#*"$2"}" >"submissions/$1/catch.v"
}

mistake wide_paddle 'x < paddle + 80 && y' 'x <= paddle + 80 && y'
mistake shifted_ball 'x >= ball_x && x < ball_x + 10' 'x > ball_x && x <= ball_x + 10'
mistake no_blanking 'is_visible ? ink : 12'"'"'h000' 'ink'
mistake no_divider "reset ? 1'b0 : ~tick" '1'
mistake ignores_reset '    always @(posedge clk)
        if (reset) {paddle' "    initial {paddle, ball_x, ball_y, score} = {10'd280, 10'd380, 10'd0, 8'd0};
    always @(posedge clk)
        if (0) {paddle"
mistake double_score "score + 8'd1" "score + 8'd2"
mistake syntax_error 'y < 480;' 'y < 480'
mistake hangs "ball_x <= ball_x - 10'd90;" "while (ball_y != 0) ball_x <= ball_x - 10'd90;"
