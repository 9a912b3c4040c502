# shellcheck shell=bash disable=SC2154
# Draw the manual's pictures anew from the scenes in docs/pictures.
#
# Usage: ./dev pictures

need "${program_packages[@]}"
build_target veer_program

for scene in docs/pictures/*.json; do
    build/release/bin/veer render "$scene" -o "${scene%.json}.svg" --width 560 --height 300
done

build/release/bin/veer render squad --seconds 17 --trail 17 --width 800 -o docs/pictures/squad.svg
build/release/bin/veer render match --seconds 12 --trail 12 --width 800 -o docs/pictures/match.svg

# The README's animation, and the tutorials' stills.
build/release/bin/veer render siege --skip 2 --seconds 26 --fps 8 --width 600 --trail 0 -o docs/pictures/siege.gif
build/release/bin/veer render horde --seconds 9 --width 720 --height 480 --trail 0 -o docs/pictures/horde.png
build/release/bin/veer render barrage --seconds 6 --width 640 --height 560 -o docs/pictures/barrage.png
