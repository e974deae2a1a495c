#!/usr/bin/env bash
# Writes the Unity tarball into dist/.
set -euo pipefail
# shellcheck source=bindings/dotnet/tools.sh
. "$(dirname "$0")/../dotnet/tools.sh"

"$root/bindings/dotnet/natives.sh"
stage=$out/unity/package
rm -rf "$stage"
mkdir -p "$out/unity" "$root/dist"
cp -R "$root/bindings/unity/package" "$stage"
cd "$stage"

sed -i "s/@VERSION@/$version/" package.json
mkdir Runtime/Binding
cp -R "$root"/bindings/dotnet/src/{*.cs,Generated} Runtime/Binding
cp "$out"/runtimes/*/native/* "$out"/single/espy.[ch] Plugins
cp "$root/LICENSE" LICENSE.md
cp -R "$root/docs" Documentation~
cp Documentation~/{unity,index}.md

# Unity ignores an asset that has no .meta file. Those that scenes and assemblies refer to, and the plug-ins' settings,
# are committed. The rest get a GUID from their path, which is as stable.
find . -mindepth 1 -name Documentation~ -prune -o ! -name '*~' ! -name '*.meta' -print | while read -r asset; do
    [ ! -e "$asset.meta" ] || continue
    guid=$(echo "com.espy.sensors/$asset" | md5sum | cut -c -32)
    printf 'fileFormatVersion: 2\nguid: %s\n' "$guid" >"$asset.meta"
    [ ! -d "$asset" ] || echo 'folderAsset: yes' >>"$asset.meta"
done

tarball=dist/com.espy.sensors-$version.tgz
tar -C "$out/unity" --sort=name --owner=0 --group=0 --numeric-owner -czf "$root/$tarball" package
echo "Wrote $tarball"
