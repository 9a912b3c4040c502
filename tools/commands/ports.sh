# shellcheck shell=bash disable=SC2154
# Check that Veer builds with the versions of Lua and fmt that CI leaves out, and as a Lua module for Windows.
#
# Usage: ./dev ports [CHECK...]
# The checks are lua-51, lua-52, lua-53, lua-windows and fmt, which needs micromamba; without one, all run.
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

all_checks=(lua-windows lua-51 lua-52 lua-53 fmt)
(($# > 0)) || set -- "${all_checks[@]}"
known_checks "$@"

need "${matrix_packages[@]}" "${lua_packages[@]}" lua5.1 lua5.2 lua5.3 liblua5.1-0-dev liblua5.2-dev liblua5.3-dev \
    make
build_target veer
run_checks build/ports "$@"
