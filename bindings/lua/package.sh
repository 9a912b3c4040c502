# shellcheck shell=bash disable=SC2154
# Writes dist/lua: a module for Lua 5.4, one for LuaJIT, and their annotations.

need "${program_packages[@]}" "${lua_packages[@]}"
build_target veer_lua -DVEER_LUA=ON

rm -rf "$dist/lua"
for interpreter in 5.4 jit; do
    install -D --strip "build/release/lua/$interpreter/veer.so" "$dist/lua/$interpreter/veer.so"
done
cp -R build/release/lua/types LICENSE "$dist/lua"
