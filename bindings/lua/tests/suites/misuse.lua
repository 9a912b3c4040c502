-- Whatever a script does wrong, it gets an error. These are also the tests to run under valgrind.
local lu = require("luaunit")
local support = require("support")
local veer = require("veer")

local fails, unpack = support.fails, support.unpack

local function chase()
    local world = veer.World.new()
    world:create("Wolf", { Agent = { velocity = { 1, 0 } }, AvoidObstacles = {} })
    return world
end

local function makeObjects()
    local world = chase()
    return {
        Crowd = veer.Crowd.new(),
        CrowdWalls = veer.CrowdWalls.new({}),
        Executor = veer.Executor.new(1),
        Flock = veer.Flock.new(),
        NeighborGrid = veer.NeighborGrid.new(),
        Replica = veer.Replica.new(),
        Replicator = veer.Replicator.new(world),
        Rollback = veer.Rollback.new(world, 2),
        RouteMap = veer.RouteMap.new(),
        World = world,
    }
end

local function oddValues(objects)
    local cycle, agent = {}, { position = { 1, 2 } }
    cycle.position, cycle[1] = cycle, cycle
    local thread = coroutine.create(function() end)
    local raising = setmetatable({}, { __index = error })
    local lists = { space = "xy", positions = { 0, 0 }, velocities = { 0, 0 }, species = { {} } }
    return {
        true, 0, 1, 2, -1, 0.5, 0 / 0, math.huge, 2 ^ 63, "", "Wolf", "Agent", "a\0b", "\255", type, io.stdout,
        thread, {}, { {} }, { 1, 2 }, { 1, 2, 3 }, { 1, nil, 3 }, { x = 1 }, agent, { agent }, lists,
        { acceleration = {} }, cycle, raising, veer.FloatArray.new(2), veer.Random.new(1), objects.Flock,
        objects.World, objects.World:find("Wolf"), chase():find("Wolf"),
    }
end

