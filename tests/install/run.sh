#!/usr/bin/env bash
# Builds and runs an outside program against each way of getting Espy. All must print the same events, whatever float
# flags the program's build uses, or else fail with a message that names the cause.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
"$root/scripts/need.sh" cmake make gcc g++ clang binutils git pkg-config
version=$("$root/scripts/version.sh")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

quietly() {
    "$@" >log 2>&1 || fail "$*"$'\n'"$(cat log)"
}

build_with_cmake() {
    quietly cmake -S outside -B "$@"
    quietly cmake --build "$1" --parallel "$(getconf _NPROCESSORS_ONLN)"
}

# A fused multiply-add changes an event too rarely for a short run to show, so look for the instructions too.
# Answers are worked out in doubles; the filter's floats only choose which pairs to look at.
same_events() {
    local way=$1 program=$2 printed
    printed=$("$program") || fail "$way: the program stopped"
    [[ $printed == "$expected" ]] || fail "$way: printed '$printed', not '$expected'"
    objdump -d "$program" >assembly
    if grep -qE '\s(vfn?m(add|sub)+[0-9]+[sp]d|fn?m(add|sub)\s+d)' assembly; then fail "$way: has fused multiply-adds"; fi
    echo "ok: $way"
}

refused() {
    local way=$1
    shift
    if "$@" >log 2>&1; then fail "$way: was accepted"; fi
    grep -q -e -fno-fast-math log || fail "$way: the message does not give the cure"$'\n'"$(cat log)"
    echo "ok: $way is refused"
}

defined_names() { nm --defined-only --extern-only --format=just-symbols "$@" | sort -u; }

only_espy_names() {
    defined_names "$1" >names
    if grep -v '^espy_' names; then fail "$1 defines those names, which could clash with a game's"; fi
}

mkdir outside prefix single
cp "$root/tests/install/"{CMakeLists.txt,game.c} outside
quietly "$root/scripts/package.sh" archives
tar -xzf "archives/espy-$version-linux-$(uname -m).tar.gz" -C prefix --strip-components=1
tar -xzf "archives/espy-$version-single-file.tar.gz" -C single --strip-components=1

# Installed, and then moved.
build_with_cmake found -DCMAKE_PREFIX_PATH="$work/prefix" -DESPY_VERSION="$version"
expected=$(found/game)
[[ $expected == "$version "* ]] || fail "the library is not version $version: $expected"
echo "ok: find_package gives $expected"
same_events "find_package, shared" found/game_shared
[[ $(prefix/bin/espy --version) == *"$version"* ]] || fail "the installed command is not version $version"

export PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig
pkg-config --exact-version="$version" espy || fail "espy.pc is not version $version"
read -ra flags <<<"$(pkg-config --cflags --libs espy)"
gcc outside/game.c "${flags[@]}" -Wl,-rpath,"$work/prefix/lib" -o game
same_events pkg-config ./game
read -ra flags <<<"$(pkg-config --static --cflags --libs espy)"
gcc -static outside/game.c "${flags[@]}" -o game
[[ $(./game) == "$expected" ]] || fail "pkg-config --static gives other events"

grep -h '^ESPY_API' prefix/include/espy/*.h | grep -o 'espy_[a-z0-9_]*(' | tr -d '(' | sort -u >declared
defined_names --dynamic prefix/lib/libespy.so | diff declared - || fail "the exports differ from the headers"
only_espy_names prefix/lib/libespy.a
g++ -x c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only single/espy.h prefix/include/espy/*.h
echo "ok: exported names, and headers as C++"

# As a subproject. The repository holds nothing but the library, so nothing else can be needed.
git init -q -b main repository
cp -r "$root/"{CMakeLists.txt,cmake,include,src} repository
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm Espy
fast='-O2 -march=native -ffast-math -flto'
CC=gcc CFLAGS=$fast build_with_cmake fetched -DESPY_GIT_URL="file://$work/repository"
same_events "FetchContent under gcc $fast" fetched/game
CC=clang CFLAGS=$fast build_with_cmake added -DESPY_FOLDER="$work/repository"
same_events "add_subdirectory under clang $fast" added/game

# The single file.
build_single() { "$@" -DGAME_SINGLE_FILE -Isingle outside/game.c single/espy.c -lm -o game; }
for compiler in gcc clang; do
    build_single "$compiler" -O2 -march=native -Wall -Wextra -Wshadow -Werror
    same_events "single file under $compiler -march=native" ./game
    for flag in -ffast-math -Ofast -ffinite-math-only; do
        refused "single file under $compiler $flag" "$compiler" "$flag" -fsyntax-only single/espy.c
    done
done
build_single gcc -O2 -march=native -flto=auto -ffast-math -fno-finite-math-only
same_events "single file under gcc -flto -ffast-math -fno-finite-math-only" ./game
build_single clang -O1 -funsafe-math-optimizations
refused "single file under clang -funsafe-math-optimizations" ./game
if clang -march=native -dM -E -x c /dev/null | grep -E '__FMA__|__ARM_FEATURE_FMA' >/dev/null; then
    build_single clang -O1 -march=native -ffp-contract=fast
    refused "single file under clang -ffp-contract=fast" ./game
fi
gcc -std=c17 -c single/espy.c -o espy.o
only_espy_names espy.o
