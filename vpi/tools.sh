#!/bin/sh
# The outside tools that the Makefile's goals need.
#   tools.sh check GROUP...     names each missing one, with the command that installs it
#   tools.sh install GROUP...   installs the missing ones, or says what to install
# shellcheck disable=SC2317  # the probes are called through the table
set -eu

has() { command -v "$1" >/dev/null; }
has_library() { has pkg-config && pkg-config --exists "$1"; }
has_header() {
    brew_flag=$(if has brew; then echo "-I$(brew --prefix)/include"; fi)
    echo "#include <$1>" | ${CC:-cc} ${brew_flag:+"$brew_flag"} -E - >/dev/null 2>&1
}
has_pillow() { python3 -c 'import PIL' 2>/dev/null || /usr/bin/python3 -c 'import PIL' 2>/dev/null; }
has_libfuzzer() { has clang && ls "$(clang -print-runtime-dir)"/*fuzzer* >/dev/null 2>&1; }

# A line for each tool: its group, its Debian package, its Homebrew one, and how to tell it is there.
tools() {
    cat <<'END'
build gcc - has cc
build libc6-dev - has_header stdio.h
build pkg-config pkg-config has pkg-config
build iverilog icarus-verilog has iverilog
build libpng-dev libpng has_library libpng
build libgif-dev giflib has_header gif_lib.h
build libyaml-dev libyaml has_library yaml-0.1
build libexpat1-dev expat has_library expat
viewer libsdl2-dev sdl2 has_library sdl2
waves gtkwave gtkwave has gtkwave
verilator verilator verilator has verilator
verilator g++ - has g++
test bats bats-core has bats
unit libcmocka-dev cmocka has_library cmocka
test pngcheck pngcheck has pngcheck
test python3-pil pillow has_pillow
film ffmpeg ffmpeg has ffmpeg
browser chromium chromium has chromium
browser firefox-esr firefox has firefox
display xvfb - has Xvfb
display xdotool - has xdotool
test procps - has pgrep
clone git git has git
clang clang llvm has clang++
lint clang-format clang-format has clang-format
lint clang-tidy llvm has clang-tidy
lint shellcheck shellcheck has shellcheck
lint flake8 flake8 has flake8
yosys yosys yosys has yosys
lint node-typescript typescript has tsc
deb dpkg-dev - has dpkg-shlibdeps
bench valgrind valgrind has valgrind
fuzz clang llvm has clang
fuzz libclang-rt-dev llvm has_libfuzzer
END
}

action=$1
shift
column=$(has apt-get || ! has brew && echo debian || echo homebrew)
missing=$(tools | while read -r group debian homebrew probe argument; do
    case " $* " in *" $group "*) ;; *) continue ;; esac
    "$probe" "$argument" </dev/null && continue
    if [ "$column" = debian ] || [ "$homebrew" = - ]; then printf ' %s' "$debian"; else printf ' %s' "$homebrew"; fi
done)
[ -n "$missing" ] || exit 0

sudo=$([ "$(id -u)" = 0 ] || echo sudo)
if [ "$action" = install ] && has apt-get && { [ -z "$sudo" ] || has sudo; }; then
    echo "Installing:$missing"
    $sudo apt-get update -qq || echo "Going on with the package lists as they are."
    # shellcheck disable=SC2086  # one word for each package
    exec $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
fi

{
    echo "Missing:$missing"
    if has apt-get; then
        echo "Install with: ${sudo:+sudo }apt-get install$missing"
    elif has brew; then
        echo "Install with: brew install$missing"
    else
        echo "Those are Debian's names: install your system's packages for them."
    fi
} >&2
exit 1