local function eachFunction(visit)
    local names = {}
    for name in pairs(support.annotatedFunctions()) do
        names[#names + 1] = name
    end
    table.sort(names)
    for _, name in ipairs(names) do
        local owner, separator, member = name:match("^(%w+)([.:])(%w+)$")
        visit(name, owner and veer[owner][member] or veer[name], separator == ":" and owner)
    end
end

local Test = {}

function Test.tearDown()
    veer.boids.setRaycast(nil)
    veer.boids.setPositionLookup(nil)
    veer.boids.takeHostError()
end

function Test.testEveryFunctionSurvivesOddArguments()
    local random, parameters, errors = veer.Random.new(1), support.annotatedFunctions(), 0
    eachFunction(function(name, action, class)
        local objects = makeObjects()
        local values = oddValues(objects)
        for _ = 1, #parameters[name] == 0 and 1 or 150 do
            local arguments = { class and (objects[class] or veer.Random.new()) or nil }
            local count = #arguments + #parameters[name]
            for index = #arguments + 1, count do
                arguments[index] = values[math.floor(random() * (#values + 3))]
            end
            errors = errors + (pcall(action, unpack(arguments, 1, count)) and 0 or 1)
        end
    end)
    lu.assertTrue(errors > 10000)
end

function Test.testEveryMethodRefusesAWrongOrDisposedObject()
    local objects = makeObjects()
    for _, object in pairs(objects) do
        object:dispose()
        object:dispose()
    end
    eachFunction(function(name, action, class)
        if class then
            fails("self: must be a veer." .. class, action)
            fails("self: must be a veer." .. class, action, io.stdout)
        end
        if objects[class] and not name:find("dispose") then
            fails("self: this " .. class .. " has been disposed", action, objects[class])
        end
    end)
end

function Test.testAWorldRefusesCallsFromItsOwnCast()
    local world = chase()
    for _, action in ipairs({ world.step, world.dispose, world.create, world.setHostCast, world.positions }) do
        local tick = world:tick()
        world:setHostCast(function()
            action(world)
        end)
        fails("in use", world.step, world)
        lu.assertEquals({ world:tick(), world:size() }, { tick + 1, 1 })
    end
end

function Test.testACastMayStepAnotherWorld()
    local outer, inner, order = chase(), chase(), {}
    inner:setHostCast(function()
        order[#order + 1] = "inner"
    end)
    outer:setHostCast(function()
        support.inCoroutine(inner.step)(inner)
        collectgarbage()
        order[#order + 1] = "outer"
    end)
    veer.Rollback.new(outer, 2):step()
    lu.assertEquals({ order[1], order[#order], outer:tick() }, { "inner", "outer", 1 })
    lu.assertTrue(inner:tick() > 1)
end

function Test.testGarbageOfAWorldMayBeCollectedWhileItSteps()
    local world = chase()
    local companions = { veer.Rollback.new(world, 2), veer.Replicator.new(world), veer.Rollback.new(world, 2) }
    world:setHostCast(function()
        if companions then
            companions[3]:dispose()
            companions = nil
        end
        collectgarbage()
    end)
    world:step()
    lu.assertNil(companions)
end

function Test.testYieldingFromACallbackIsAnError()
    local world = chase()
    world:setHostCast(coroutine.yield)
    fails("yield", support.inCoroutine(world.step), world)
    fails("yield", support.inCoroutine(veer.wander), { position = { 0, 0 } }, nil, coroutine.yield)
    world:setHostCast(nil)
    world:on("entity.destroyed", coroutine.yield)
    world:send({ command = "despawn", entityId = "Wolf" })
    fails("yield", support.inCoroutine(world.step), world)
    world:step()
    lu.assertEquals(world:tick(), 3)
end

function Test.testEndlessRecursionIsAnError()
    local function roam()
        return veer.wander({ position = { 0, 0 } }, nil, roam).acceleration.x
    end
    fails("stack overflow", roam)
    local vector = {}
    setmetatable(vector, {
        __index = function()
            return (veer.length(vector))
        end,
    })
    fails("stack overflow", veer.length, vector)
    local cycle = {}
    cycle.left, cycle.right = cycle, cycle
    fails("value: nests more than 64 deep, or contains itself", veer.loadScene, cycle)
end

function Test.testAnArgumentMayDisposeTheObjectWhileItIsRead()
    local world = chase()
    local position = setmetatable({}, {
        __index = function()
            world:dispose()
            collectgarbage()
            return 1
        end,
    })
    fails("world", world.setPosition, world, "Wolf", position)
end

function Test.testAFinalizerCannotTakeAwayResultsThatAreBeingCopied()
    local large, small = veer.World.fromScene("school"), chase()
    local refusals, isRunning = 0, true
    local function interrupt()
        refusals = refusals + (pcall(small.entities, small) and 0 or 1)
        return isRunning and support.finalizer(interrupt) and nil
    end
    support.finalizer(interrupt)
    for _ = 1, 2000 do
        lu.assertEquals(large:entities()[1025].index > 1000, true)
        if refusals > 0 then
            break
        end
    end
    isRunning = false
    lu.assertTrue(refusals > 0)
end

function Test.testAWorldThatOnlyItsCallbacksHoldIsCollected()
    local watched = setmetatable({}, { __mode = "k" })
    local function abandon()
        local world = chase()
        local function callback()
            return world
        end
        world:on("agent.arrived", callback)
        world:setHostCast(callback)
        watched[world] = veer.Rollback.new(world, 2):oldestTick()
    end
    coroutine.wrap(abandon)()
    for _ = 1, 3 do
        collectgarbage()
    end
    lu.assertNil(next(watched))
end

function Test.testLoadingTheModuleAgainKeepsObjectsWorking()
    package.loaded.veer = nil
    lu.assertIs(require("veer"), veer)
end

return Test
