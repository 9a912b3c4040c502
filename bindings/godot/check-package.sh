# shellcheck shell=bash disable=SC2154
# Unpacks the zip into a project in $outside, and runs the tests there: in Godot itself, and in an exported release.

# shellcheck source=bindings/godot/project.sh
source bindings/godot/project.sh
make_project "$outside"
build_target veer_program

export VEER_CORPUS=$PWD/tests/bindings/corpus.json VEER_RECORDINGS=$outside/recordings
mkdir "$VEER_RECORDINGS"
for scene in scenes/*.json; do
    scene=$(basename "$scene" .json)
    build/release/bin/veer run "$scene" --ticks 90 --record "$VEER_RECORDINGS/$scene" >/dev/null
done

say "Compiling every script, with warnings as errors"
in_project --no-header --script strict.gd >"$outside/strict.cfg"
mv "$outside/strict.cfg" "$project/override.cfg"
quietly in_project --script compile.gd
echo 'var untyped = 1' >"$project/addons/veer/untyped.gd"
! in_project --script compile.gd &>/dev/null || fail "Godot let an untyped variable pass."
rm "$project/addons/veer/untyped.gd"

# run_tests COMMAND...: the tests expect errors, so those are shown only after a failure.
run_tests() {
    "$@" --headless --no-header --fixed-fps 60 2>"$outside/errors.log" && ! grep -i leaked "$outside/errors.log" && return
    tail -n 20 "$outside/errors.log" >&2
    fail "the tests failed in Godot."
}
say "Running the tests in Godot $("${godot[@]}" --headless --version)"
run_tests "${godot[@]}" --path "$project"

say "Running them in an exported release"
template=${GODOT_TEMPLATE:-}
if $godot_is_unpacked; then template=$godot_root/usr/bin/godot-template-release; fi
sed -i "s|TEMPLATE|$template|" "$project/export_presets.cfg"
game=("$outside/game/game.x86_64")
mkdir "$outside/game"
quietly in_project --export-release Linux "${game[0]}"
if $godot_is_unpacked; then
    # A game finds its files beside the running program, which here is the loader.
    mv "${game[0]}" "$outside/game/program"
    cp "${godot[0]}" "${game[0]}"
    game+=("${godot[@]:1:2}" "$outside/game/program")
fi
run_tests "${game[@]}"

say "Running the demos as a project of their own"
demos=$outside/demos
unzip -q "$dist/veer-godot-$version.zip" -d "$demos"
cp "$demos/addons/veer/demo/project.godot.example" "$demos/project.godot"
install -D -t "$demos/.godot" "$project/.godot/extension_list.cfg"
quietly "${godot[@]}" --headless --path "$demos" --import
quietly "${godot[@]}" --headless --path "$demos" --quit-after 30

say "Checking the Windows library"
x86_64-w64-mingw32-objdump -p "$project/addons/veer/bin/veer_godot.dll" >"$outside/dll.txt"
grep -q '\] veer_godot_init$' "$outside/dll.txt" || fail "the Windows library lacks its entry point."
! grep 'DLL Name' "$outside/dll.txt" | grep -viE 'kernel32|msvcrt' || fail "it needs more than Windows has."
