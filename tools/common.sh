# shellcheck shell=bash
# What the commands of ./dev share.

JOBS=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

# Debian 12 packages, by what they are for.
# shellcheck disable=SC2034
{
    program_packages=(g++ cmake ninja-build pkg-config libhwy-dev rapidjson-dev libcli11-dev libfmt-dev
        libxxhash-dev libcairo2-dev libgif-dev libpugixml-dev)
    test_packages=("${program_packages[@]}" libgtest-dev libgmock-dev python3-jsonschema librapidcheck-dev
        libenet-dev librecast-dev libbox2d-dev libbullet-dev locales libbulletml-dev rrootage-data noiz2sa-data)
    sanitizer_packages=("${test_packages[@]}" clang-19 libclang-rt-19-dev python3)
    matrix_packages=("${sanitizer_packages[@]}" g++-aarch64-linux-gnu qemu-user g++-mingw-w64-x86-64-posix wine wine64
        clang-tools-19 lld-19 wasi-libc libc++-19-dev-wasm32 libc++abi-19-dev-wasm32 libclang-rt-19-dev-wasm32)
    bench_packages=("${program_packages[@]}" librecast-dev libbulletml-dev rrootage-data noiz2sa-data
        python3-matplotlib time)
    lua_packages=(lua5.4 liblua5.4-dev luajit libluajit-5.1-dev lua-unit lua-dkjson python3)
    love_packages=(luarocks love xvfb xauth libgl1-mesa-dri)
    lint_packages=("${test_packages[@]}" "${lua_packages[@]}" lua-check clang-format-19 clang-tidy-19
        libclang-rt-19-dev shellcheck python3 flake8 mypy git)
}

say() {
    printf '==> %s\n' "$*" >&2
}

fail() {
    printf 'dev: %s\n' "$*" >&2
    exit 1
}

installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

# need PACKAGE...: installs those of the Debian packages that are missing.
need() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        say "Without apt-get nothing is installed for you. If what follows fails, install your system's"
        say "equivalents of these Debian packages: $*"
        return
    fi
    local package missing=()
    for package in "$@"; do
        installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "sudo is missing. As root, run: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    say "Installing ${missing[*]}"
    "${apt[@]}" update >&2 || say "Some package lists could not be updated; trying with the others."
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null ||
        fail "the installation failed. As root, run: apt-get install ${missing[*]}"
}

# need_node_modules: installs the npm workspace's packages, unless those of this lock file are there.
need_node_modules() {
    command -v npm >/dev/null || need npm
    node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
        process.exit(major > 20 || (major === 20 && minor >= 19) ? 0 : 1)' ||
        fail "this needs Node.js 20.19 or later, and $(node --version) is installed."
    cmp -s package-lock.json node_modules/.installed-lock.json && return
    say "Installing the npm packages"
    npm ci --ignore-scripts --no-audit --no-fund >&2
    cp package-lock.json node_modules/.installed-lock.json
}

# in_turn PRESET COMMAND...: commands that run side by side take turns in a preset's folder.
in_turn() {
    mkdir -p build
    if command -v flock >/dev/null; then flock --close "build/$1.lock" "${@:2}"; else "${@:2}"; fi
}

# configure PRESET [CMAKE ARGUMENT...]: prepares the preset's folder under build/.
configure() {
    local preset=$1 launcher
    shift
    launcher=${CMAKE_CXX_COMPILER_LAUNCHER:-$(command -v ccache || true)}
    in_turn "$preset" cmake --preset "$preset" --log-level=WARNING -DCMAKE_CXX_COMPILER_LAUNCHER="$launcher" "$@" \
        >/dev/null
}

# compile PRESET TARGET...
compile() {
    in_turn "$1" cmake --build "build/$1" --parallel "$JOBS" --target "${@:2}" >&2
}

# build_target TARGET [CMAKE ARGUMENT...]: builds one target in build/release. The tests are switched off
# while their packages are missing, so that CMake does not fetch them.
build_target() {
    local target=$1 package tests=ON
    shift
    for package in "${test_packages[@]}"; do
        installed "$package" || tests=OFF
    done
    say "Building $target"
    configure release -DVEER_TESTS="$tests" "$@"
    compile release "$target"
}

# unpack_debian_source PACKAGE FOLDER: the makers' own source of a Debian 12 package. apt's set-up is left alone.
unpack_debian_source() {
    [[ ! -d $2 ]] || return 0
    local scratch=$PWD/build/debian-source mirror
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Codename: bookworm' | sed -n 1p)
    [[ -n $mirror ]] || fail "the source of $1 comes from Debian 12's archive, which apt does not know here."
    rm -rf "$scratch"
    mkdir -p "$scratch"/{lists/partial,parts,files}
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bookworm main" >"$scratch/list"
    local apt=(apt-get -qq -o Dir::Etc::SourceList="$scratch/list" -o Dir::Etc::SourceParts="$scratch/parts"
        -o Dir::State::Lists="$scratch/lists" -o Dir::Cache="$scratch")
    "${apt[@]}" update >&2
    (cd "$scratch" && "${apt[@]}" source --download-only "$1" >&2)
    tar --extract --strip-components 1 --file "$scratch"/*.orig.tar.?z -C "$scratch/files"
    mv "$scratch/files" "$2"
}
