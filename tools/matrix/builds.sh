# shellcheck shell=bash disable=SC2154
# What ./dev matrix and ./dev sanitize share: library builds beside build/release, and running them side by side.

# Plans from build/release's list of sources. That takes a while, so it is done again only after a change.
plan_unity() {
    local stamp
    stamp=$(find include src tests/matrix tools/matrix -type f -print0 | sort -z | xargs -0 sha256sum)
    [[ -f build/unity.cmake && $stamp == "$(cat build/unity.stamp 2>/dev/null)" ]] && return
    if [[ -d build/release ]]; then configure release; else configure release -DVEER_TESTS=OFF; fi
    say "$(JOBS=$JOBS python3 -B tools/matrix/unity.py build/release build/unity.cmake)"
    printf '%s\n' "$stamp" >build/unity.stamp
}

# build_preset PRESET TARGET...: with few compilers, as several presets are built at once.
build_preset() {
    configure "$1" -DVEER_UNITY_PLAN="$PWD/build/unity.cmake"
    cmake --build "build/$1" --parallel "$((JOBS > 1 ? 2 : 1))" --target "${@:2}"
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
