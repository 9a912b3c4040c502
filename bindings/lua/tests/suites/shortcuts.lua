-- Under LuaJIT a shortcut stands in front of most plain functions. It must do just what the function behind it does.
local corpus = require("corpus")
local lu = require("luaunit")
local support = require("support")
local veer = require("veer")

local unpack = support.unpack
local parameters = support.annotatedFunctions()
local jit = rawget(_G, "jit")
local isCompiling = jit and jit.status()

local withoutShortcut = {
    assignRoles = true, assignSlots = true, avoidObstacles = true, buildFlowField = true, followFlowField = true,
    formationSlots = true, wander = true,
}

--- The place among its upvalues of the function behind a shortcut, and that function.
local function behind(shortcut)
    for index = 1, 60 do
        local name, value = debug.getupvalue(shortcut, index)
        if name == "checked" then
            return index, value
        end
    end
end

--- Calls `visit` with the name of the function, its arguments and the case, for each that has a shortcut.
local function eachCase(visit)
    for _, case in ipairs(corpus.calls) do
        local name = case["function"]
        if not withoutShortcut[name] and not name:find("^boids") then
            local named, arguments = corpus.translate(case.args), {}
            named.maxPrediction = named.options
            for index, parameter in ipairs(parameters[name]) do
                arguments[index] = named[parameter]
            end
            visit(name, arguments, case)
        end
    end
end

--- Text that differs whenever a bit does.
local function spelled(value)
    if type(value) ~= "table" then
        return type(value) == "number" and ("%a"):format(value) or type(value) .. tostring(value)
    end
    local parts = {}
    for key, item in pairs(value) do
        parts[#parts + 1] = key .. "=" .. spelled(item)
    end
    table.sort(parts)
    return "{" .. table.concat(parts, ",") .. "}"
end

local function assertAlike(name, arguments)
    local _, checked = behind(veer[name])
    local expected = spelled({ pcall(checked, unpack(arguments, 1, 6)) })
    lu.assertEquals(spelled({ pcall(veer[name], unpack(arguments, 1, 6)) }), expected, name)
end

local function compileNothing()
    jit.off()
    jit.flush()
end

local Test = {}

function Test.setUp()
    lu.skipIf(not isCompiling, "there are shortcuts only where LuaJIT compiles")
end

function Test.tearDown()
    if isCompiling then
        jit.on()
    end
end

function Test.testAShortcutTakesWhatIsRight()
    local taken = {}
    compileNothing() -- A trace would keep the upvalue that it found.
    eachCase(function(name, arguments, case)
        local index, checked = behind(veer[name])
        lu.assertNotNil(index, name .. " has no shortcut")
        local isTaken = true
        debug.setupvalue(veer[name], index, function() isTaken = false end)
        veer[name](unpack(arguments, 1, 6))
        debug.setupvalue(veer[name], index, checked)
        taken[name] = taken[name] or isTaken
        local hasHexadecimalIds = spelled(arguments):find("string0x") ~= nil
        lu.assertTrue(isTaken or case.error ~= nil or hasHexadecimalIds, name .. spelled(arguments))
    end)
    for name, isTaken in pairs(taken) do
        lu.assertTrue(isTaken, name)
    end
end

function Test.testWithAnyPartChangedBothGiveTheSameBitsOrTheSameError()
    local odd = {
        false, true, 0, -0.0, 1, 2, -1, 0.5, 2 ^ 32, 2 ^ 53, 1e39, 0 / 0, "imp", "0x10", "a\0b", "1", "loop", {},
        { 1, 2 }, { 1, 2, 0 }, { 1, 2, 3 }, { x = 1, y = 2, z = false }, { position = { 3, 4 } },
        veer.FloatArray.new({ 3, 4 }),
    }
    local turn = 0
    local function vary(name, arguments, holder)
        local keys = { #holder + 1, "id", "z" }
        for key in pairs(holder) do
            keys[#keys + 1] = key
        end
        table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
        for _, key in ipairs(keys) do
            local original = holder[key]
            turn = turn + 1
            holder[key] = odd[turn % (#odd + 5)] -- Nil, at times.
            assertAlike(name, arguments)
            holder[key] = original
            if type(original) == "table" then
                vary(name, arguments, original)
            end
        end
    end
    eachCase(function(name, arguments)
        vary(name, arguments, arguments)
    end)
    lu.assertTrue(turn > 5000)
end

function Test.testCompiledCodeGivesTheSameBits()
    local agents = {}
    for index = 1, 300 do
        local ids = { index, "imp" .. index }
        local position = index % 2 == 0 and { x = index / 7, y = 1 } or { 1, index / 9 }
        agents[index] = { id = ids[index % 3], position = position, velocity = { 1, 2 }, maxSpeed = index / 50 }
    end
    local function play(calls)
        local results = {}
        for index = 3, #agents do
            local agent, near = agents[index], { agents[index - 2], agents[index - 1], agents[index] }
            local chase = calls.pursuit(agent, near[1], index % 5 == 0 and { maxPrediction = 0.1 } or nil)
            results[index] = { chase, calls.separation(agent, near), calls.integrate(agent, chase.acceleration, 0.1) }
        end
        return spelled(results)
    end
    local checked = {}
    for _, name in ipairs({ "integrate", "pursuit", "separation" }) do
        checked[name] = select(2, behind(veer[name]))
    end
    for _ = 1, 3 do
        lu.assertEquals(play(veer), play(checked))
    end
end

function Test.testAListMayBeLongerThanTheShortcutsMemory()
    local neighbors = {}
    for index = 1, 4000 do
        neighbors[index] = { position = { index / 4000, 1 } }
    end
    assertAlike("cohesion", { neighbors[1], neighbors })
end

function Test.testAMetamethodOrAFinalizerMayCallAFunction()
    local function meddle()
        veer.separation({ position = { 7, 8, 9 } }, { { position = { 7, 8, 8 } } })
    end
    local agent, target = { position = { 0, 0 } }, { position = { 3, 4 } }
    local expected = spelled(veer.pursuit(agent, target))
    lu.assertEquals(spelled(veer.pursuit(agent, setmetatable({ position = { 3, 4 } }, { __index = meddle }))), expected)

    local pause, finalized = collectgarbage("setpause", 0), 0
    compileNothing() -- The interpreter allocates, and so runs finalizers, in the most places.
    local isSame = true
    while finalized < 300 do
        support.finalizer(function()
            finalized = finalized + 1
            meddle()
        end)
        isSame = isSame and spelled(veer.pursuit(agent, target)) == expected
    end
    collectgarbage("setpause", pause)
    collectgarbage()
    lu.assertTrue(isSame)
end

return Test
