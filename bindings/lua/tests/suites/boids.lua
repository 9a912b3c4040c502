local lu = require("luaunit")
local support = require("support")
local Steering = require("veer").boids

local fails, near = support.fails, support.near
local none = { 0, 0, 0 }
local sphere = { type = "sphere", center = { x = 0, y = 0, z = 0 }, radius = 50 }
local shark = { entityId = "shark", fleeDistance = 10, fleeWeight = 20 }
local guide = { entityId = "guide", followDistance = 5, followWeight = 2 }

local positions

local function wall()
    return { distance = 1.5, normal = { x = -1, y = 0, z = 0 } }
end

local function avoid()
    return { Steering.obstacleAvoidance(1, 2, 3, 4, 0, 0, 3, 5) }
end

local Test = {}

function Test.setUp()
    positions = { shark = { x = 5, y = 0, z = 0 }, guide = { 0, 0, 8 } }
    Steering.setPositionLookup(function(id)
        return positions[id]
    end)
end

function Test.tearDown()
    Steering.setRaycast(nil)
    Steering.setPositionLookup(nil)
    Steering.takeHostError()
    rawset(_G, "__physics", nil)
    rawset(_G, "__reflect", nil)
end

function Test.testTheFourForcesOfABoid()
    Steering.setRaycast(wall)
    positions = { shark = { 42.5, 5, 0 }, guide = { 42.5, 0, 8 } }
    local px, py, pz, vx, vy, vz = 42.5, 0, 0, 2, 0, 0
    local predators, leader = { shark }, guide

    near({ Steering.obstacleAvoidance(px, py, pz, vx, vy, vz, 3.0, 5.0) }, { -1.25, 0, 0 })
    near({ Steering.boundaryForce(px, py, pz, sphere, 2.0) }, { -1, 0, 0 })
    near({ Steering.predatorFlee(px, py, pz, predators) }, { 0, -10, 0 })
    near({ Steering.leaderFollow(px, py, pz, leader) }, { 0, 0, 6 })
end

function Test.testAScriptWrittenForAnEngineNeedsNoSetUp()
    local script = [[
        local Steering = require("veer").boids

        local ax, ay, az = Steering.obstacleAvoidance(px, py, pz, vx, vy, vz, 3.0, 5.0)
        local bx, by, bz = Steering.boundaryForce(px, py, pz,
            { type = "sphere", center = { x = 0, y = 0, z = 0 }, radius = 50 }, 2.0)
        local px2, py2, pz2 = Steering.predatorFlee(px, py, pz, predators)
        local lx, ly, lz = Steering.leaderFollow(px, py, pz, leader)
        return { ax + bx + px2 + lx, ay + by + py2 + ly, az + bz + pz2 + lz }
    ]]
    Steering.setPositionLookup(nil)
    local boid = { px = 50, py = 0, pz = 0, vx = 1, vy = 0, vz = 0, predators = { shark }, leader = guide }
    near(support.compile(script, setmetatable(boid, { __index = _G }))(), { -2, 0, 0 })
end

function Test.testTheLookupMayGiveThreeNumbers()
    Steering.setPositionLookup(function()
        return 0, 0, 8
    end)
    near({ Steering.leaderFollow(0, 0, 0, guide) }, { 0, 0, 6 })
    Steering.setPositionLookup(function()
        return 0, 8
    end)
    lu.assertEquals({ Steering.leaderFollow(0, 0, 0, guide) }, none)
    lu.assertStrContains(Steering.takeHostError(), "lookup().z: must be a number")
end

function Test.testABoundaryNeedsItsSize()
    fails("boundary.radius: is required", Steering.boundaryForce, 0, 0, 0, { type = "sphere", r = 5 }, 2)
    fails("boundary.min: is required", Steering.boundaryForce, 0, 0, 0, { type = "box", max = none }, 2)
    fails("boundary.max: is required", Steering.boundaryForce, 0, 0, 0, { type = "box", min = none }, 2)
end

