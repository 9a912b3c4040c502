# shellcheck shell=bash disable=SC2154
# Fuzz the readers and the C interface with libFuzzer, under the address and undefined-behavior sanitizers.
#
# Usage: ./dev fuzz [--seconds N] [TARGET...]
# The targets are scene, save, recording, replication, map, script and calls; without one, all run. By default each makes a short
# seeded run from its seeds alone. With --seconds it runs that long, and keeps what it learns in build/fuzz/corpus.
# An input that fails is kept in build/fuzz; "build/fuzz/bin/veer_fuzz --TARGET FILE" runs it again.

source tools/matrix/builds.sh

all_checks=(calls scene save recording replication map script)

seconds=
if [[ ${1:-} == --seconds ]]; then
    [[ ${2:-} =~ ^[1-9][0-9]*$ ]] || fail "--seconds needs a whole number"
    seconds=$2
    shift 2
fi
(($# > 0)) || set -- "${all_checks[@]}"
known_checks "$@"

fuzz() {
    local corpus=build/fuzz/corpus/$1 length=(-max_total_time="$seconds")
    if [[ -z $seconds ]]; then
        corpus=build/fuzz/seeds/$1
        length=(-seed=1 -runs=1500)
        [[ $1 != calls ]] || length=(-seed=1 -runs=400)  # Each of its inputs is a hundred calls.
        rm -rf "$corpus"
    fi
    mkdir -p "$corpus"
    UBSAN_OPTIONS=print_stacktrace=1 build/fuzz/bin/veer_fuzz "--$1" "$corpus" "${length[@]}" \
        -timeout=60 -rss_limit_mb=4096 -print_final_stats=1 -artifact_prefix="build/fuzz/$1-"
}

for name in "$@"; do
    eval "check_$name() { fuzz $name; }"
done

need "${sanitizer_packages[@]}"
say "Building the fuzzer"
# Optimising takes longer than a short run does.
level=-O0
[[ -z $seconds ]] || level=-O1
configure fuzz -DCMAKE_CXX_FLAGS_RELEASE="-g1 $level -D_GLIBCXX_ASSERTIONS"
compile fuzz veer_fuzz
run_checks build/fuzz "$@"
