# shellcheck shell=bash disable=SC2154
# Build the library and the program, build/release/bin/veer.
#
# Usage: ./dev build [CMAKE ARGUMENT...]

need "${program_packages[@]}"
build_target veer_program "$@"
say "The program is build/release/bin/veer"
