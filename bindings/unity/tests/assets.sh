#!/usr/bin/env bash
# Usage: assets.sh FOLDER  Checks that Unity would import every asset of an unpacked package.
set -euo pipefail
cd "$1"

fail() {
    echo "The Unity package is wrong: $*" >&2
    exit 1
}

diff <(find . -mindepth 1 ! -path './.*' ! -path './Documentation~*' ! -name Samples~ ! -name '*.meta' | sort) \
    <(find . -name '*.meta' | sed 's/\.meta$//' | sort) || fail "assets and .meta files do not pair up"
[ "$(grep -rhE '^guid: [0-9a-f]{32}$' --include='*.meta' . | sort -u | wc -l)" = "$(find . -name '*.meta' | wc -l)" ] ||
    fail "a GUID is malformed or repeated"
if grep -rF '](../' --include='*.md' Documentation~; then fail "its manual links to files outside it"; fi
