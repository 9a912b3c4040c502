# shellcheck shell=bash disable=SC2154
# Unity cannot be run here. This unpacks the archive, and runs the C# tests on Mono with the plug-ins that it holds.

source bindings/dotnet/build.sh
need mono-devel
use_dotnet
prepare_dotnet_tests
msbuild build bindings/dotnet/tests

tar --extract --file "$dist/veer-unity-$version.tgz" -C "$outside"
python3 -m json.tool "$outside/package/package.json" >/dev/null
while read -r asset; do
    [[ -s $asset.meta ]] || fail "$asset has no .meta file"
done < <(find "$outside/package" -mindepth 1 -name '*~' -prune -o ! -name '*.meta' -print)

mkdir "$outside/player"
cp "$outside"/package/Plugins/{Veer.dll,Linux/libveer_native.so} "$dotnet_tests/Veer.Tests.dll" "$outside/player"
mono "$outside/player/Veer.Tests.dll" "$dotnet_recordings"
