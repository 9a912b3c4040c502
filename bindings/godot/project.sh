# shellcheck shell=bash disable=SC2154
# A Godot project of the tests and the unpacked zip.

# shellcheck source=bindings/godot/engine.sh
source bindings/godot/engine.sh

in_project() {
    "${godot[@]}" --headless --path "$project" "$@"
}

# quietly COMMAND...: fails, and shows the output, if the command fails or Godot prints an error or a warning.
quietly() {
    local output
    output=$("$@" 2>&1) && ! grep -qE 'ERROR|WARNING' <<<"$output" && return
    printf '%s\n' "$output" >&2
    fail "Godot complained in: $*"
}

# make_project FOLDER: sets `project`. Godot keeps its own settings in that folder too.
make_project() {
    need unzip
    need_godot
    project=$1/project
    export XDG_CONFIG_HOME=$1/home
    if $godot_is_unpacked; then export XDG_DATA_HOME=$1/home; fi
    mkdir -p "$project/.godot" "$1/home"
    cp -R bindings/godot/tests/. bindings/godot/bench "$project"
    unzip -q "$dist/veer-godot-$version.zip" -d "$project"
    # Godot 4.5 and 4.6 crash at the end of a headless import in which they first meet any extension.
    echo res://addons/veer/veer.gdextension >"$project/.godot/extension_list.cfg"
    quietly in_project --import
}
