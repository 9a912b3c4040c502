# shellcheck shell=bash disable=SC2154
# Write the packages to dist/: those for C and C++, JavaScript, Lua, Godot, C# and Unity.
#
# Usage: ./dev package [--check] [cpp|js|lua|godot|dotnet|unity]...
# Without a name all are written, or with --check the first three. With --check each is then installed outside the
# checkout and given a job, and the manual's JavaScript and Lua examples are run against it.

# A folder has package.sh, which writes to $dist, and check-package.sh, which installs into the empty folder
# $outside. Each is sourced in a subshell, from the repository's root, and may read $version.
declare -A folders=([cpp]=tools/package [js]=bindings/js [lua]=bindings/lua [godot]=bindings/godot
    [dotnet]=bindings/dotnet [unity]=bindings/unity)

checking=false
names=()
for argument in "$@"; do
    case $argument in
        --check) checking=true ;;
        cpp | js | lua | godot | dotnet | unity) names+=("$argument") ;;
        *) fail "\"$argument\" is none of: --check cpp js lua godot dotnet unity" ;;
    esac
done
if ((${#names[@]} == 0)); then
    names=(cpp js lua)
    $checking || names+=(godot dotnet unity)
fi

# shellcheck disable=SC2034
version=$(sed -n 's/.* version = "\(.*\)";/\1/p' include/veer/version.hpp)
dist=$PWD/dist
mkdir -p "$dist"

for name in "${names[@]}"; do
    say "Packaging $name"
    # shellcheck source=/dev/null
    (source "${folders[$name]}/package.sh")
done

if $checking; then
    need python3
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    for name in "${names[@]}"; do
        say "Checking the $name package"
        outside=$scratch/$name
        mkdir "$outside"
        # shellcheck source=/dev/null
        (source "${folders[$name]}/check-package.sh")
        case $name in
            js) python3 tests/docs/run_examples.py --only js ts ;;
            lua) python3 tests/docs/run_examples.py --only lua ;;
        esac
    done
    say "Every package did its job"
fi
say "The packages are in $dist"
