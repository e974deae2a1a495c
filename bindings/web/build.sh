#!/bin/sh
# Installs what the web build needs, then builds the package into bindings/web/build/package.
set -eu
cd "$(dirname "$0")"
root=../..
clang=${WASM_CLANG:-clang-19}

$root/scripts/need.sh clang-19 lld-19 wasi-libc libclang-rt-19-dev-wasm32
command -v npm >/dev/null || $root/scripts/need.sh nodejs npm
if ! node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; then
    echo "The web package needs Node 20 or later, and this is $(node --version)." >&2
    exit 1
fi
[ -n "$(find node_modules/.package-lock.json -newer package-lock.json 2>/dev/null)" ] ||
    npm ci --ignore-scripts --no-audit --no-fund >&2

rm -rf build/package
mkdir -p build
# Unrolling and vectorising by the compiler add size, and no speed in V8.
find $root/src src -name '*.c' | LC_ALL=C sort | xargs "$clang" --target=wasm32-wasi -std=c17 -O2 -flto \
    -fno-unroll-loops -fno-vectorize -fno-slp-vectorize -Wl,-mllvm,-vectorize-loops=false,-mllvm,-vectorize-slp=false \
    -msimd128 -mbulk-memory -mnontrapping-fptoint -fno-fast-math -ffp-contract=off -fno-math-errno \
    -I$root/include -I$root/src -DNDEBUG -DESPY_EXPORTS -fvisibility=hidden -nostartfiles \
    -Wl,--no-entry,--export-dynamic,--export=malloc,--export=free,--strip-all \
    -Wl,--stack-first,-z,stack-size=1048576,--max-memory=4294967296 -o build/espy.wasm
node tools/abi.js "$clang" $root/include/espy/espy.h >build/abi.ts
npx tsc
npx esbuild src/index.ts --bundle --format=esm --target=es2022 --loader:.wasm=base64 --log-level=warning \
    --outfile=build/package/espy.js
