# shellcheck shell=bash disable=SC2154
# Build the C# library with its analyzers, check its format, and run its tests and the manual's C# examples.
#
# Usage: ./dev dotnet [--format]
#   --format  only formats the C# sources.
# micromamba installs the .NET SDK from conda-forge into build/dotnet. To use an installed SDK 10 instead, set DOTNET
# to its program. "./dev package --check dotnet unity" also tests the packages, on Mono and for Windows.

source bindings/dotnet/build.sh

format_dotnet() {
    "$DOTNET" format whitespace bindings --folder "$@"
}

use_dotnet
case ${1:-} in
    --format) format_dotnet ;;
    "")
        generate_dotnet
        prepare_dotnet_tests
        say "Building the C# library and its tests"
        msbuild build bindings/dotnet/tests
        format_dotnet --verify-no-changes || fail "run: ./dev dotnet --format"
        # .NET looks for a native library beside the assembly that calls it.
        for folder in "$dotnet_library" "$dotnet_tests"; do
            ln -sf "$PWD/build/release/src/libveer.so" "$folder/libveer_native.so"
        done
        "$DOTNET" "$dotnet_tests/Veer.Tests.dll" "$dotnet_recordings"
        python3 tests/docs/run_examples.py --only csharp
        ;;
    *) fail "\"$1\" is not --format" ;;
esac
