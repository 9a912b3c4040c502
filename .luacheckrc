-- What Lua 5.4 and LuaJIT have in common.
std = "min"
max_line_length = 120

files["examples/love"] = { std = "luajit+love" }
files["bindings/lua/tests/love-main.lua"] = { std = "luajit+love" }
-- Its functions have no bodies.
files["bindings/lua/generate/written-out.lua"] = { unused = false, self = false }
