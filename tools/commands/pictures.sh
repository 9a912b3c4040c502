# shellcheck shell=bash disable=SC2154
# Draw the manual's pictures anew from the scenes in docs/pictures.
#
# Usage: ./dev pictures

need "${program_packages[@]}"
build_target veer_program

for scene in docs/pictures/*.json; do
    build/release/bin/veer render "$scene" -o "${scene%.json}.svg" --width 560 --height 300
done

# The animation is kept small by starting just before the sharks reach the fish.
build/release/bin/veer render school --skip 8.5 --seconds 13.5 --fps 12 --width 500 --trail 0 -o docs/pictures/school.gif
