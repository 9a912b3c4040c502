# shellcheck shell=bash disable=SC2154
# Run the library's tests under the address, undefined-behavior and thread sanitizers.
#
# Usage: ./dev sanitize [--short] [asan] [tsan]
# The library is compiled with the sanitizer. The tests' own objects are those of build/release, linked again.
#   --short  leaves out the five slowest programs. The matrix and the fuzzer run their code under the sanitizers too.

source tools/matrix/builds.sh

all_checks=(tsan asan)

skipped=cli
if [[ ${1:-} == --short ]]; then
    skipped+='|allocation|crowd|debug|flock|scene'
    shift
fi

# relink PRESET PROGRAM LINKER...: the library comes first, so that its copies of inline functions are used.
relink() {
    local link
    link=$(ninja -C build/release -t commands -s "bin/$2" | grep -oE '\S+\.(o|a|so[.0-9]*)\b|\s-l\S+' |
        grep -vE 'libveer\.a$' | sed -E 's|^([^ /])|build/release/\1|')
    # shellcheck disable=SC2086
    "${@:3}" -Wl,--whole-archive "build/$1/src/libveer.a" -Wl,--no-whole-archive $link -pthread -lstdc++ -lm -o "build/$1/$2"
}

# test_programs PATTERN: prints those of the library's test folders that have a match.
test_programs() {
    local path folder
    for path in tests/*/ tests/features/*/; do
        folder=$(basename "$path")
        [[ $folder != @($skipped) && -x build/release/bin/${folder}_tests ]] || continue
        if grep -rqE "$1" "$path"; then echo "${folder}_tests"; fi
    done
}

asan_programs() {
    test_programs TEST
    printf '%s\n' capi_bad_input capi_functions capi_world
}

run_asan() {
    relink asan "$1" g++ -fsanitize=address,undefined
    # MatchSeason and the random ball games at other tick rates would take minutes more; other tests run the same code.
    local left_out='*MatchSeason*:*ScoresFromRandomStarts*Hz'
    # So would the orders in their other frames, and more levels.
    [[ $1 != orders_tests ]] || left_out='*/turned:*/mirrored:*/small'
    # The limits on the stack are not for frames with a sanitizer's padding.
    left_out+=':Stack.*'
    VEER_LEVELS=6 GTEST_FILTER="-$left_out" UBSAN_OPTIONS=print_stacktrace=1 \
        LSAN_OPTIONS=suppressions=tools/matrix/leaks.supp "build/asan/$1" --gtest_brief=1
}

tsan_programs() {
    test_programs '^TEST.*Thread'
}

run_tsan() {
    # Linked as C, which leaves out the sanitizer's own operator new: the allocation tests bring theirs.
    relink tsan "$1" clang-19 -fsanitize=thread
    # FlockLayout's 40 layouts are too slow unoptimised; the matrix runs piles under this sanitizer.
    GTEST_FILTER='*Thread*-FlockLayout.*' "build/tsan/$1" --gtest_brief=1
}

(($# > 0)) || set -- "${all_checks[@]}"
known_checks "$@"

need "${sanitizer_packages[@]}"
say "Building the tests"
configure release -DVEER_TESTS=ON
compile release all

checks=()
for sanitizer in "$@"; do
    say "Building the library for $sanitizer"
    configure "$sanitizer"
    compile "$sanitizer" veer
    # In reverse, so that world_tests, the slowest, does not come last.
    mapfile -t programs < <("${sanitizer}_programs" | sort --reverse)
    ((${#programs[@]} > 0)) || fail "there is no test program for $sanitizer."
    for program in "${programs[@]}"; do
        eval "check_${sanitizer}_$program() { run_$sanitizer $program; }"
        checks+=("$sanitizer-$program")
    done
done
export RC_PARAMS=seed=1
run_checks build/sanitize "${checks[@]}"
