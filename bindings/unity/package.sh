# shellcheck shell=bash disable=SC2154
# Writes dist/veer-unity-VERSION.tgz, for Unity's package manager.

source bindings/dotnet/build.sh
generate_dotnet
link_native_libraries
msbuild build bindings/dotnet/src

staged=$dotnet_folder/unity/package
rm -rf "$staged"
mkdir -p "$staged"/Plugins/{Linux,Windows}
cp -R bindings/unity/{Runtime,README.md} "$staged"
cp -R "$dotnet_folder/native/notices" "$staged/Notices~"
cp LICENSE "$staged/LICENSE.md"
sed "s/@VERSION@/$version/" bindings/unity/package.json.in >"$staged/package.json"
cp "$dotnet_library"/Veer.{dll,xml} "$staged/Plugins"
cp "$dotnet_folder"/native/runtimes/linux-x64/native/* "$staged/Plugins/Linux"
cp "$dotnet_folder"/native/runtimes/win-x64/native/* "$staged/Plugins/Windows"
python3 -B bindings/unity/metas.py "$staged"
tar --create --gzip --sort=name --owner=0 --group=0 --numeric-owner --file "$dist/veer-unity-$version.tgz" \
    -C "$dotnet_folder/unity" package
