#!/usr/bin/env bash
# Shows that scripts/layers.sh can fail.
set -euo pipefail
source=$(mktemp -d)
trap 'rm -rf "$source"' EXIT

while read -r expected folder header; do
    mkdir "$source/$folder"
    echo "#include \"$header\"" >"$source/$folder/sample.c"
    "$(dirname "$0")/../scripts/layers.sh" "$source" >/dev/null && result=taken || result=refused
    [[ $result == "$expected" ]] || { echo "layers.sh has $result $header in $folder" && exit 1; }
    rm -r "${source:?}/$folder"
done <<END
taken step store/units.h
taken step step/rules.h
refused store step/rules.h
refused store ../step/rules.h
refused store base/../step/rules.h
refused unlisted base/bits.h
END
