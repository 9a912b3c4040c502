# shellcheck shell=bash disable=SC2154
# Build the browser playground and serve it on this machine.
#
# Usage: ./dev play [--port N]   Serve it at http://127.0.0.1:4173, or the next free port.
#        ./dev play --build      Leave a static site in build/playground. It works from any path.
#        ./dev play --check      Build it and test it in headless Chromium.
# The tests use the chromium on the PATH, or the program that CHROMIUM names. FIREFOX names a Firefox to
# use instead, which needs a display.

case "$#:${1:-}" in
    0: | 1:--build | 1:--check) ;;
    2:--port)
        if [[ ! $2 =~ ^[1-9][0-9]{0,4}$ ]] || (($2 > 65535)); then
            fail "--port takes a number from 1 to 65535, not \"$2\"."
        fi
        ;;
    *) fail "play takes --build, --check or --port N, not: $*" ;;
esac

source bindings/js/build.sh
build_js
say "Building the playground"
npx vite build playground --logLevel warn
# Vite lists the npm packages' licenses. These are of the code inside the WebAssembly module.
wasm_notice >build/playground/NOTICE

case "${1:-}" in
    --build) say "The site is in build/playground" ;;
    --check)
        need "${program_packages[@]}"
        [[ -n ${CHROMIUM:-}${FIREFOX:-} ]] || command -v chromium >/dev/null || need chromium
        build_target veer_program
        node --test --test-concurrency=1 --test-reporter=spec playground/tests/*.test.js
        ;;
    *) exec npx vite preview playground ${2:+--port "$2" --strictPort} ;;
esac
