#!/bin/bash
# Runs test programs and bats files side by side, and counts their TAP results.
#   run.sh MODULE_FOLDER TEST...
# A test written as verilator:FILE runs the command on that engine.
# DIFFERENTIAL="ENGINE..." also runs each testbench through the command on those engines, which
# must agree with plain vvp. Of planted faults it takes every fifth, or all with EVERY_FAULT=1.
# SKIP_LONG=1 leaves out the longest simulations.
# WITH_COMPILER=1 loads the module into iverilog as well. VVP is the command that runs vvp.
set -u

MODULES=$(cd "$1" && pwd)
shift
PYTHON=$(python3 -c 'import PIL' 2>/dev/null && echo python3 || echo /usr/bin/python3)
IVERILOG_FLAGS=${WITH_COMPILER:+"-L'$MODULES' -mgamevpi"}
LOGS=$(mktemp -d)
SCRATCH=$(mktemp -d)
trap 'rm -rf "$LOGS" "$SCRATCH"' EXIT
export MODULES PYTHON IVERILOG_FLAGS LOGS SCRATCH VVP=${VVP:-vvp}
# Verilator's runtime is compiled once, and kept beside the build.
export XDG_CACHE_HOME=${CACHE:-$SCRATCH}
export CMOCKA_MESSAGE_OUTPUT=TAP PYTHONDONTWRITEBYTECODE=1
unset DISPLAY WAYLAND_DISPLAY MAKEFLAGS MAKELEVEL

run_one() {
    local log=$LOGS/${1//\//_} file=${1#verilator:} program
    program=$(cd "$(dirname "$file")" && pwd)/$(basename "$file")
    [ "$file" = "$1" ] || export ENGINE=verilator DIFFERENTIAL=
    if [[ $1 == *.bats ]]; then bats --tap --timing "$file"; else (cd "$SCRATCH" && "$program"); fi >"$log" 2>&1 </dev/null ||
        grep -q '^not ok' "$log" || echo "not ok $1 ended early" >>"$log"
    printf '%s\n' "== $1 ($SECONDS s)" "$(cat "$log")"
}
export -f run_one

iverilog -V 2>/dev/null | sed -n 1p
# shellcheck disable=SC2016  # it is the inner shell's $1
printf '%s\0' "$@" | xargs -0 -n1 -P"$(getconf _NPROCESSORS_ONLN)" bash -c 'run_one "$1"' -

passed=$(cat "$LOGS"/* | grep '^ok' | grep -vc '# skip')
failed=$(cat "$LOGS"/* | grep -c '^not ok')
grep -h '^not ok' "$LOGS"/*
echo "$passed passed, $failed failed, in $SECONDS s"
[ "$failed" = 0 ] && [ "$passed" -gt 0 ]
