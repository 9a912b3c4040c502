# shellcheck shell=bash disable=SC2154
# Run the library's tests under the address, undefined-behaviour and thread sanitizers.
#
# Usage: ./dev sanitize [asan] [tsan]
# The library is compiled with the sanitizer. The tests' own objects are those of build/release, linked again.

source tools/matrix/builds.sh

all_checks=(asan tsan)

# relink PRESET PROGRAM LINKER...: the library comes first, so that its copies of inline functions are used.
relink() {
    local link
    link=$(ninja -C build/release -t commands -s "bin/$2" | grep -oE '\S+\.(o|a|so[.0-9]*)\b|\s-l\S+' |
        grep -vE 'libveer\.a$' | sed -E 's|^([^ /])|build/release/\1|')
    # shellcheck disable=SC2086
    "${@:3}" -Wl,--whole-archive "build/$1/src/libveer.a" -Wl,--no-whole-archive $link -pthread -lstdc++ -lm -o "build/$1/$2"
}

# run_tests PRESET LINKER...
run_tests() {
    local program
    build_preset "$1" veer
    for program in "${programs[@]}"; do
        relink "$1" "$program" "${@:2}"
        echo "Running $program"
        RC_PARAMS=seed=1 "build/$1/$program" --gtest_brief=1
    done
}

# test_programs PATTERN: those of the library's test folders that have a match.
test_programs() {
    local folder
    programs=()
    for folder in tests/*/; do
        folder=$(basename "$folder")
        [[ $folder != cli && -x build/release/bin/${folder}_tests ]] || continue
        if grep -rqE "$1" "tests/$folder"; then programs+=("${folder}_tests"); fi
    done
    ((${#programs[@]} > 0))
}

check_asan() {
    test_programs TEST
    programs+=(capi_bad_input capi_functions capi_world)
    # The 300 matches of MatchSeason would take five minutes more; other tests play the same scene.
    GTEST_FILTER='-*MatchSeason*' UBSAN_OPTIONS=print_stacktrace=1 run_tests asan g++ -fsanitize=address,undefined
}

check_tsan() {
    test_programs '^TEST.*Thread'
    # Linked as C, which leaves out the sanitizer's own operator new: the allocation tests bring theirs.
    # FlockLayout's 40 layouts are too slow unoptimised; the matrix runs piles under this sanitizer.
    GTEST_FILTER='*Thread*-FlockLayout.*' run_tests tsan clang-19 -fsanitize=thread
}

(($# > 0)) || set -- "${all_checks[@]}"
known_checks "$@"

need "${sanitizer_packages[@]}"
say "Building the tests"
configure release -DVEER_TESTS=ON
compile release all
plan_unity
run_checks build/sanitize "$@"
