# shellcheck shell=bash disable=SC2154
# Run the built-in scenes for a million ticks under random commands, and watch for NaNs and growing memory.
#
# Usage: ./dev soak [SCENE...]
# A scene of more than 128 entities runs for proportionally fewer ticks. Without one, 2,000 generated levels are
# played too. "./dev test" makes a short run.

need "${test_packages[@]}"
build_target veer_soak
build/release/bin/veer_soak 1000000 "$@"
if (($# == 0)); then
    build_target orders_tests
    VEER_LEVELS=2000 build/release/bin/orders_tests --gtest_filter='Levels.*'
fi
