# shellcheck shell=bash disable=SC2154
# Writes the NuGet package dist/Veer.VERSION.nupkg.

source bindings/dotnet/build.sh
generate_dotnet
link_native_libraries
msbuild pack bindings/dotnet/src --output "$dist"
