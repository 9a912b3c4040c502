# shellcheck shell=bash disable=SC2154
# Write the Godot package, and test it in Godot and in an exported release.
#
# Usage: ./dev godot [--demo | --bench | --picture]
#   --demo     plays the demos in a window
#   --bench    times 2,000 units beside NavigationAgent2D, in the editor's build
#   --picture  writes docs/pictures/godot.jpg
# It uses the Godot 4.5 or later that GODOT names or that is on the path; GODOT_TEMPLATE may name its release template.
# Without one, it unpacks Debian's into build/godot-engine, which takes 700 MB.

mode=${1:---test}
[[ $# -le 1 && $mode =~ ^--(test|demo|bench|picture)$ ]] || fail "\"$*\" is none of: --demo --bench --picture"

./dev package godot
# shellcheck disable=SC2034
version=$(sed -n 's/.* version = "\(.*\)";/\1/p' include/veer/version.hpp) dist=$PWD/dist
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

if [[ $mode == --test ]]; then
    # shellcheck source=bindings/godot/check-package.sh
    source bindings/godot/check-package.sh
    need clang-tidy-19
    say "clang-tidy"
    clang-tidy-19 --quiet -p build/godot/release --extra-arg=-w build/godot/release/CMakeFiles/*/Unity/*.cxx
    say "The Godot package did its job"
    exit
fi

# shellcheck source=bindings/godot/project.sh
source bindings/godot/project.sh
make_project "$outside"
case $mode in
    --demo) "${godot[@]}" --path "$project" addons/veer/demo/demo.tscn ;;
    --bench) in_project --fixed-fps 60 bench/bench.tscn ;;
    --picture)
        need xvfb xauth libgl1-mesa-dri
        xvfb-run --auto-servernum --server-args '-screen 0 1280x720x24' "${godot[@]}" --path "$project" --fixed-fps 60 \
            --audio-driver Dummy --script picture.gd -- "$PWD/docs/pictures/godot.jpg"
        ;;
esac
