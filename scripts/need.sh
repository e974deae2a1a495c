#!/bin/sh
# Usage: need.sh PACKAGE...  Installs the Debian packages that are missing; elsewhere it names them.
set -eu

if ! command -v apt-get >/dev/null 2>&1; then
    echo "This needs your system's equivalents of these Debian packages: $*" >&2
    exit 0
fi

missing=
for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing$missing" >&2
as_root=
[ "$(id -u)" -eq 0 ] || as_root=sudo
# CI's stages run side by side, and `apt-get update` fails if it meets another. This script serves as the lock.
apt_get() { $as_root flock --close "$0" env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@"; }
apt_get update
# shellcheck disable=SC2086 # one word per package
apt_get -o DPkg::Lock::Timeout=600 install -y --no-install-recommends $missing
