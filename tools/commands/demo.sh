# shellcheck shell=bash disable=SC2154
# Run every built-in scene and draw a picture of each.
#
# Usage: ./dev demo
# The pictures go to build/demo.

need "${program_packages[@]}"
build_target veer_program

veer=build/release/bin/veer
scenes=$("$veer" list | cut -d ' ' -f 1)
mkdir -p build/demo
for scene in $scenes; do
    echo
    "$veer" run "$scene"
    "$veer" render "$scene" -o "build/demo/$scene.png"
done

printf '\nThe pictures are in %s\n' "$PWD/build/demo"
printf 'For an animation: %s render pitch -o pitch.gif\n' "$veer"
printf 'For a scene of your own: %s new chase > mine.json\n' "$veer"
