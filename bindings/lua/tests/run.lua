-- Runs the tests. Usage: lua run.lua FOLDER_OF_THE_MODULE [LUAUNIT ARGUMENT...]

local here = arg[0]:match("^(.*)/") or "."
local folder = assert(table.remove(arg, 1), "name the folder that holds the module")
package.path = here .. "/?.lua;" .. package.path
package.cpath = folder .. (package.config:sub(1, 1) == "/" and "/?.so" or "/?.dll")

local lu = require("luaunit")
local support = require("support")
support.root = here .. "/../../.."
-- A module that is built alone has its annotations inside its folder, and the others beside it.
support.types = folder .. (io.open(folder .. "/types/veer.lua") and "/types" or "/../types")

local names = {
    "annotations", "batch", "boids", "bullets", "combat", "corpus", "functions", "game", "memory", "misuse", "network",
    "routes", "shortcuts", "world",
}
local suites = {}
for _, name in ipairs(names) do
    suites[#suites + 1] = { name, require("suites." .. name) }
end
local runner = lu.LuaUnit.new()
os.exit(runner:runSuiteByInstances(suites) == 0 and 0 or 1, true)
