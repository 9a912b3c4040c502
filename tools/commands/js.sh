# shellcheck shell=bash
# Build the npm package in bindings/js, and run its tests.
#
# Usage: ./dev js [build | test | bench [--agents N] [--repeats N] [--json]]
#   build  only builds.
#   test   builds, and runs the tests. This is the default.
#   bench  builds, and times a flock beside Yuka's.

source bindings/js/build.sh

case ${1:-test} in
    build) build_js ;;
    test)
        build_js
        # The tests compare with their hashes.
        build_target veer_program
        build_target rollback_example
        node --test --test-reporter=spec --test-concurrency="$JOBS" bindings/js/test/*.test.js
        ;;
    bench)
        build_js
        node bindings/js/bench/main.js "${@:2}"
        ;;
    *) fail "\"$1\" is none of: build, test, bench" ;;
esac
