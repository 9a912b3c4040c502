# shellcheck shell=bash
# For ./dev ports: the Lua module, built as the rockspec does, for the interpreters that ./dev test leaves out.

# build_lua_module FOLDER PRESET CMAKE_ARGUMENT...: on the library of that preset's build.
build_lua_module() {
    VEER_LIBRARY=$PWD/build/$2/src/libveer.a cmake -S bindings/lua -B "$1" -G Ninja -DVEER_WERROR=ON "${@:3}"
    cmake --build "$1"
}

test_lua_version() {
    build_lua_module "build/ports/lua-$1" release -DLUA_INCLUDE_DIR="/usr/include/lua$1" -DLUA_PROGRAM="lua$1"
    "lua$1" bindings/lua/tests/run.lua "build/ports/lua-$1/lua"
}

check_lua_51() { test_lua_version 5.1; }
check_lua_52() { test_lua_version 5.2; }
check_lua_53() { test_lua_version 5.3; }

# No registry here has Lua for Windows, so it is compiled from its source.
check_lua_windows() {
    local lua=$PWD/build/ports/lua-source module=build/ports/lua-windows
    unpack_debian_source lua5.4 "$lua"
    make -C "$lua/src" lua.exe LUA_A=lua54.dll LUA_T=lua.exe CC=x86_64-w64-mingw32-gcc-posix CFLAGS=-DLUA_BUILD_AS_DLL \
        AR='x86_64-w64-mingw32-gcc-posix -shared -o' RANLIB=true

    build_preset mingw veer
    build_lua_module $module mingw --toolchain "$PWD/cmake/toolchains/mingw.cmake" \
        -DLUA_INCLUDE_DIR="$lua/src" -DLUA_LIBRARY="$lua/src/lua54.dll"
    local headers
    headers=$(x86_64-w64-mingw32-objdump --private-headers $module/lua/veer.dll)
    diff <(echo luaopen_veer) <(sed -n '/^\[Ordinal\/Name Pointer\]/,/^$/s/^\s*\[ *[0-9]*\] //p' <<<"$headers")
    diff <(printf '%s\n' KERNEL32.dll lua54.dll msvcrt.dll) <(sed -n 's/.*DLL Name: //p' <<<"$headers" | LC_ALL=C sort)

    use_wine
    wine "$lua/src/lua.exe" bindings/lua/generate/scene-types.lua $module/lua/veer.dll $module/lua/types/veer-scene.lua
    LUA_PATH='Z:/usr/share/lua/5.4/?.lua' wine "$lua/src/lua.exe" bindings/lua/tests/run.lua $module/lua
}
