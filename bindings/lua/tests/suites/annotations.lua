local lu = require("luaunit")
local support = require("support")
local veer = require("veer")

local Test = {}

function Test.testEveryFunctionIsAnnotatedAndNoOther()
    local actual, annotated = {}, {}
    for name, value in pairs(veer) do
        for member in pairs(type(value) == "table" and value or {}) do
            actual[name .. "." .. member] = true
        end
        actual[name] = type(value) == "function" or nil
    end
    for name in pairs(support.annotatedFunctions()) do
        annotated[name:gsub(":", ".")] = true
    end
    lu.assertEquals(annotated, actual)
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
