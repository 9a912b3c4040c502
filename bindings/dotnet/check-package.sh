# shellcheck shell=bash disable=SC2154
# Restores the NuGet package from a local feed outside the checkout, and runs the tests against it: on .NET, on Mono,
# and on .NET for Windows under Wine.

source bindings/dotnet/build.sh
source tools/matrix/builds.sh
need mono-devel wine wine64
use_dotnet
prepare_dotnet_tests

windows=$dotnet_folder/windows
if [[ ! -d $windows/conda-meta ]]; then
    command -v micromamba >/dev/null || fail "micromamba, which would fetch .NET for Windows, is missing."
    micromamba create --yes --quiet --override-channels --channel conda-forge --platform win-64 --no-deps \
        --prefix "$windows" dotnet-runtime=10.0.0 >&2
fi
use_wine

mkdir "$outside"/{feed,game}
cp "$dist/Veer.$version.nupkg" "$outside/feed"
cp bindings/dotnet/tests/*.cs bindings/unity/Runtime/*.cs "$dotnet_folder/corpus/Corpus.g.cs" "$outside/game"
cat >"$outside/game/Game.csproj" <<END
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net10.0</TargetFramework>
    <LangVersion>9</LangVersion>
    <Nullable>annotations</Nullable>
    <EnableNETAnalyzers>false</EnableNETAnalyzers>
    <CopyLocalLockFileAssemblies>true</CopyLocalLockFileAssemblies>
    <UseAppHost>false</UseAppHost>
  </PropertyGroup>
  <ItemGroup>
    <!-- Under Wine 8, .NET crashes as it frees the methods that the tests' reflection would emit. -->
    <RuntimeHostConfigurationOption Include="Switch.System.Reflection.ForceInterpretedInvoke" Value="true" />
  </ItemGroup>
</Project>
END
cd "$outside/game" || exit
export NUGET_PACKAGES=$outside/packages
unset RestoreConfigFile
"$DOTNET" new nugetconfig >/dev/null
"$DOTNET" nuget remove source nuget >/dev/null
"$DOTNET" nuget add source "$outside/feed" >/dev/null
"$DOTNET" add package Veer --version "$version" >/dev/null

msbuild build . --output ../dotnet
"$DOTNET" ../dotnet/Game.dll "$dotnet_recordings"
# .NET needs the mscoree that use_wine switches off. With Wine's debugger, a crash would end with status 0.
export WINEDLLOVERRIDES='mshtml,winemenubuilder.exe,winedbg.exe='
wine winecfg -v win10
timeout 300 wine "$windows/dotnet/dotnet.exe" ../dotnet/Game.dll "Z:$dotnet_recordings" </dev/null | cat

sed -i 's/net10.0/netstandard2.1/' Game.csproj
msbuild build . --output ../mono --runtime linux-x64
mono ../mono/Game.dll "$dotnet_recordings"
