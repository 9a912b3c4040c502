# shellcheck shell=bash disable=SC2154
# Check formatting, clang-tidy, shell scripts, TypeScript, Lua, the layers and the core's portability.
#
# Usage: ./dev lint [FILE_OR_FOLDER...]
# Without arguments the whole tree is checked. Every check runs, even when an earlier one fails.
# clang-tidy skips a file that has passed with the same text, headers, flags and configuration;
# delete ~/.cache/veer to check all again.

need "${lint_packages[@]}"

cpp_files=()
shell_files=()
script_files=()
lua_files=()
while IFS= read -r -d '' file; do
    [[ -f $file ]] || continue
    case $file in
        *.cpp | *.hpp | *.inl | *.c | *.h) cpp_files+=("$file") ;;
        *.ts | *.js | *.mjs) script_files+=("$file") ;;
        *.lua | *.rockspec) lua_files+=("$file") ;;
        *.sh | dev | .ci/run) shell_files+=("$file") ;;
    esac
done < <(git ls-files -z --cached --others --exclude-standard -- "$@")
((${#cpp_files[@]} + ${#script_files[@]} + ${#shell_files[@]} + ${#lua_files[@]} > 0)) ||
    fail "no source files to check in: ${*:-.}"

failed=()
# check NAME COMMAND...
check() {
    say "$1"
    "${@:2}" || failed+=("$1")
}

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
    # A folder of its own, which is never built, has every part switched on.
    configure release -B build/lint -DVEER_BENCH=ON -DVEER_LUA=ON -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
    check clang-tidy python3 -B tools/lint/tidy.py --jobs "$JOBS" --build build/lint "${cpp_files[@]}"
fi
if (($# == 0)); then
    build_target veer
    check "library symbols" python3 -B tools/lint/portability.py build/release/src/libveer.a
    check "the checks themselves" python3 -B tools/lint/self_test.py --quiet
fi

((${#failed[@]} == 0)) || fail "these checks failed: ${failed[*]}"
say "Every check passed"
