# shellcheck shell=bash
# Finds Godot 4: the one that GODOT names, one on the path, or else Debian's, which is unpacked into build/godot-engine.

godot_root=$PWD/build/godot-engine
godot_libraries=$godot_root/usr/lib/x86_64-linux-gnu

# Debian 12 has only Godot 3, so this takes a later suite's, with its libraries. apt's own set-up is left alone.
unpack_godot() {
    local folder=$1 scratch=$1.download mirror file
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Codename: bookworm' | sed -n 1p)
    [[ -n $mirror && $(uname -m) == x86_64 ]] || fail "Godot 4 is missing. Put it on the path, or set GODOT to it."
    say "Unpacking Godot into $folder (700 MB)"
    rm -rf "$scratch" "$folder"
    mkdir -p "$scratch"/{lists/partial,archives/partial,parts,files}
    touch "$scratch/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$scratch/list"
    cat >"$scratch/apt.conf" <<END
Dir::Etc::SourceList "$scratch/list";
Dir::Etc::SourceParts "$scratch/parts";
Dir::State::Lists "$scratch/lists";
Dir::State::status "$scratch/status";
Dir::Cache "$scratch";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
END
    apt-get -qq -c "$scratch/apt.conf" update >&2
    apt-get -qq -c "$scratch/apt.conf" install --yes --no-install-recommends --download-only godot \
        godot-template-release >&2
    for file in "$scratch"/archives/*.deb; do
        dpkg-deb --extract "$file" "$scratch/files"
    done
    mv "$scratch/files" "$folder"
    rm -rf "$scratch"
}

# need_godot: sets `godot` to the command that starts it, and `godot_is_unpacked`.
# shellcheck disable=SC2034
need_godot() {
    local candidate
    godot_is_unpacked=false
    for candidate in ${GODOT:+"$GODOT"} godot4 godot; do
        if [[ $("$candidate" --headless --version 2>/dev/null) =~ ^4\.([5-9]|[1-9][0-9]) ]]; then
            godot=("$candidate")
            return
        fi
        [[ -z ${GODOT:-} ]] || fail "GODOT is \"$GODOT\", which does not run as Godot 4.5 or a later 4."
    done
    [[ -d $godot_root ]] || unpack_godot "$godot_root"
    godot_is_unpacked=true
    godot=("$godot_libraries/ld-linux-x86-64.so.2" --library-path "$godot_libraries:$godot_libraries/pulseaudio"
        "$godot_root/usr/bin/godot")
}
