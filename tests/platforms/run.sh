#!/usr/bin/env bash
# Usage: run.sh [PLATFORM...]  Plays the golden run on every platform, or on those named. Needs an x86-64 Linux host.
set -euo pipefail
shopt -s extglob

root=$(cd "$(dirname "$0")/../.." && pwd)
out=$root/build-platforms
cd "$root"

# The slowest come first.
all=(windows neon msvc-arm64 thread-sanitizer msvc-x64 gcc-O3-native clang-O0 fast-math-game wasm
    unity-web clang-cl shipped-arm64)
shipped=$root/build/dotnet/runtimes
# No floating-point flags: the single file must look after itself.
callers=(-Iinclude tests/platforms/golden.c tests/game/{call,hash}.c)
# The rest of the game may do arithmetic of its own, which fast math would change.
inventors=(tests/game/!(call|hash|crew).c)
game=("${inventors[@]}" "${callers[@]}")
warnings=(-Wall -Wextra -Wshadow -Werror)
sources=("${warnings[@]}" "$out/espy.c" "${game[@]}")
threaded=(tests/game/crew.c -pthread -lm)

# golden INSTRUCTION_SETS COMMAND...: Wine can exit with 0 having run nothing, so this reads the output too.
golden() {
    "${@:2}" | tee "$program.out"
    for set in $1; do grep -q " $set, .*golden" "$program.out"; done
}

# The same with no other set and no threads, where a run is slow.
golden_briefly() {
    # shellcheck disable=SC2086 # one word per set
    golden "$@" $1
}

# What this processor should be found to run.
x86_sets() {
    echo sse2
    if grep -qw avx2 /proc/cpuinfo; then echo avx2; fi
    if grep -qw avx512_vbmi2 /proc/cpuinfo; then echo avx512; fi
}

run_wasm() {
    node --no-warnings --experimental-wasi-unstable-preview1 tests/platforms/run_wasi.mjs "$program.wasm"
}

# has_kernels PATTERN COMPILER...: the single file compiles, and its assembly matches.
has_kernels() {
    "${@:2}" "${warnings[@]}" -O0 -S "$out/espy.c" -o "$program.s"
    grep -qE "$1" "$program.s"
}

# Unity 6 defines __SSE2__, and its Clang has no intrinsics headers. Older ones may lack the builtins too.
unity_web() {
    mkdir -p "$program/include"
    cp "$(clang-19 -print-resource-dir)"/include/{float.h,std*.h,__std*.h} "$program/include"
    local unity=(--target=wasm32-wasi -msimd128 -D__EMSCRIPTEN__ -D__SSE__ -D__SSE2__ -resource-dir "$program")
    has_kernels f32x4.pmin clang-19 "${unity[@]}"
    has_kernels f32x4.pmin clang-14 --target=wasm32-wasi -msimd128
    has_kernels espy_use_scalar clang-19 "${unity[@]}" -Wno-builtin-macro-redefined '-D__has_builtin(name)=0'
    if grep -q f32x4.pmin "$program.s"; then return 1; fi
}

clang_cl() {
    local clang=(clang-19 -std=c17 -isystem tests/platforms/msvc/crt -ffreestanding)
    has_kernels '\scmpltps.*%xmm' "${clang[@]}" --target=x86_64-pc-windows-msvc
    grep -qE 'vperm(ps|d).*%ymm' "$program.s"
    grep -q 'vcompressps.*%zmm' "$program.s"
    has_kernels 'fminp.*\.4s' "${clang[@]}" --target=aarch64-pc-windows-msvc
}

# Builds with CMake as a user of Windows does. Then plays on the Unity library from that, and on the shipped one.
windows() {
    local mingw=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O1 -DCMAKE_C_FLAGS=-Werror)
    rm -rf "$program"
    x86_64-w64-mingw32-gcc "${warnings[@]}" -fsyntax-only "$out/espy.c"
    {
        cmake -B "$program/build" "${mingw[@]}"
        cmake --build "$program/build" --target all unity
        cmake --install "$program/build" --prefix "$program"
        cmake -S tests/platforms -B "$program/game" "${mingw[@]}" -DCMAKE_PREFIX_PATH="$program" \
            -DCMAKE_EXE_LINKER_FLAGS=-static
        cmake --build "$program/game"
    } >"$program.log"
    tar -xzf "$program"/build/com.espy.sensors-*.tgz -C "$program"
    bindings/unity/tests/assets.sh "$program/package"

    export WINEPREFIX=$out/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
    wineboot --init
    cp "$program/package/Plugins/win-x64/espy.dll" "$program/bin"
    golden_briefly sse2 wine "$program/bin/golden.exe"
    cp "$shipped/win-x64/native/espy.dll" "$program/bin"
    golden "$(x86_sets)" wine "$program/bin/golden.exe"
    wineserver --wait
}

