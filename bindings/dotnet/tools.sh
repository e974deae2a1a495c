# shellcheck shell=bash
# Sourced by the .NET and Unity scripts. Sets $root, $out and $version.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
out=$root/build/dotnet
# shellcheck disable=SC2034 # for the scripts that source this one
version=$("$root/scripts/version.sh")

# Usage: need_conda NAME PACKAGE...  Installs conda-forge packages in $out/tools/NAME, once.
need_conda() {
    local prefix=$out/tools/$1
    shift
    [ ! -e "$prefix/installed" ] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "This needs $* on PATH, or micromamba to install from conda-forge." >&2
        exit 1
    fi
    echo "Installing $*" >&2
    rm -rf "$prefix"
    micromamba create -y -q -p "$prefix" -c conda-forge "$@" >&2
    touch "$prefix/installed"
}

need_cross_tools() {
    ! type zig llvm-lipo llvm-objdump &>/dev/null || return 0
    need_conda cross zig=0.15 llvm-tools=20
    PATH=$PATH:$out/tools/cross/bin
}

need_dotnet() {
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
    export DOTNET_GENERATE_ASPNET_CERTIFICATE=false
    # Leave no build server running.
    export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
    [[ $(dotnet --version 2>/dev/null) != 8.* ]] || return 0
    need_conda sdk dotnet-sdk=8
    export DOTNET_ROOT=$out/tools/sdk/lib/dotnet
    PATH=$DOTNET_ROOT:$PATH
}

# Usage: run_on dotnet|mono PROJECT [ARGUMENT...]  Runs a built program against the packaged Linux library.
run_on() {
    local runtime=("$1") program=$out/bin/$2/release/$2.dll
    [ "$1" = mono ] || runtime+=(exec --runtimeconfig "$root/bindings/dotnet/runtimeconfig.json")
    shift 2
    LD_LIBRARY_PATH=$out/runtimes/linux-x64/native "${runtime[@]}" "$program" "$@"
}

# Usage: code_blocks LANGUAGE PAGE  Prints a page's fenced blocks in that language.
code_blocks() {
    awk -v start="\`\`\`$1" '/^```/ { inside = $0 == start; next } inside' "$2"
}
