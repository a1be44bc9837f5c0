#!/bin/sh
# Makes a Debian package of what `make install PREFIX=/usr` has staged in FOLDER/debian/gamevpi.
#   deb.sh FOLDER VERSION OUTPUT_FOLDER
# DEBFULLNAME and DEBEMAIL name the package's maintainer, as they do for Debian's own tools.
set -eu
umask 022
version=$2
output=$(cd "$3" && pwd)
cd "$1"
root=debian/gamevpi
command=$root/usr/bin/gamevpi
plugin=$(find "$root" -type f -name gamevpi.vpi)
viewer=${plugin%/*}/gamevpi-viewer
maintainer="${DEBFULLNAME:-gamevpi} <${DEBEMAIL:-root@localhost}>"

# gamevpi works without Verilator and without a window, so those are only recommended.
cat >debian/control <<END
Source: gamevpi
Section: electronics
Priority: optional
Maintainer: $maintainer

Package: gamevpi
Architecture: any
Depends: iverilog (>= 11), \${shlibs:Depends}
Recommends: verilator (>= 5.006), g++, \${shlibs:Recommends}
Suggests: ffmpeg, gtkwave, yosys
Description: show and check the picture that a Verilog design draws
 gamevpi is a plugin for Icarus Verilog, with a command around it. It saves the
 frames of a video or game design, plays the design in a window, checks it
 against stored pictures or another design, and names the line that drew a
 wrong pixel.
END

cat >debian/changelog <<END
gamevpi ($version) unstable; urgency=medium

  * CHANGELOG.md lists the changes.

 -- $maintainer  $(date -R)
END

strip --strip-unneeded --remove-section=.comment "$command" "$plugin" "$viewer"
gzip -9n "$root/usr/share/man/man1/gamevpi.1"
gzip -9n <debian/changelog >"$root/usr/share/doc/gamevpi/changelog.gz"

mkdir "$root/DEBIAN"
# The plugin takes the vpi_ functions from vvp, so no library has them, and that is no cause to warn.
dpkg-shlibdeps --warnings=0 -dDepends "$command" "$plugin" -dRecommends "$viewer"
dpkg-gencontrol -P"$root"
(cd "$root" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build "$root" "$output"
