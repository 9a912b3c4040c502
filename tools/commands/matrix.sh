# shellcheck shell=bash disable=SC2154
# Check that every compiler, processor and thread count gives the pinned hashes.
#
# Usage: ./dev matrix [--fresh] [CONFIGURATION...]
#        ./dev matrix --pin
# The configurations are gcc, clang, gcc-debug, clang-debug, no-unity, aarch64, mingw, wasm, fast-math,
# no-exceptions, planted-fault, apple and clang-cl; without one, all run.
# It needs an x86-64 processor with AVX2 and FMA.
#   --fresh  compares with today's native build instead of tests/matrix/hashes.txt.
#   --pin    rewrites that file, and the numbers of veer::self_test(), from the native build.

source tools/matrix/builds.sh
source tools/matrix/configurations.sh

# The slowest come first.
all_checks=(gcc-debug clang-debug no-unity aarch64 mingw clang wasm fast-math gcc no-exceptions planted-fault
    apple clang-cl)
expected=tests/matrix/hashes.txt
native=build/matrix/native.txt

run_native() {
    mkdir -p $saves
    build/release/bin/veer_hashes scalar 1 --write-saves=$saves >$native
}

pin() {
    local outcomes
    build_target veer_hashes
    outcomes=$(build/release/bin/veer_hashes scalar 1 --openings 2>&1 >/dev/null | grep -o '{[0-9, ]*}' || true)
    [[ -z $outcomes ]] || sed -i "s/\(known_outcomes = \){.*}/\1$outcomes/" src/features/self_test.cpp
    build_target veer_hashes
    run_native
    cp $native $expected
    say "Pinned. If a released hash has changed, raise simulation_version in include/veer/version.hpp."
}

if [[ ${1:-} == --pin ]]; then
    need "${program_packages[@]}"
    pin
    exit
fi
if [[ ${1:-} == --fresh ]]; then
    expected=$native
    shift
fi
(($# > 0)) || set -- "${all_checks[@]}"
known_checks "$@"

need "${matrix_packages[@]}"
command -v node >/dev/null || need nodejs
build_target veer_hashes
if ! run_native || ! diff $expected $native >&2; then
    fail "the native build does not give the pinned bits. If the change is meant, run: ./dev matrix --pin"
fi
run_checks build/matrix "$@"
say "Every configuration gives the same $(wc -l <$expected) hashes"
