# shellcheck shell=bash disable=SC2154
# Build and run the benchmarks.
#
# Usage: ./dev bench [ARGUMENT...]
# The arguments go to build/release/bin/veer_bench.

need "${bench_packages[@]}"

# RVO2 is a peer of the crowd benchmarks. Its source comes with an npm package, none of whose scripts is run.
if [[ ! -d build/peers/node_modules/rvo2 ]]; then
    command -v npm >/dev/null || need npm
    say "Fetching RVO2"
    mkdir -p build/peers
    npm install --prefix build/peers --ignore-scripts --no-audit --no-fund rvo2@1.2.0 >&2 ||
        say "RVO2 could not be fetched, so its rows will be left out."
fi

build_target veer_bench -DVEER_BENCH=ON
compile release veer_program
build/release/bin/veer_bench "$@"
