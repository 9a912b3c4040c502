# shellcheck shell=bash disable=SC2154
# Check that Veer builds with the versions of Lua, fmt and Box2D that CI leaves out, and as a Lua module for Windows.
#
# Usage: ./dev ports [CHECK...]
# The checks are lua-51, lua-52, lua-53, lua-windows, box2d and fmt, which needs micromamba; without one, all run.
# Logs are in build/ports.

source tools/matrix/builds.sh
source tools/ports/lua.sh

# The program against fmt 12, whose fmt/core.h no longer has fmt::format.
check_fmt() {
    local prefix=$PWD/build/ports/fmt
    [[ -d $prefix/include/fmt ]] ||
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge --no-deps fmt=12
    grep -rl '<fmt/' apps/cli | sed 's/.*/#include "&"/' |
        g++ -std=c++20 -fsyntax-only -Wall -Werror -I. -Iapps/cli -Iinclude -isystem "$prefix/include" -x c++ -
}

# Debian 12 has Box2D 2.4.1. A copy of its headers is given the constructor that b2Sweep has in 2.4.2.
check_box2d() {
    local headers=build/ports/box2d
    rm -rf $headers
    mkdir -p $headers
    cp -r /usr/include/box2d $headers
    sed -i '/^struct B2_API b2Sweep/,/^{/s/^{/{ b2Sweep() = default;/' $headers/box2d/b2_math.h
    g++ -std=c++20 -fsyntax-only -Wall -Werror -Iinclude -Iadapters/include -isystem $headers -x c++ - <<'END'
#include <type_traits>
#include <veer/adapters/box2d.hpp>
static_assert(!std::is_aggregate_v<b2Sweep>);
END
}

all_checks=(lua-windows lua-51 lua-52 lua-53 fmt box2d)
(($# > 0)) || set -- "${all_checks[@]}"
known_checks "$@"

need "${matrix_packages[@]}" "${lua_packages[@]}" lua5.1 lua5.2 lua5.3 liblua5.1-0-dev liblua5.2-dev liblua5.3-dev \
    make
build_target veer
run_checks build/ports "$@"
