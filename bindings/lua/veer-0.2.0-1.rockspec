-- Build it from the repository's root: luarocks make bindings/lua/veer-0.2.0-1.rockspec
-- It needs CMake 3.24, a C++20 compiler, Python 3.10, and the headers of Highway, RapidJSON and xxHash.
rockspec_format = "3.0"
package = "veer"
version = "0.2.0-1"
source = { url = "file://." }
description = {
    summary = "Steering, flocks, crowds and monsters for games",
    license = "MIT",
}
dependencies = { "lua >= 5.1, < 5.5" }
-- Double quotes serve both sh and cmd.
build = {
    type = "command",
    build_command = 'cmake -S bindings/lua -B build/rock -DCMAKE_BUILD_TYPE=Release'
        .. ' "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG" "-DLUA_INCLUDE_DIR=$(LUA_INCDIR)" "-DLUA_PROGRAM=$(LUA)"'
        .. ' && cmake --build build/rock --config Release --parallel "${JOBS:-2}"',
    install = { lib = { veer = "build/rock/lua/veer.so" } },
    install_command = 'cmake -E copy_directory build/rock/lua/types "$(PREFIX)/types"',
    platforms = {
        windows = {
            build_command = 'cmake -S bindings/lua -B build/rock -DCMAKE_BUILD_TYPE=Release'
                .. ' "-DLUA_INCLUDE_DIR:PATH=$(LUA_INCDIR)" "-DLUA_PROGRAM:FILEPATH=$(LUA)"'
                .. ' "-DLUA_LIBRARY:FILEPATH=$(LUA_LIBDIR)/$(LUALIB)"'
                .. " && cmake --build build/rock --config Release --parallel 2",
            install = { lib = { veer = "build/rock/lua/veer.dll" } },
        },
    },
}
