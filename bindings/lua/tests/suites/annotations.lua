local lu = require("luaunit")
local support = require("support")
local veer = require("veer")

local Test = {}

--- The set of the module's functions, by names such as "seek" and "World.step".
local function exportedFunctions()
    local actual = {}
    for name, value in pairs(veer) do
        for member in pairs(type(value) == "table" and value or {}) do
            actual[name .. "." .. member] = true
        end
        actual[name] = type(value) == "function" or nil
    end
    return actual
end

-- A name that has been released stays for good, so each new one is added to the list on purpose.
function Test.testTheExportedNamesAreThoseOfTheList()
    local listed = {}
    for name in support.read(support.root .. "/bindings/lua/tests/exports.txt"):gmatch("%S+") do
        listed[name] = true
    end
    lu.assertEquals(exportedFunctions(), listed)
end

function Test.testEveryFunctionIsAnnotatedAndNoOther()
    local annotated = {}
    for name in pairs(support.annotatedFunctions()) do
        annotated[name:gsub(":", ".")] = true
    end
    lu.assertEquals(annotated, exportedFunctions())
end

function Test.testEveryTypeThatIsUsedIsDeclared()
    local text = support.read(support.types .. "/veer.lua") .. support.read(support.types .. "/veer-scene.lua")
    local declared = {}
    for kind, name in text:gmatch("%-%-%-@(%a+) (veer%.[%w.]+)") do
        declared[name] = declared[name] or kind == "class" or kind == "alias"
    end
    for line in text:gmatch("%-%-%-@[^\n]*") do
        for name in line:gmatch("veer%.[%w.]*%w") do
            lu.assertTrue(declared[name], name .. " is not declared")
        end
    end
end

function Test.testEveryParameterHasAType()
    local text = support.read(support.types .. "/veer.lua")
    for block in text:gmatch("(.-)\n\n") do
        local name, list = block:match("function (veer[%w.:]+)%((.-)%)")
        local typed = {}
        for parameter in block:gmatch("@param (%w+)") do
            typed[#typed + 1] = parameter
        end
        lu.assertEquals(table.concat(typed, ", "), list or "", name)
    end
end

return Test
