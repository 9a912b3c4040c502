# shellcheck shell=bash disable=SC2154
# Gives each Lua module a job outside the checkout, builds the rock, and plays the LÖVE example.

need "${love_packages[@]}"
build_target veer_program
root=$PWD
expected=$(build/release/bin/veer run pitch --ticks 1200 --json | sed 's/.*"hash":"\([0-9a-f]*\)".*/\1/')

# run_job INTERPRETER MODULE_FOLDER
run_job() {
    local exports hash
    exports=$(nm -D --defined-only --just-symbols "$2/veer.so")
    [[ $exports == luaopen_veer ]] || fail "$2/veer.so exports: $exports"
    if readelf -d "$2/veer.so" | grep NEEDED | grep -Ev '\[(ld-linux.*|lib(c|m|gcc_s))\.so'; then
        fail "$2/veer.so needs the libraries above"
    fi
    hash=$(cd "$outside" && LUA_CPATH="$2/?.so" "$1" - <"$root/bindings/lua/tests/job.lua")
    [[ $hash == "$expected" ]] || fail "$1 gave the hash $hash, and the program $expected"
}

cp -R "$dist/lua" "$outside/modules"
run_job lua5.4 "$outside/modules/5.4"
run_job luajit "$outside/modules/jit"

say "Building the rock"
VEER_LIBRARY=$root/build/release/src/libveer.a JOBS=$JOBS \
    luarocks --lua-version 5.4 --tree "$outside/rocks" make "bindings/lua/veer-$version-1.rockspec" >"$outside/rock.log" 2>&1 ||
    fail "luarocks failed: $(cat "$outside/rock.log")"
run_job lua5.4 "$outside/rocks/lib/lua/5.4"
test -s "$(luarocks --lua-version 5.4 --tree "$outside/rocks" show --rock-dir veer)/types/veer-scene.lua"

say "Playing the LÖVE example; its pictures go to build/love"
cp -R examples/love "$outside/shoal"
mv "$outside/shoal/main.lua" "$outside/shoal/example.lua"
cp bindings/lua/tests/love-main.lua "$outside/shoal/main.lua"
cp "$dist/lua/jit/veer.so" "$outside/shoal"
mkdir -p build/love
cd "$outside" || exit
XDG_DATA_HOME=$outside timeout 120 xvfb-run --auto-servernum love shoal "$root/build/love"
