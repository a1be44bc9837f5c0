#!/bin/bash
# Runs tests on other versions of the simulators, and under cocotb, all from conda-forge.
#   versions.sh all      every version that the manual names, with all its tests
#   versions.sh newest   a short pass on the newest of each
set -euo pipefail
cd "$(dirname "$0")/.."
export CACHE=$PWD/build/cache
command -v micromamba >/dev/null || { echo "Missing: micromamba, which installs the other versions" >&2 && exit 1; }

if [ "$1" = all ]; then
    read -ra verilators <<<"${VERILATORS:-5.020 5.022 5.028 5.032 5.034 5.042 5.044 5.046 5.050 5.052}"
    read -ra on_both_engines <<<"$(make -s --no-print-directory list-on-both-engines)"
    verilator_tests=(tests/slow/{verilator,stepping,testbenches,meaning,netlist,lines}.bats tests/e2e/hardware.bats "${on_both_engines[@]}")
    icaruses=(12 13)
    DIFFERENTIAL='icarus verilator' EVERY_FAULT=1 tests/run.sh . tests/e2e/{designs,extensions}.bats
    icarus_tests=(tests/slow/plugin.bats tests/e2e/*.bats)
else
    verilators=(5.052)
    verilator_tests=(tests/slow/{testbenches,lines}.bats tests/e2e/hardware.bats verilator:tests/e2e/{power_up,language}.bats)
    icaruses=(13)
    icarus_tests=(tests/e2e/{power_up,verdicts,data,fixes,language,art}.bats)
fi

# use NAME PACKAGE PROGRAM...: puts only these programs of a package on PATH.
use() {
    local prefix=$PWD/build/$1 program
    [ -d "$prefix" ] || micromamba create -y -q -p "$prefix" -c conda-forge "$2"
    mkdir -p "$prefix/only"
    for program in "${@:3}"; do ln -sf "$prefix/bin/$program" "$prefix/only"; done
    PATH=$prefix/only:$PATH
}

for version in "${verilators[@]}"; do
    (use "verilator$version" "verilator=$version" verilator && tests/run.sh . "${verilator_tests[@]}")
done
(use cocotb 'cocotb>=2' cocotb-config && tests/run.sh . tests/cocotb/cocotb.bats)

# Only the host is built anew, against each version's headers. One of them has the compiler load the
# module too.
for version in "${icaruses[@]}"; do
    (
        use "icarus$version" "iverilog=$version" iverilog iverilog-vpi vvp
        mkdir -p "build/for$version" && cp -pR build/vpi "build/for$version"
        rm -r "build/for$version/vpi/icarus"
        make BUILD="build/for$version" PLUGIN="build/for$version/gamevpi.vpi" all
        WITH_COMPILER=${version#12} tests/run.sh "build/for$version" "${icarus_tests[@]}"
    )
done
