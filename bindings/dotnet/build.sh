# shellcheck shell=bash disable=SC2034,SC2154
# Finds the .NET SDK, and builds the C# library in build/dotnet.

dotnet_folder=$PWD/build/dotnet
dotnet_library=$dotnet_folder/artifacts/bin/Veer/release
dotnet_tests=$dotnet_folder/artifacts/bin/Veer.Tests/release
dotnet_recordings=$dotnet_folder/recordings
dotnet_version=$(sed -n 's/.* version = "\(.*\)";/\1/p' include/veer/version.hpp)

# Debian 12 has no .NET. conda-forge's SDK 10 lacks the reference for netstandard2.1, which its SDK 3.1 has.
install_dotnet() {
    command -v micromamba >/dev/null ||
        fail "the .NET SDK is not in Debian 12, and micromamba, which would fetch it, is missing.
Install micromamba and run this again, or install the .NET SDK 10 and set DOTNET to its program."
    say "Installing the .NET SDK into $dotnet_folder/sdk"
    local create=(micromamba create --yes --quiet --override-channels --channel conda-forge --prefix)
    rm -rf "$dotnet_folder"/{sdk,old-sdk}
    "${create[@]}" "$dotnet_folder/sdk" dotnet-sdk=10.0.401 >&2
    "${create[@]}" "$dotnet_folder/old-sdk" --no-deps dotnet-sdk=3.1.426 >&2
    mv "$dotnet_folder/old-sdk/lib/dotnet/packs/NETStandard.Library.Ref" "$dotnet_folder/sdk/lib/dotnet/packs"
    rm -rf "$dotnet_folder/old-sdk"
}

# use_dotnet: sets DOTNET. The SDK sends nothing, leaves no server running, and writes only under build/.
use_dotnet() {
    if [[ -z ${DOTNET:-} ]]; then
        [[ -d $dotnet_folder/sdk/lib/dotnet/packs/NETStandard.Library.Ref ]] || install_dotnet
        # It has all that the projects need, so no feed is asked.
        export DOTNET=$dotnet_folder/sdk/lib/dotnet/dotnet RestoreConfigFile=$PWD/bindings/dotnet/no-feeds.config
    fi
    export DOTNET DOTNET_CLI_HOME=$dotnet_folder/home DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 \
        DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 \
        DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=1 DOTNET_ADD_GLOBAL_TOOLS_TO_PATH=0 NUGET_CERT_REVOCATION_MODE=offline \
        NuGetAudit=false MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false \
        DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_TieredPGO=0 DOTNET_gcServer=0
}

# msbuild COMMAND PROJECT [ARGUMENT...]: dotnet build or pack.
msbuild() {
    "$DOTNET" "$@" --configuration Release --verbosity quiet -maxCpuCount:1 -terminalLogger:off \
        -property:Version="$dotnet_version" >&2
}

generate_dotnet() {
    need "${program_packages[@]}" python3
    use_dotnet
    build_target veer_shared
    PYTHONPATH=tools/bindings python3 -B bindings/dotnet/generate/generate.py build/release/src/libveer.so \
        "$dotnet_folder/generated"
}

# prepare_dotnet_tests: the corpus's calls as C#, and the program's recordings of the corpus's scenes.
prepare_dotnet_tests() {
    local scene ticks
    build_target veer_program
    PYTHONPATH=tools/bindings:bindings/dotnet/generate python3 -B bindings/dotnet/tests/corpus.py \
        tests/bindings/corpus.json "$dotnet_folder/corpus/Corpus.g.cs"
    rm -rf "$dotnet_recordings"
    mkdir "$dotnet_recordings"
    while read -r scene ticks; do
        build/release/bin/veer run "$scene" --ticks "$ticks" --record "$dotnet_recordings/$scene.recording" >/dev/null
    done < <(sed -n 's/^{"scene":"\(.*\)","ticks":\([0-9]*\)}.*/\1 \2/p' tests/bindings/corpus.json)
}

# link_native_libraries: the C interface alone, with its C++ runtime inside, laid out for NuGet in build/dotnet/native.
link_native_libraries() {
    local native=$dotnet_folder/native exports package
    [[ $(uname -sm) == "Linux x86_64" ]] || fail "the C# packages are made on Linux for x86-64."
    need g++-mingw-w64-x86-64-posix
    compile release veer
    say "Building for Windows"
    configure mingw
    compile mingw veer

    rm -rf "$native"
    mkdir -p "$native"/runtimes/{linux-x64,win-x64}/native "$native/notices"
    mapfile -t exports <"$dotnet_folder/generated/exports.txt"
    echo "{ global: ${exports[*]/%/;} local: *; };" >"$dotnet_folder/exports.map"
    printf '%s\n' EXPORTS "${exports[@]}" >"$dotnet_folder/exports.def"
    g++ -shared -s -static-libstdc++ -static-libgcc -pthread "${exports[@]/#/-Wl,--require-defined=}" \
        -Wl,--gc-sections,--no-undefined,--version-script="$dotnet_folder/exports.map" \
        build/release/src/libveer.a -o "$native/runtimes/linux-x64/native/libveer_native.so"
    x86_64-w64-mingw32-g++-posix -shared -s -static -Wl,--gc-sections,--no-insert-timestamp \
        "$dotnet_folder/exports.def" build/mingw/src/libveer.a -o "$native/runtimes/win-x64/native/veer_native.dll"
    # These are compiled in, so their notices go along.
    for package in libhwy-dev rapidjson-dev libxxhash-dev mingw-w64-common; do
        cp "/usr/share/doc/$package/copyright" "$native/notices/${package%-*}.txt"
    done
    cp LICENSE "$native/notices/veer.txt"
}
