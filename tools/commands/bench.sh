# shellcheck shell=bash disable=SC2154
# Build and run the benchmarks.
#
# Usage: ./dev bench [ARGUMENT...]
# The arguments go to build/release/bin/veer_bench.

need "${bench_packages[@]}"
build_target veer_bench -DVEER_BENCH=ON
compile release veer_program
build/release/bin/veer_bench "$@"
