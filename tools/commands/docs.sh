# shellcheck shell=bash disable=SC2154
# Write docs/components.md anew from the field tables.
#
# Usage: ./dev docs

need "${test_packages[@]}"
build_target field_reference
build/release/bin/field_reference write docs/components.md
say "Wrote docs/components.md"
