# shellcheck shell=bash disable=SC2154
# Build the manual, the reference and the playground into one static site, build/site.
#
# Usage: ./dev docs [--pages] [--check]
#        ./dev docs --fields
#   --pages   compiles nothing: it takes docs/components.md and build/playground as they are.
#   --check   then tests the site in headless Chromium.
#   --fields  only writes docs/components.md anew from the field tables.
# The site works from any path, also without a server. mkdocs.yml has the order of its pages. A broken link is an error.

write_fields() {
    need "${test_packages[@]}"
    build_target field_reference
    build/release/bin/field_reference write docs/components.md
    say "Wrote docs/components.md"
}

if [[ $* == --fields ]]; then
    write_fields
    exit
fi

compiling=true
checking=false
for argument in "$@"; do
    case $argument in
        --pages) compiling=false ;;
        --check) checking=true ;;
        *) fail "docs takes --pages and --check, or --fields alone, not: $*" ;;
    esac
done

need doxygen doxygen-awesome-css mkdocs mkdocs-material git
if $compiling; then
    write_fields
    ./dev play --build
fi
[[ -f build/playground/index.html ]] || fail "there is no build/playground yet. Run: ./dev play --build"

export PYTHONDONTWRITEBYTECODE=1
say "Building the reference"
rm -rf build/reference
VEER_VERSION=$(sed -n 's/.* version = "\(.*\)";/\1/p' include/veer/version.hpp) doxygen tools/site/Doxyfile
python3 tools/site/reference.py >build/reference/undescribed.txt
if [[ -s build/reference/undescribed.txt ]]; then
    say "$(wc -l <build/reference/undescribed.txt) functions have no description: see build/reference/undescribed.txt"
fi

say "Building the site"
mkdocs build
python3 tools/site/links.py build/site

if $checking; then
    need_node_modules
    [[ -n ${CHROMIUM:-} ]] || command -v chromium >/dev/null || need chromium
    python3 tests/site/links_test.py --quiet
    node --test --test-reporter=spec tests/site/site.test.js
fi
say "The site is in build/site: open build/site/index.html"
