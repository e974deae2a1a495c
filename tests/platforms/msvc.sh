#!/usr/bin/env bash
# Usage: msvc.sh x64|arm64  Builds MSVC's branches of the library, without MSVC, into build-platforms/msvc-PROCESSOR.
#        msvc.sh race       Times the x64 build beside the ordinary one.
#
# It takes two compilers. Clang checks the source as strict C17 for Windows, against headers in which vectors are
# opaque, and no GNU word may be left in it. GCC then compiles the same branches with real intrinsics.
set -euo pipefail
shopt -s globstar
cd "$(dirname "$0")/../.."
stand_ins=tests/platforms/msvc
out=$PWD/build-platforms/msvc-${1:-}

case ${1:-} in
x64) target=x86_64 header=immintrin.h flags=(-mxsave) ;;
arm64) target=aarch64 header=arm_neon.h flags=() ;;
race)
    scripts/need.sh cmake gcc libc6-dev clang-19
    LEVEL=-O3 tests/platforms/msvc.sh x64
    exec make bench BUILD=build-platforms/race CMAKE_FLAGS="-DESPY_BENCH_OTHER=${out%race}x64" \
        ARGS="frames battle --other ${*:2}"
    ;;
*)
    echo "Usage: msvc.sh x64|arm64|race" >&2
    exit 2
    ;;
esac
gcc=$target-linux-gnu-gcc

write_headers() {
    $gcc -O2 -fsyntax-only -aux-info "$out/all-prototypes" -include "$header" -x c /dev/null
    grep -ohE '\b(_mm|_cvt|v)[a-z0-9_]+\(' src/lanes/*.h | sed 's/\(.*\)(/ \1 (/' | grep -Ff - "$out/all-prototypes" |
        sed -E 's|^/\*[^*]*\*/ ||; s|;.*|;|; s/const const/const/g; s/(__m[0-9]+[di]?)_u/\1/g' >"$out/headers/prototypes.h"
    for name in arm_neon emmintrin immintrin; do echo '#include <intrin.h>' >"$out/headers/$name.h"; done
}

is_plain_c() {
    local clang=(clang-19 --target="$target-pc-windows-msvc" -std=c17 -U__clang__ -U__SSE2__ -U__aarch64__ -U__x86_64__
        -isystem "$out/headers" -isystem "$stand_ins/opaque" -isystem "$stand_ins/crt")
    "${clang[@]}" -fsyntax-only -Wall -Wextra -Wvla -pedantic -Werror \
        -Wno-language-extension-token -Wno-unknown-pragmas -Wno-unused-function "$1" &&
        ! "${clang[@]}" -E -P "$1" | sed 's/__builtin_offsetof//g' |
        grep -E '__builtin_|__attribute|__asm|typeof|__extension__|__int128'
}

# Only the first of these is C that MSVC takes.
try_the_check() {
    local expected=taken result
    while read -r statement; do
        printf '#include <intrin.h>\n#include <math.h>\nVECTOR(vector, 16);\n' >"$out/sample.c"
        echo "void f(vector *v, int *n) { (void)v, (void)n; $statement }" >>"$out/sample.c"
        is_plain_c "$out/sample.c" &>/dev/null && result=taken || result=refused
        [[ $result == "$expected" ]] || { echo "The check has $result this: $statement" && return 1; }
        expected=refused
    done <<'END'
v[0] = v[1];
v[0] = v[1] + v[2];
*n = __builtin_ctz(*n);
__attribute__((unused)) int spare;
*n = ({ 1; });
*v = (vector){};
int sized[*n]; (void)sized;
static const float nothing = NAN; (void)nothing;
END
}

build() {
    local source name instructions
    # These floating-point flags do what MSVC's pragmas in strict_math.h ask for.
    local compile=("$gcc" -std=c17 "${LEVEL:--O1}" -fPIC -fvisibility=hidden -ffp-contract=off -fno-math-errno
        -fno-tree-slp-vectorize "${flags[@]}" -Wall -Wextra -Wno-unknown-pragmas -Werror)
    # Reading the intrinsics takes longer than compiling most files. The stand-in is not precompiled with them, since
    # GCC would then forget its #undef lines.
    echo "#include <$header>" >"$out/intrinsics.h"
    "${compile[@]}" "$out/intrinsics.h"
    for source in src/**/*.c; do
        name=${source//\//-}
        case $target:$source in # as /arch does in cmake/library.cmake
        x86_64:src/kernels/avx2.c) instructions=(-mavx2 -mfma -mbmi -mbmi2) ;;
        x86_64:src/kernels/avx512.c) instructions=(-mavx512f -mavx512dq -mfma -mbmi -mbmi2) ;;
        *) instructions=() ;;
        esac
        "${compile[@]}" "${instructions[@]}" -Iinclude -Isrc -isystem $stand_ins/gcc \
            -include "$out/intrinsics.h" -include intrin.h -c "$source" -o "$out/build/$name.o"
    done
    "$target-linux-gnu-ar" rc "$out/build/libespy.a" "$out"/build/*.o
}

# The folder is laid out as espy_bench --other expects of a checkout.
rm -rf "$out"
mkdir -p "$out"/{headers,build}
ln -s "$PWD/include" "$out/include"
cmake -DOUT="$out" -P cmake/single_file.cmake
write_headers
try_the_check
is_plain_c "$out/espy.c"
build
