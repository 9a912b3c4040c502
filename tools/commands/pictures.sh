# shellcheck shell=bash disable=SC2154
# Draw the manual's pictures anew from the scenes in docs/pictures.
#
# Usage: ./dev pictures

need "${program_packages[@]}"
build_target veer_program

for scene in docs/pictures/*.json; do
    build/release/bin/veer render "$scene" -o "${scene%.json}.svg" --width 560 --height 300
done
build/release/bin/veer render school --set Fish.scatter.count=500 --seconds 8 --fps 12 --width 520 --trail 0 \
    -o docs/pictures/school.gif
