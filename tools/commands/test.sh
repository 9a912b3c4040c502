# shellcheck shell=bash disable=SC2154
# Build everything and run the tests.
#
# Usage: ./dev test [CTEST ARGUMENT...]
# For example, "./dev test -R world" runs the tests of tests/world.

need "${test_packages[@]}" "${lua_packages[@]}"
say "Building the tests"
configure release -DVEER_TESTS=ON -DVEER_LUA=ON
compile release all
ctest --preset release --parallel "$JOBS" --no-tests=error "$@"
