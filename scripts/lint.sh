#!/usr/bin/env bash
# Checks the format of every C, C++ and shell file that git tracks, runs their linters and the workflow's, and checks
# includes.
set -euo pipefail
# shellcheck source=bindings/dotnet/tools.sh
. "$(dirname "$0")/../bindings/dotnet/tools.sh"
cd "$root"
scripts/need.sh cmake make g++ git pkg-config clang-format clang-tidy libomp-dev shellcheck shfmt jq \
    libjansson-dev libcmocka-dev libsdl2-dev libbox2d-dev libchipmunk-dev libnanoflann-dev

git ls-files -z '*.c' '*.h' '*.cpp' | xargs -0 clang-format --dry-run --Werror
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck --external-sources --source-path=SCRIPTDIR
git ls-files -z '*.sh' .ci/run | xargs -0 shfmt -i 4 -d
command -v actionlint >/dev/null || need_conda lint actionlint=1.7
PATH=$PATH:$out/tools/lint/bin actionlint
scripts/layers.sh src
tests/layers_test.sh

cmake -S . -B build-lint/all --log-level=WARNING -DESPY_BUILD_TESTS=ON -DESPY_BUILD_BENCH=ON -DESPY_BUILD_EXAMPLES=ON
# One build of each file, with assertions if there is one. Given several, clang-tidy 14 finds false leaks of a va_list.
jq 'group_by(.file) | map(max_by(.command | contains("ESPY_CHECKED")))' \
    build-lint/all/compile_commands.json >build-lint/compile_commands.json

# For a file that CMake does not build, clang-tidy borrows the flags of the nearest one that it does.
# By default its analyser explores ten times as many paths of each function, which takes minutes.
git ls-files -z '*.c' '*.cpp' | xargs -0 -n 1 -P "$(getconf _NPROCESSORS_ONLN)" \
    clang-tidy -p build-lint --quiet --extra-arg=-fno-caret-diagnostics --extra-arg=-Wno-unknown-warning-option \
    --extra-arg={-Xclang,-analyzer-config,-Xclang,max-nodes=20000} \
    --extra-arg=-Qunused-arguments --extra-arg="-I$PWD/include"