# A short game beside the x64 library, since the golden run is slow under qemu and `neon` plays it on the same source.
shipped_arm64() {
    local short=(-Iinclude tests/install/game.c -lespy) x64=$shipped/linux-x64/native arm64=$shipped/linux-arm64/native
    gcc "${short[@]}" -L"$x64" -Wl,-rpath,"$x64" -o "$program-x64"
    aarch64-linux-gnu-gcc "${short[@]}" -L"$arm64" -Wl,-rpath,"$arm64" -o "$program"
    "$program-x64" >"$program.expected"
    qemu-aarch64 -L /usr/aarch64-linux-gnu "$program" | diff "$program.expected" -
}

play() {
    program=$out/$1
    case $1 in
    gcc-O3-native)
        gcc -O3 -march=native "${sources[@]}" "${threaded[@]}" -o "$program"
        golden "$(x86_sets)" "$program"
        ;;
    clang-O0)
        clang-19 -O0 "${sources[@]}" "${threaded[@]}" -o "$program"
        golden_briefly "$(x86_sets)" "$program"
        ;;
    fast-math-game)
        gcc -O2 -flto -c "$out/espy.c" -o "$program-espy.o"
        gcc -O2 -Iinclude -r "${inventors[@]}" -o "$program-invent.o"
        gcc -O2 -flto=auto -ffast-math -march=native "$program"-{espy,invent}.o "${callers[@]}" "${threaded[@]}" \
            -o "$program"
        golden "$(x86_sets)" "$program"
        ;;
    neon)
        aarch64-linux-gnu-gcc -O2 -static "${sources[@]}" "${threaded[@]}" -o "$program"
        golden_briefly "scalar neon" qemu-aarch64 "$program"
        ;;
    wasm)
        clang-19 --target=wasm32-wasi -msimd128 -O2 -Wl,-z,stack-size=1048576 "${sources[@]}" -o "$program.wasm"
        golden wasm run_wasm
        ;;
    unity-web) unity_web ;;
    clang-cl) clang_cl ;;
    msvc-x64)
        tests/platforms/msvc.sh x64
        gcc -O2 "${game[@]}" "$program/build/libespy.a" "${threaded[@]}" -o "$program/golden"
        golden "$(x86_sets)" "$program/golden"
        ;;
    msvc-arm64)
        tests/platforms/msvc.sh arm64
        aarch64-linux-gnu-gcc -O2 -static "${game[@]}" "$program/build/libespy.a" "${threaded[@]}" -o "$program/golden"
        golden_briefly neon qemu-aarch64 "$program/golden"
        ;;
    windows) windows ;;
    shipped-arm64) shipped_arm64 ;;
    thread-sanitizer)
        clang-19 -O1 -g -fsanitize=thread -Iinclude "$out/espy.c" tests/api/{threads_test,fixture}.c tests/game/*.c \
            -lcmocka -lm -o "$program"
        "$program"
        ;;
    *)
        echo "No platform is named $1. There are: ${all[*]}"
        return 2
        ;;
    esac
}

if [[ ${1:-} == --one ]]; then
    play "$2"
    exit
fi

scripts/need.sh cmake gcc libc6-dev libcmocka-dev clang-14 clang-19 libclang-rt-19-dev \
    lld-19 wasi-libc libclang-rt-19-dev-wasm32 gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user \
    gcc-mingw-w64-x86-64-win32 wine wine64
command -v node >/dev/null || scripts/need.sh nodejs
mkdir -p "$out"
cmake -DOUT="$out" -P cmake/single_file.cmake

(($#)) || set -- "${all[@]}"
[[ $* != *@(windows|shipped)* ]] || bindings/dotnet/natives.sh
# shellcheck disable=SC2016 # the inner shell expands these
printf '%s\n' "$@" | xargs -P "$(nproc)" -I {} bash -c '
    log=$(tests/platforms/run.sh --one "$0" 2>&1) && result=passed || result=FAILED
    printf "== %s %s in %d s\n%s\n" "$0" "$result" "$SECONDS" "$log"
    [[ $result == passed ]]' {}
