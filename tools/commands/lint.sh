# shellcheck shell=bash disable=SC2154
# Check formatting, clang-tidy, shell scripts, TypeScript, Lua, Python, the workflows, the layers and portability.
#
# Usage: ./dev lint [FILE_OR_FOLDER...]
# Without arguments the whole tree is checked. Every check runs, even when an earlier one fails.
# With arguments, clang-tidy sees a header only if one of the named sources includes it.

need "${lint_packages[@]}"

cpp_files=()
shell_files=()
script_files=()
lua_files=()
python_files=()
workflow_files=()
while IFS= read -r -d '' file; do
    [[ -f $file ]] || continue
    case $file in
        *.cpp | *.hpp | *.inl | *.c | *.h) cpp_files+=("$file") ;;
        *.ts | *.js | *.mjs) script_files+=("$file") ;;
        *.lua | *.rockspec) lua_files+=("$file") ;;
        *.py) python_files+=("$file") ;;
        .github/workflows/*.yml) workflow_files+=("$file") ;;
        *.sh | dev | .ci/run) shell_files+=("$file") ;;
    esac
done < <(git ls-files -z --cached --others --exclude-standard -- "$@")
((${#cpp_files[@]} + ${#script_files[@]} + ${#shell_files[@]} + ${#lua_files[@]} + ${#python_files[@]} +
    ${#workflow_files[@]} > 0)) || fail "no source files to check in: ${*:-.}"

failed=()
# check NAME COMMAND...
check() {
    say "$1"
    "${@:2}" || failed+=("$1")
}

# tidy UNITY PATTERN...: a folder of its own, which is never built, has every part switched on. Most of
# clang-tidy's time goes into the system headers, which a unity build reads once for many sources.
tidy() {
    configure release -B build/lint -DVEER_BENCH=ON -DVEER_LUA=ON -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON \
        -DCMAKE_UNITY_BUILD="$1" -DVEER_UNITY_BY_LAYER=ON || return
    run-clang-tidy-19 -quiet -j "$JOBS" -p build/lint -extra-arg=-w "${@:2}" >build/lint/tidy.log 2>&1 && return
    grep -vE '^(\[ *[0-9]+/[0-9]+\]|[0-9]+ warnings? generated|$)' build/lint/tidy.log
    return 1
}

# clang-tidy's own check of this passes over the sources of a unity build.
no_unused_using() {
    local file line name status=0
    while IFS=: read -r file line name; do
        (($(grep -cw "$name" "$file") > 1)) && continue
        echo "$file:$line: $name is not used"
        status=1
    done < <(grep -HnoP '^\s*using [\w:]+::\K\w+(?=;)' "$@")
    return $status
}

# A folder at a time, since each is a program of its own and their modules share names. Tests are left out.
check_python_types() {
    local folder status=0
    while IFS= read -r folder; do
        mypy --no-error-summary "$folder"/*.py || status=1
    done < <(dirname "$@" | sort -u | grep -vE '(^|/)tests?(/|$)')
    return $status
}

# Debian 12 has no actionlint, so it comes from conda-forge unless it is installed.
check_workflows() {
    local PATH=$PATH:$PWD/build/actionlint/bin
    if ! command -v actionlint >/dev/null; then
        command -v micromamba >/dev/null || { say "Install actionlint, or micromamba, which would fetch it." && return 1; }
        micromamba create --yes --quiet --prefix "$PWD/build/actionlint" --override-channels --channel conda-forge \
            --no-deps actionlint >&2 || return
    fi
    actionlint "$@"
}

if ((${#python_files[@]} > 0)); then
    check flake8 flake8 "${python_files[@]}"
    check mypy check_python_types "${python_files[@]}"
fi
if ((${#workflow_files[@]} > 0)); then
    check actionlint check_workflows "${workflow_files[@]}"
fi
if ((${#shell_files[@]} > 0)); then
    check shellcheck shellcheck --external-sources "${shell_files[@]}"
fi
if ((${#lua_files[@]} > 0)); then
    check luacheck luacheck --quiet --no-color "${lua_files[@]}"
fi
if ((${#script_files[@]} > 0)); then
    need_node_modules
    # First, since ESLint and the playground read the package's declarations.
    check tsc npm run --silent --workspaces --if-present types
    check eslint npx eslint --max-warnings 0 --no-warn-ignored "${script_files[@]}"
fi
if ((${#cpp_files[@]} > 0)); then
    check clang-format clang-format-19 --dry-run --Werror "${cpp_files[@]}"
    check layers python3 -B tools/lint/layers.py "${cpp_files[@]}"
    check portability python3 -B tools/lint/portability.py "${cpp_files[@]}"
    check "using-declarations" no_unused_using "${cpp_files[@]}"
    if (($# == 0)); then
        # All but the generated C and the peers of the benchmarks.
        check clang-tidy tidy ON "^(?!.*/build/(lint|peers)/)" '/Unity/' '/kernels/'
    else
        # A kernel is compiled through a file for each instruction set.
        mapfile -t patterns < <(printf '%s\n' "${cpp_files[@]}" | sed -E 's|.*(/\w+_kernel)\.cpp$|/kernels\1_|')
        check clang-tidy tidy OFF "${patterns[@]}"
    fi
fi
if (($# == 0)); then
    build_target veer
    check "library symbols" python3 -B tools/lint/portability.py build/release/src/libveer.a
    check "the checks themselves" python3 -B tools/lint/self_test.py --quiet
fi

((${#failed[@]} == 0)) || fail "these checks failed: ${failed[*]}"
say "Every check passed"
