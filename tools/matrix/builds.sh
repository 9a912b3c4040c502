# shellcheck shell=bash disable=SC2154
# What ./dev matrix and ./dev sanitize share: library builds beside build/release, and running them side by side.

# build_preset PRESET TARGET...: with few compilers, as several presets are built at once.
build_preset() {
    configure "$1"
    JOBS=$((JOBS > 1 ? 2 : 1)) compile "$@"
}

use_wine() {
    export WINEPREFIX=$PWD/build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
}

# run_one FOLDER NAME: runs check_NAME, and shows its output only if it fails.
run_one() {
    local log=$1/$2.log status TIMEFORMAT='%0U + %0S s of CPU'
    rm -f "$1/$2.passed"
    # A subshell in a condition would ignore set -e.
    set +e
    { time (set -e && "check_${2//-/_}" >"$log" 2>&1); } 2>"$1/$2.time"
    status=$?
    set -e
    if ((status == 0)); then
        touch "$1/$2.passed"
        say "$2: passed ($(<"$1/$2.time"))"
    else
        say "$2: FAILED; $log ends:"
        tail -n 40 "$log" >&2
    fi
}

# run_checks FOLDER NAME...: JOBS at a time. All are run, even when one fails.
run_checks() {
    local folder=$1 name running=0 failed=()
    shift
    mkdir -p "$folder"
    for name in "$@"; do
        if ((running++ >= JOBS)); then wait -n; fi
        run_one "$folder" "$name" &
    done
    wait
    for name in "$@"; do
        [[ -f $folder/$name.passed ]] || failed+=("$name")
    done
    ((${#failed[@]} == 0)) || fail "these failed: ${failed[*]}"
}

# known_checks NAME...: fails unless each is in $all_checks.
known_checks() {
    local name
    for name in "$@"; do
        [[ " ${all_checks[*]} " == *" $name "* ]] || fail "\"$name\" is none of: ${all_checks[*]}"
    done
}
