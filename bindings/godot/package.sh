# shellcheck shell=bash disable=SC2154
# Writes dist/veer-godot-VERSION.zip: the addon with its libraries for Linux and Windows, and the demos.

# shellcheck source=bindings/godot/engine.sh
source bindings/godot/engine.sh
need "${program_packages[@]}" python3 zip g++-mingw-w64-x86-64-posix
need_godot

api=$PWD/build/godot/api
engine_version=$("${godot[@]}" --headless --version)
if [[ ! -f $api/version || $(<"$api/version") != "$engine_version" ]]; then
    mkdir -p "$api"
    (cd "$api" && "${godot[@]}" --headless --dump-gdextension-interface --dump-extension-api >/dev/null)
    echo "$engine_version" >"$api/version"
fi

# build_extension PRESET [CMAKE ARGUMENT...]: links the static library that the preset has built.
build_extension() {
    cmake -S bindings/godot -B "build/godot/$1" -G Ninja --log-level=WARNING -DCMAKE_CXX_FLAGS=-O2 -DVEER_WERROR=ON \
        -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
        -DVEER_GODOT_API="$api" -DVEER_LIBRARY="$PWD/build/$1/src/libveer.a" "${@:2}" >/dev/null
    cmake --build "build/godot/$1" >&2
}

build_target veer
compile release veer_shared
build_extension release
say "Building for Windows"
configure mingw
compile mingw veer
build_extension mingw --toolchain "$PWD/cmake/toolchains/mingw.cmake" --no-warn-unused-cli

addon=build/godot/stage/addons/veer
rm -rf build/godot/stage
mkdir -p "$addon/bin"
cp -R bindings/godot/addon/. bindings/godot/demo LICENSE "$addon"
# The libraries hold code of these.
for package in libhwy-dev rapidjson-dev libxxhash-dev mingw-w64-common; do
    install -D -m 644 "/usr/share/doc/$package/copyright" "$addon/bin/licenses/$package.txt"
done
cp build/godot/release/veer_godot.so build/godot/mingw/veer_godot.dll "$addon/bin"
python3 -B -X utf8 bindings/godot/generate/nodes.py build/release/src/libveer.so "$api/extension_api.json" \
    "$addon/generated"
rm -f "$dist/veer-godot-$version.zip"
(cd build/godot/stage && zip --quiet --recurse-paths -X "$dist/veer-godot-$version.zip" addons)
