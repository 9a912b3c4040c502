# shellcheck shell=bash disable=SC2154
# Run the EnTT adapter's example and tests.
#
# Usage: ./dev entt
# Debian 12 has no EnTT, so micromamba installs it from conda-forge into build/entt. To use an installed
# EnTT 3.16 or later instead, set EnTT_DIR to the folder of its EnTTConfig.cmake.

need "${test_packages[@]}"

entt_folder=${EnTT_DIR:-$PWD/build/entt/lib/EnTT/cmake}
if [[ -z ${EnTT_DIR:-} && ! -f $entt_folder/EnTTConfig.cmake ]]; then
    command -v micromamba >/dev/null || fail "EnTT is not in Debian 12, and micromamba, which would fetch it, is missing.
Install micromamba and run this again, or install EnTT 3.16 and set EnTT_DIR to the folder of its EnTTConfig.cmake."
    say "Installing EnTT"
    rm -rf build/entt
    micromamba create --yes --quiet --prefix "$PWD/build/entt" --override-channels --channel conda-forge \
        --no-deps entt=3.16 >&2
fi
[[ -f $entt_folder/EnTTConfig.cmake ]] || fail "there is no EnTTConfig.cmake in $entt_folder."

configure release -DVEER_TESTS=ON -DEnTT_DIR="$entt_folder"
grep -qF "$entt_folder" build/release/CMakeCache.txt || fail "the EnTT in $entt_folder is older than 3.16."
for program in entt_example entt_tests; do
    compile release "$program"
    GTEST_BRIEF=1 "build/release/bin/$program"
done
