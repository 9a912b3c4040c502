-- What the tests share. run.lua adds `root`, the repository's folder, and `types`, that of the annotations.
local lu = require("luaunit")

local support = {}

support.unpack = rawget(table, "unpack") or rawget(_G, "unpack")

--- Asserts that `action(...)` raises an error that contains `text`.
function support.fails(text, action, ...)
    local ok, message = pcall(action, ...)
    lu.assertFalse(ok, "expected an error that says: " .. text)
    lu.assertStrContains(tostring(message), text)
end

--- Asserts that two lists of numbers, or two vectors, agree to within `margin`.
function support.near(actual, expected, margin)
    lu.assertAlmostEquals(actual, expected, margin or 1e-9)
end

function support.read(path)
    local file = assert(io.open(path, "rb"))
    local text = file:read("*a")
    file:close()
    return text
end

--- The names of each annotated function's parameters, by names such as "seek" and "World:step".
function support.annotatedFunctions()
    local functions = {}
    for name, list in support.read(support.types .. "/veer.lua"):gmatch("\nfunction veer%.([%w.:]+)%((.-)%)") do
        functions[name] = {}
        for parameter in list:gmatch("%w+") do
            table.insert(functions[name], parameter)
        end
    end
    return functions
end

--- The function whose body is `text`, with `environment` as its globals.
function support.compile(text, environment)
    local setfenv = rawget(_G, "setfenv")
    if setfenv then
        return setfenv(assert(rawget(_G, "loadstring")(text)), environment or _G)
    end
    return assert(load(text, "script", "t", environment or _G))
end

--- As coroutine.wrap, which in Lua 5.1 takes no C function.
function support.inCoroutine(action)
    return coroutine.wrap(function(...)
        return action(...)
    end)
end

--- An object that calls `action` when it is collected.
function support.finalizer(action)
    local newproxy = rawget(_G, "newproxy")
    if not newproxy then
        return setmetatable({}, { __gc = action })
    end
    local proxy = newproxy(true)
    getmetatable(proxy).__gc = action
    return proxy
end

return support
