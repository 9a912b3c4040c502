-- Runs the tests. Usage: lua run.lua FOLDER_OF_VEER_SO [LUAUNIT ARGUMENT...]

local here = arg[0]:match("^(.*)/") or "."
local folder = assert(table.remove(arg, 1), "name the folder that holds veer.so")
package.path = here .. "/?.lua;" .. package.path
package.cpath = folder .. "/?.so"

local lu = require("luaunit")
local support = require("support")
support.root = here .. "/../../.."
support.types = folder .. "/../types"

local suites = {}
for _, name in ipairs({ "annotations", "batch", "boids", "corpus", "functions", "misuse", "network", "world" }) do
    suites[#suites + 1] = { name, require("suites." .. name) }
end
local runner = lu.LuaUnit.new()
os.exit(runner:runSuiteByInstances(suites) == 0, true)
