#!/usr/bin/env bash
# Lints and tests the .NET binding and the Unity package, on .NET 8 and Mono, and checks both packed files.
set -euo pipefail
# shellcheck source=bindings/dotnet/tools.sh
. "$(dirname "$0")/tools.sh"
cd "$root"

scripts/need.sh gcc libc6-dev mono-devel libnunit-framework2.6.3-cil
need_dotnet
bindings/dotnet/natives.sh

bindings/dotnet/generate.sh "$out/generated"
if ! diff -ru bindings/dotnet/src/Generated "$out/generated"; then
    echo "The C# declarations are behind the headers: run bindings/dotnet/generate.sh" >&2
    exit 1
fi

# One file for each script in the manual, which the Unity tests compile and play.
rm -rf "$out/manual"
mkdir -p "$out/manual/unity"
code_blocks csharp docs/unity.md |
    awk -v to="$out/manual/unity/" 'after_end || NR == 1 { n++ } { print >(to n ".cs"); after_end = /^}/ }'

dotnet format whitespace bindings --folder --verify-no-changes
dotnet build bindings/dotnet/Espy.sln --configuration Release --verbosity quiet
for runtime in dotnet mono; do
    run_on "$runtime" Espy.Net.Tests
    run_on "$runtime" Espy.Unity.Tests
done

bindings/dotnet/tests/nuget.sh
bindings/unity/tests/tarball.sh
