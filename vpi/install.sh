#!/bin/sh
# Copies a build into place, or removes it. The Makefile runs this, and sets:
#   DESTDIR      a folder to stage in, or nothing
#   PREFIX       the folder above bin/ and share/
#   MODULE_DIR   the folder for the plugin and the viewer
#
#   install.sh install COMMAND PLUGIN VIEWER
#   install.sh uninstall
set -eu

prefix=$DESTDIR${PREFIX:?}
modules=$DESTDIR${MODULE_DIR:?}
manual=$prefix/share/doc/gamevpi
man_pages=$prefix/share/man/man1
# The command finds the plugin through a link in this folder, wherever MODULE_DIR is.
links=$prefix/lib/gamevpi

# path_between FROM TO: a relative path, so that a link works under DESTDIR and in a moved prefix.
path_between() {
    from=$(cd "$1" && pwd -P)
    to=$(cd "$2" && pwd -P)
    while [ "${to#"$from"/}" = "$to" ]; do
        from=${from%/*}
        printf '../'
    done
    printf '%s\n' "${to#"$from"/}"
}

remove_files() {
    rm -f "$prefix/bin/gamevpi" "$man_pages/gamevpi.1"
    for folder in "$modules" "$links"; do rm -f "$folder/gamevpi.vpi" "$folder/gamevpi-viewer"; done
    rm -rf "$manual"
}

install_files() {
    umask 022
    for folder in "$prefix/bin" "$links" "$prefix/share/doc" "$man_pages" "$modules"; do
        if ! mkdir -p "$folder" 2>/dev/null || [ ! -w "$folder" ]; then
            echo "Cannot write to $folder. Use sudo, or: make install PREFIX=\$HOME/.local" >&2
            exit 1
        fi
    done
    remove_files
    install -m 755 "$1" "$prefix/bin"
    install -m 644 "$2" "$modules"
    if [ -f "$3" ]; then install -m 755 "$3" "$modules"; fi
    ln -s "$(path_between "$links" "$modules")/gamevpi.vpi" "$links"
    "$1" --man >"$man_pages/gamevpi.1"
    # The manual's examples use the designs and the testbenches.
    mkdir "$manual"
    cp -R README.md CHANGELOG.md CONTRIBUTING.md docs rtl tb "$manual"
    chmod -R u=rwX,go=rX "$manual"
    echo "Installed the command in $prefix/bin, the plugin in $modules, and the manual in $manual"
}

action=$1
shift
if [ "$action" = install ]; then
    install_files "$@"
else
    remove_files
    rmdir "$links" 2>/dev/null || true
fi
