#!/usr/bin/env bash
# Usage: run.sh [SECONDS]  Fuzzes sequences of calls, scene files and saves, side by side under ASan and UBSan.
# With no argument this is a short pass from a fixed seed. A long run keeps its corpus in build-fuzz/ for the next.
# An input that fails is saved there too: give it to the fuzzer as its only argument to see the failure again.
set -euo pipefail
cd "$(dirname "$0")/../.."

scripts/need.sh cmake make pkg-config clang-19 libclang-rt-19-dev libjansson-dev
out=build-fuzz
flags=(-O1 -g1 "-fsanitize=address,undefined,float-cast-overflow" -fno-sanitize-recover=all -DESPY_CHECKED)

cmake -S . -B $out --log-level=WARNING -DESPY_BUILD_SHARED=OFF -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_C_COMPILER=clang-19 -DCMAKE_C_FLAGS="${flags[*]} -fsanitize=fuzzer-no-link"
cmake --build $out --parallel "$(nproc)" --target espy espy_scene

if (($#)); then
    corpus=$out/corpus
    length=("-max_total_time=$1")
else
    corpus=$out/short-corpus
    length=(-seed=1 -runs=5000)
    rm -rf $corpus
fi

# fuzz NAME ARGUMENT...
fuzz() {
    mkdir -p "$corpus/$1"
    if ! "$out/$1" "$corpus/$1" "${@:2}" "${length[@]}" -timeout=60 -artifact_prefix="$out/$1-" 2>"$out/$1.log"; then
        tail -n 60 "$out/$1.log"
        return 1
    fi
    echo "$1: $(tail -n 1 "$out/$1.log")"
}

# The reference gets no coverage counters: they would slow it, and steer the search toward its branches.
(
    mkdir -p $out/reference && cd $out/reference
    clang-19 "${flags[@]}" -I../../include -I../../src -c ../../tests/{game,reference}/*.c ../../tests/saves/forgery.c
)
for name in calls saves; do
    clang-19 "${flags[@]}" -fsanitize=fuzzer -Iinclude tests/fuzz/fuzz_$name.c $out/reference/*.o $out/libespy.a -o $out/$name
done
clang-19 "${flags[@]}" -fsanitize=fuzzer -Iinclude -Icli -D_GNU_SOURCE tests/cli/fuzz_scene.c \
    $out/cli/libespy_scene.a $out/libespy.a -ljansson -o $out/scene

fuzz calls -max_len=4096 -len_control=0 &
calls=$!
fuzz saves -seed_inputs=tests/saves/version-1.espy -max_len=16384 -len_control=0 &
saves=$!
status=0
fuzz scene tests/scenes -dict=tests/cli/scene.dict -max_len=4096 || status=1
wait $calls || status=1
wait $saves || status=1
exit $status
