# shellcheck shell=bash disable=SC2154
# Takes the C and C++ library into a game by every route, and runs one job. Sourced by ./dev package --check.

source tools/package/archive.sh

need "${program_packages[@]}" git python3 clang-19

prefix=$outside/$archive_name

# host NAME MAIN [CMAKE ARGUMENT...]: configures a copy of tests/package/NAME, with that main file.
host() {
    cp -r "tests/package/$1" "$outside"
    cp "tests/package/$2" "$outside/$1"
    cmake -S "$outside/$1" -B "$outside/$1/build" -G Ninja --log-level=WARNING "${@:3}" \
        -DCMAKE_PROJECT_game_INCLUDE="$PWD/tests/package/no_leaks.cmake" >/dev/null
}

build_host() {
    ninja -C "$outside/$1/build" -j "$JOBS" --quiet "${@:2}" >&2
}

# job ROUTE COMMAND...: all must print what the first has.
job() {
    local hash
    hash=$("${@:2}") || fail "the job failed by $1."
    first_hash=${first_hash:-$hash}
    [[ $hash =~ ^[0-9a-f]{16}$ && $hash == "$first_hash" ]] || fail "the job gave \"$hash\" by $1, not $first_hash."
    say "$hash by $1"
}

# links_to PROGRAM static|shared
links_to() {
    local kind=static
    if [[ $(readelf --dynamic "$1") == *libveer.so* ]]; then kind=shared; fi
    [[ $kind == "$2" ]] || fail "$1 has linked the $kind library."
}

# no_flags_leak NAME: the game's own source gets Veer's headers, macros and standard, and nothing else.
no_flags_leak() {
    local command leaked
    command=$(ninja -C "$outside/$1/build" -t commands game | grep -E ' -o CMakeFiles/game\.dir/main')
    leaked=$(grep -oP '\s\K-\S+' <<<"$command" |
        grep -vxE -e '-(MD|MT|MF|o|c|isystem|std=gnu\+\+20|DVEER_SHARED|DVEER_NO_SCENE|I.*/include)' || true)
    [[ -z $leaked ]] || fail "these flags have reached the host's source: $leaked"
}

nothing_is_installed() {
    cmake --install "$outside/$1/build" --prefix "$outside/$1/installed" >/dev/null
    [[ ! -e $outside/$1/installed ]] || fail "installing the host has installed Veer's files."
}

check_archive() {
    tar --extract --file "$archive" -C "$outside"
    ! grep -rlI "$PWD" "$prefix" || fail "these files of the archive name the checkout."
    python3 -B tools/package/exports.py "$prefix/include" "$prefix"/lib*/libveer.so "$prefix"/lib*/libveer.a >&2
    "$prefix/bin/veer" render chase -o "$outside/chase.png" >/dev/null
    [[ $(head -c 4 "$outside/chase.png") == *PNG ]] || fail "the archive's program has drawn no picture."
}

check_find_package() {
    host cpp cpp/main.cpp -DCMAKE_PREFIX_PATH="$prefix"
    no_flags_leak cpp
    build_host cpp
    links_to "$outside/cpp/build/game" static
    job "find_package, C++" "$outside/cpp/build/game"
    ! nm --dynamic --defined-only --demangle "$outside/cpp/build/libplugin.so" | grep -F 'veer::World::step' ||
        fail "a plug-in exports the static library's functions."

    host c c/main.c -DCMAKE_PREFIX_PATH="$prefix"
    build_host c
    links_to "$outside/c/build/shared_game" shared
    job "find_package, C" "$outside/c/build/game"
    job "find_package, C, shared" "$outside/c/build/shared_game"
}

# check_pkg_config MODULE static|shared
check_pkg_config() {
    local flags libraries program=$outside/$1-game
    libraries=$(dirname "$prefix"/lib*/libveer.a)
    read -r -a flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs "$1 = $version")
    c++ -std=c++20 "$outside/cpp/main.cpp" "${flags[@]}" -o "$program"
    links_to "$program" "$2"
    job "pkg-config $1, C++" env LD_LIBRARY_PATH="$libraries" "$program"
    cc -std=c99 -pedantic -Wall -Werror "$outside/c/main.c" "${flags[@]}" -o "$program"
    job "pkg-config $1, C" env LD_LIBRARY_PATH="$libraries" "$program"
}

# The files of the working tree as a repository of their own, so that uncommitted changes are checked too.
make_repository() {
    local git=(git --git-dir "$outside/veer.git" -c user.name=check -c user.email=check@localhost)
    git init --quiet --bare --initial-branch main "$outside/veer.git"
    "${git[@]}" --work-tree . add --all
    "${git[@]}" --work-tree . commit --quiet --no-verify --no-gpg-sign --message "The working tree"
}

# The one route that compiles the library again: shared, unoptimised, in groups and without scenes.
check_fetch_content() {
    local build=$outside/fetched/build
    printf 'set(%s ON)\n' CMAKE_UNITY_BUILD VEER_UNITY_BY_LAYER >"$outside/unity.cmake"
    host fetched cpp/main.cpp -DVEER_URL="file://$outside/veer.git" -DBUILD_SHARED_LIBS=ON \
        -DCMAKE_PROJECT_veer_INCLUDE="$outside/unity.cmake"
    no_flags_leak fetched
    build_host fetched
    links_to "$build/game" shared
    job "FetchContent, C++, shared" "$build/game"
    nothing_is_installed fetched

    # The job needs only flocks. A shared library that still named another feature would not link with it.
    cmake "$build" --log-level=WARNING -DVEER_C=OFF -DVEER_WITHOUT='ball;crowd;formation;routes;shooter;tactics' >/dev/null
    build_host fetched
    job "FetchContent, with features left out" "$build/game"
}

# check_add_subdirectory NAME MAIN: the host's own commands compile and link the game, but the archive's
# library stands in for one more build.
check_add_subdirectory() {
    local build=$outside/$1/build
    git clone --quiet "$outside/veer.git" "$outside/$1/veer"
    host "$1" "$2"
    no_flags_leak "$1"
    cp "$prefix"/lib*/libveer.a "$build/veer/src"
    mkdir -p "$build/CMakeFiles/game.dir"
    ninja -C "$build" -t commands -s "CMakeFiles/game.dir/${2##*/}.o" game | (cd "$build" && sh -e)
    job "add_subdirectory, ${2##*/}" "$build/game"
    nothing_is_installed "$1"
}

check_archive
check_find_package
check_pkg_config veer static
check_pkg_config veer-shared shared
make_repository
check_add_subdirectory subdirectory cpp/main.cpp
check_add_subdirectory c_subdirectory c/main.c
check_fetch_content
