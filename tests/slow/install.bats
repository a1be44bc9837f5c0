# Building and installing as a stranger would: elsewhere, not as root, in a path with spaces.
# needs: viewer verilator clone deb
load ../e2e/helpers

setup() {
    WORK=$(mktemp -d "${TMPDIR:-/tmp}/game vpi.XXXXXX")
    chmod 777 "$WORK"
    cd "$WORK" || exit
}

teardown() { [ -z "$WORK" ] || rm -rf "$WORK"; }

as_stranger() {
    if [ "$(id -u)" = 0 ]; then
        setpriv --reuid=65534 --regid=65534 --clear-groups env HOME="$WORK" "$@"
    else
        "$@"
    fi
}

# installs_and_works SOURCE_FOLDER ENGINE...
installs_and_works() {
    as_stranger make -s -j2 -C "$1" install CFLAGS=-O0 PREFIX="$WORK/my prefix"
    rm -rf "$1"
    IVERILOG_FLAGS='' steps '$draw_screen(2, 2); $show_frames; $draw_clear(0); $draw_done; $render_frame;'
    run as_stranger env IVERILOG_VPI_MODULE_PATH="$WORK/my prefix/lib/ivl" SDL_VIDEODRIVER=dummy vvp -mgamevpi tb.vvp
    says '0 passed, 0 failed'
    pngcheck frame_0000.png
    design top 'input clk, rst_n, output hs, vs, output [11:0] rgb' clk rst_n 'assign {hs, vs, rgb} = {h, v, c};'
    for engine in "${@:2}"; do
        as_stranger env -u XDG_CACHE_HOME PATH="$WORK/my prefix/bin:$PATH" gamevpi design.v "--engine=$engine" "--record=$engine.png"
        pictures "same('$engine.png', card(32, 24))"
    done
    grep -q '^.TH GAMEVPI' 'my prefix/share/man/man1/gamevpi.1'
}

@test "the tarball installs, and the install outlives it" {
    make -s -C "$ROOT" dist DIST_FOLDER="$WORK"
    as_stranger tar -xzf gamevpi-*.tar.gz
    installs_and_works gamevpi-*/ icarus verilator
}

@test "a clone installs, and the install outlives it" {
    [ -e "$ROOT/.git" ] || skip 'this is not a checkout'
    git clone -q --bare "file://$ROOT" repository
    [ "$(id -u)" != 0 ] || chown -R 65534 repository
    as_stranger git clone -q "file://$WORK/repository" clone
    installs_and_works clone icarus
}

@test "by default it goes where vvp looks, under DESTDIR, and uninstall takes all of it away" {
    make -s -C "$ROOT" install DESTDIR="$WORK/stage"
    [ -x "stage$("$(dirname "$(command -v iverilog)")/iverilog-vpi" --install-dir)/gamevpi-viewer" ]
    make -s -C "$ROOT" uninstall DESTDIR="$WORK/stage"
    [ -z "$(find stage ! -type d)" ]
}

# draws_with COMMAND: it finds its plugin, and saves the right picture.
draws_with() {
    design top 'input clk, rst_n, output hs, vs, output [11:0] rgb' clk rst_n 'assign {hs, vs, rgb} = {h, v, c};'
    "$1" design.v --record=drawn.png
    pictures "same('drawn.png', card(32, 24))"
}

@test "LIBDIR chooses the plugin's folder, each file is installed once, and the prefix can be moved" {
    mkdir -p stage/opt/g/lib/gamevpi
    touch stage/opt/g/lib/gamevpi/gamevpi.vpi # as 0.3.0 left it
    make -s -C "$ROOT" install DESTDIR="$WORK/stage" PREFIX=/opt/g LIBDIR=/opt/g/lib64
    [ "$(find stage -type f -name gamevpi.vpi)" = stage/opt/g/lib64/ivl/gamevpi.vpi ]
    [ -z "$(find stage -type f -exec md5sum {} + | cut -d' ' -f1 | sort | uniq -d)" ]
    mv stage/opt/g moved
    draws_with moved/bin/gamevpi
    mv moved stage/opt/g
    make -s -C "$ROOT" uninstall DESTDIR="$WORK/stage" PREFIX=/opt/g LIBDIR=/opt/g/lib64
    [ -z "$(find stage ! -type d)" ]
}

@test "the Debian package has its dependencies and the manual, and its plugin is where vvp looks" {
    make -s -C "$ROOT" deb DIST_FOLDER="$WORK"
    run dpkg-deb --field gamevpi_*.deb Depends
    says iverilog libpng libgif libyaml libexpat
    never_says libsdl
    never_says verilator
    run dpkg-deb --field gamevpi_*.deb Recommends
    says verilator g++ libsdl2
    dpkg-deb --extract gamevpi_*.deb root
    [ -f "root$(/usr/bin/iverilog-vpi --install-dir)/gamevpi.vpi" ]
    zcat root/usr/share/man/man1/gamevpi.1.gz | grep -q '^.TH GAMEVPI'
    diff -r "$ROOT/docs" root/usr/share/doc/gamevpi/docs
    draws_with root/usr/bin/gamevpi
}

@test "V=1 shows the commands" {
    local object=$BATS_TEST_TMPDIR/vpi/base/text.o
    run make -B -C "$ROOT" BUILD="$BATS_TEST_TMPDIR" "$object"
    says 'CC vpi/base/text.c'
    never_says std=c11
    run make -B -C "$ROOT" BUILD="$BATS_TEST_TMPDIR" "$object" V=1
    says std=c11
}

@test "a build installs when PATH no longer leads to Icarus, as under sudo" {
    mkdir bin
    for tool in make sh cat mkdir install uname rm ln cp chmod; do ln -s "$(command -v $tool)" bin; done
    PATH=$WORK/bin make -s -C "$ROOT" install DESTDIR="$WORK/stage"
    [ -x stage/usr/local/bin/gamevpi ]
}

@test "the module exports only its entry point, and links no GUI library" {
    [ "$(nm -D --defined-only "$ROOT/gamevpi.vpi" | awk '{print $3}')" = vlog_startup_routines ]
    [ "$(ldd "$ROOT/gamevpi.vpi" | grep -ci 'sdl\|x11')" = 0 ]
}

@test "a missing tool is named, with the command that installs it" {
    mkdir bin
    for tool in cat id apt-get; do ln -s "$(command -v $tool)" bin; done
    run env PATH="$WORK/bin" /bin/sh "$ROOT/vpi/tools.sh" check waves
    [ "$status" = 1 ]
    says 'Missing: gtkwave' 'install'
}
