# shellcheck shell=bash disable=SC2154
# Run every built-in scene and draw a picture of each.
#
# Usage: ./dev demo
# The pictures go to build/demo.

need "${program_packages[@]}"
build_target veer_program

veer=build/release/bin/veer
scenes=$("$veer" list | cut -d ' ' -f 1)
# These are drawn at their height, not at their end.
declare -A moments=([shooter]="--seconds 29 --trail 1" [circle]="--seconds 27" [doorway]="--seconds 40"
    [army]="--seconds 35" [maze]="--seconds 16" [siege]="--seconds 22" [horde]="--seconds 12.3 --trail 0.5"
    [barrage]="--seconds 7 --trail 1" [match]="--seconds 12" [squad]="--seconds 14 --trail 14")
mkdir -p build/demo
for scene in $scenes; do
    echo
    "$veer" run "$scene"
    read -r -a moment <<<"${moments[$scene]:-}"
    "$veer" render "$scene" "${moment[@]}" -o "build/demo/$scene.png"
done

printf '\nThe pictures are in %s\n' "$PWD/build/demo"
printf 'For an animation: %s render pitch -o pitch.gif\n' "$veer"
printf 'For a scene of your own: %s new chase > mine.json\n' "$veer"
