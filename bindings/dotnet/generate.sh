#!/usr/bin/env bash
# Usage: generate.sh [FOLDER]  Writes the C# declarations of the C headers, by default into src/Generated. They are
# committed, so that packing the binding takes neither Clang nor Node. Run this after any change to a header.
set -euo pipefail
# shellcheck source=bindings/dotnet/tools.sh
. "$(dirname "$0")/tools.sh"

[ -n "${WASM_CLANG:-}" ] || "$root/scripts/need.sh" clang-19
command -v node >/dev/null || "$root/scripts/need.sh" nodejs
folder=${1:-$root/bindings/dotnet/src/Generated}
mkdir -p "$folder"
node "$root/bindings/tools/csharp.mjs" "${WASM_CLANG:-clang-19}" "$root/include/espy/espy.h" "$folder"