function Test.testTheRayGoesAlongTheVelocity()
    local rays = {}
    Steering.setRaycast(function(...)
        rays[#rays + 1] = { ... }
    end)
    lu.assertEquals(avoid(), none)
    lu.assertEquals({ Steering.obstacleAvoidance(1, 2, 3, 0, 0, 0, 3, 5) }, none)
    lu.assertEquals(rays, { { 1, 2, 3, 1, 0, 0, 3 } })
    lu.assertNil(Steering.takeHostError())
end

function Test.testUrgencyFallsOffQuadratically()
    for distance, force in pairs({ [0] = 5, [0.75] = 2.8125, [1.5] = 1.25, [3] = 0 }) do
        Steering.setRaycast(function()
            return { distance = distance, normal = { 0, 2, 0 } }
        end)
        near(avoid(), { 0, force, 0 })
    end
end

function Test.testNoHostFunctionMeansNoForce()
    Steering.setPositionLookup(nil)
    lu.assertEquals(avoid(), none)
    lu.assertEquals({ Steering.predatorFlee(0, 0, 0, { shark }) }, none)
    lu.assertEquals({ Steering.leaderFollow(0, 0, 0, guide) }, none)
    lu.assertNil(Steering.takeHostError())
end

function Test.testAFailingRaycastAddsNoForceAndIsRemembered()
    local answers = {
        ["raycast(): must be a table"] = 7,
        ["raycast().normal: is required"] = { distance = 1 },
        ["raycast().distance: is required"] = { normal = { 1, 0, 0 } },
        ["distance"] = { distance = 4, normal = { 1, 0, 0 } },
        ["normal"] = { distance = 1, normal = { 0, 0, 0 } },
        ["NaN"] = { distance = 0 / 0, normal = { 1, 0, 0 } },
    }
    for cause, answer in pairs(answers) do
        Steering.setRaycast(function()
            return answer
        end)
        lu.assertEquals(avoid(), none)
        lu.assertStrContains(Steering.takeHostError(), cause)
        lu.assertNil(Steering.takeHostError())
    end
    Steering.setRaycast(function()
        error("no physics here")
    end)
    lu.assertEquals(avoid(), none)
    lu.assertStrContains(Steering.takeHostError(), "no physics here")
end

function Test.testAYieldingHostFunctionAddsNoForce()
    Steering.setRaycast(coroutine.yield)
    Steering.setPositionLookup(coroutine.yield)
    local forces = coroutine.wrap(function()
        return { avoid(), { Steering.leaderFollow(0, 0, 0, guide) } }
    end)()
    lu.assertEquals(forces, { none, none })
    lu.assertStrContains(Steering.takeHostError(), "yield")
end

function Test.testOneFailingLookupSparesTheOthers()
    positions.nan = { 0 / 0, 0, 0 }
    positions.word = "here"
    positions.short = { 1, 2 }
    setmetatable(positions, {
        __index = function()
            error({ code = 404 })
        end,
    })
    for _, id in ipairs({ "nan", "word", "short", "raises" }) do
        local broken = { entityId = id, fleeDistance = 10, fleeWeight = 20 }
        near({ Steering.predatorFlee(0, 0, 0, { broken, shark }) }, { -10, 0, 0 })
        lu.assertNotNil(Steering.takeHostError())
    end
end

function Test.testPositionsAreReadAtCallTime()
    near({ Steering.predatorFlee(0, 0, 0, { shark }) }, { -10, 0, 0 })
    positions.shark = { 0, -2.5, 0 }
    near({ Steering.predatorFlee(0, 0, 0, { shark }) }, { 0, 15, 0 })
    positions.shark, positions.guide = nil, nil
    lu.assertEquals({ Steering.predatorFlee(0, 0, 0, { shark }) }, none)
    lu.assertEquals({ Steering.leaderFollow(0, 0, 0, guide) }, none)
    lu.assertNil(Steering.takeHostError())
end

function Test.testEachPredatorHasItsOwnRange()
    positions.eel = { 0, 5, 0 }
    local eel = { entityId = "eel", fleeDistance = 4, fleeWeight = 8 }
    near({ Steering.predatorFlee(0, 0, 0, { shark, eel }) }, { -10, 0, 0 })
    eel.fleeDistance = 20
    near({ Steering.predatorFlee(0, 0, 0, { shark, eel }) }, { -10, -6, 0 })
    lu.assertEquals({ Steering.predatorFlee(0, 0, 0, {}) }, none)
end

function Test.testManyPredatorsAddUp()
    local pack = {}
    for index = 1, 300 do
        pack[index] = shark
    end
    near({ Steering.predatorFlee(0, 0, 0, pack) }, { -3000, 0, 0 })
end

function Test.testALeaderPullsOnlyBeyondItsDistance()
    lu.assertEquals({ Steering.leaderFollow(0, 0, 4, guide) }, none)
    near({ Steering.leaderFollow(0, 0, -2, guide) }, { 0, 0, 10 })
end

function Test.testBoundariesActInTheirOuterThirtyPercent()
    local box = { type = "box", min = { -10, -20, -10 }, max = { x = 10, y = 20, z = 10 } }
    lu.assertEquals({ Steering.boundaryForce(0, 34.9, 0, sphere, 2) }, none)
    near({ Steering.boundaryForce(0, 50, 0, sphere, 2) }, { 0, -2, 0 })
    lu.assertEquals({ Steering.boundaryForce(6.9, -13.9, 0, box, 2) }, none)
    near({ Steering.boundaryForce(8.5, -20, 0, box, 2) }, { -1, 2, 0 })
end

function Test.testAnUnrecognisedBoundaryGivesZero()
    for _, boundary in ipairs({ { type = "torus", radius = "wide" }, { type = 3 }, {} }) do
        lu.assertEquals({ Steering.boundaryForce(900, 0, 0, boundary, 2) }, none)
    end
end

function Test.testTheEnginesGlobalsServeWhenNothingIsSet()
    Steering.setPositionLookup(nil)
    rawset(_G, "__physics", { raycast = wall })
    rawset(_G, "__reflect", {
        get = function(id, component, field)
            return component == "Transform" and field == "position" and positions[id]
        end,
    })
    near(avoid(), { -1.25, 0, 0 })
    near({ Steering.leaderFollow(0, 0, 0, guide) }, { 0, 0, 6 })
    Steering.setRaycast(function() end)
    lu.assertEquals(avoid(), none)
end

function Test.testTheCallersOwnMistakesAreErrors()
    Steering.setRaycast(wall)
    fails("vy: must be a number, not nil", Steering.obstacleAvoidance, 0, 0, 0, 1)
    fails("avoidDist", Steering.obstacleAvoidance, 0, 0, 0, 1, 0, 0, -3, 5)
    fails("position", Steering.boundaryForce, 0 / 0, 0, 0, sphere, 2)
    fails("boundary: must be a table", Steering.boundaryForce, 0, 0, 0, "sphere", 2)
    fails("boundary.center.z", Steering.boundaryForce, 0, 0, 0, { type = "sphere", center = { x = 0, y = 0 } }, 2)
    fails("predators[2]: must be a table", Steering.predatorFlee, 0, 0, 0, { shark, "eel" })
    fails("predators[1].fleeWeight", Steering.predatorFlee, 0, 0, 0, { { entityId = "a", fleeWeight = -1 } })
    fails("leader.entityId: is required", Steering.leaderFollow, 0, 0, 0, { followDistance = 1 })
    fails("raycast: must be a function", Steering.setRaycast, 5)
end

function Test.testACallMakesNoGarbage()
    local hit, predators = wall(), { shark, shark }
    Steering.setRaycast(function()
        return hit
    end)
    local function frames(count)
        for _ = 1, count do
            Steering.obstacleAvoidance(1, 2, 3, 4, 0, 0, 3, 5)
            Steering.boundaryForce(45, 0, 0, sphere, 2)
            Steering.predatorFlee(0, 0, 0, predators)
            Steering.leaderFollow(0, 0, 0, guide)
        end
    end
    collectgarbage("stop")
    frames(200)
    local before = collectgarbage("count")
    frames(1000)
    local bytes = (collectgarbage("count") - before) * 1024
    collectgarbage("restart")
    lu.assertTrue(bytes < 8000, bytes .. " bytes")
end

return Test
