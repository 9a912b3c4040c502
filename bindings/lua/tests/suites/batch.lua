local lu = require("luaunit")
local support = require("support")
local veer = require("veer")

local fails, near = support.fails, support.near

--- Two agents one apart, which push each other at half of their top speed.
local function pair(changes)
    local input = {
        space = "xy",
        positions = { 0, 0, 1, 0 },
        velocities = { 0, 0, 0, 0 },
        species = { { maxSpeed = 2, separation = { radius = 2 } } },
    }
    for key, value in pairs(changes or {}) do
        input[key] = value
    end
    return input
end

local function toList(floats)
    local list = {}
    for index = 1, #floats do
        list[index] = floats[index]
    end
    return list
end

local flock = veer.Flock.new()
local Test = {}

function Test.testAFlockFillsTablesAndFloatArraysAlike()
    local output = { acceleration = {}, separation = veer.FloatArray.new(4) }
    lu.assertEquals(flock:steer(pair({ positions = veer.FloatArray.new({ 0, 0, 1, 0 }) }), output), { rejected = 0 })
    near(output.acceleration, { -10, 0, 10, 0 }, 1e-3)
    lu.assertEquals(toList(output.separation), output.acceleration)
end

function Test.testThreadsAndInstructionSetsChangeNothing()
    local random, positions = veer.Random.new(1), {}
    for index = 1, 6000 do
        positions[index] = random() * 60
    end
    local input, plain, fast = pair({ positions = positions, velocities = positions }), {}, {}
    flock:steer(input, { acceleration = plain }, { simd = "scalar" })
    flock:steer(input, { acceleration = fast }, { executor = veer.Executor.new(2) })
    lu.assertEquals(#fast, 6000)
    lu.assertEquals(table.concat(fast, " "), table.concat(plain, " "))
end

function Test.testABadAgentIsReportedByItsNumber()
    local acceleration = {}
    local report = flock:steer(pair({ positions = { 0, 0, 1e300, 0 } }), { acceleration = acceleration })
    lu.assertEquals(report, { rejected = 1, firstRejected = 2 })
    lu.assertEquals(acceleration, { 0, 0, 0, 0 })
end

function Test.testShortOrWrongListsAreErrorsAndWriteNothing()
    local output = { acceleration = {} }
    for message, changes in pairs({
        ['input.positions: has 3 numbers, but the space "xy" takes 2'] = { positions = { 0, 0, 1 } },
        ["velocities: has 2 floats"] = { velocities = { 0, 0 } },
        ["input.velocities[2]: must be a number"] = { velocities = { 0, "0", 0, 0 } },
        ["input.speciesIndices[2]: must be from 1 to 1"] = { speciesIndices = { 1, 2 } },
        ["input.speciesIndices[1]: must be a whole number from 1"] = { speciesIndices = { 0, 1 } },
        ["ids: must have at least 2"] = { ids = { 1 } },
        ["species[1].separation.radius"] = { species = { { separation = { radius = -1 } } } },
    }) do
        fails(message, flock.steer, flock, pair(changes), output)
    end
    lu.assertEquals(output.acceleration, {})
    fails("acceleration: has 3 floats", flock.steer, flock, pair(), { acceleration = veer.FloatArray.new(3) })
    fails("output.accelerations: is unknown", flock.steer, flock, pair(), { accelerations = {} })
end

function Test.testIntegrationMovesTheListsInPlace()
    local motion = { space = "xz", positions = { 0, 7, 0 }, velocities = { 1, 0, 0 }, accelerations = { 0, 0, 2 } }
    veer.integrateBatch(motion, 0.5)
    lu.assertEquals({ motion.positions, motion.velocities }, { { 0.5, 7, 0.5 }, { 1, 0, 1 } })
end

function Test.testTwoWalkersSettleAroundOneGoal()
    local positions, velocities, goals = { -4, 0, 4, 0 }, { 0, 0, 0, 0 }, { 0, 0, 0, 0 }
    local input = { positions = positions, velocities = velocities, preferredVelocities = {}, goals = goals }
    input.space, input.timeStep = "xy", 1 / 60
    input.kinds, input.walls = { {} }, veer.CrowdWalls.new({ { points = { { -9, 3 }, { 9, 3 } } } })
    local crowd, output = veer.Crowd.new(), { velocities = velocities, memories = {}, settled = {}, stuck = {} }
    for _ = 1, 600 do
        for index = 1, 4 do
            input.preferredVelocities[index] = goals[index] - positions[index]
        end
        crowd:avoid(input, output)
        veer.integrateBatch({ space = "xy", positions = positions, velocities = velocities }, 1 / 60)
        lu.assertTrue(veer.distance({ positions[1], positions[2] }, { positions[3], positions[4] }) > 0.999)
    end
    near(positions, goals, 1.1)
    lu.assertEquals({ output.settled, output.stuck, #output.memories }, { { true, true }, { false, false }, 32 })
    input.walls:dispose()
    fails("input.walls: this CrowdWalls has been disposed", crowd.avoid, crowd, input, output)
end

function Test.testTheSpaceAndACrowdsTimeStepHaveNoDefault()
    local zeros, grid, crowd = { 0, 0, 0, 0, 0, 0 }, veer.NeighborGrid.new(), veer.Crowd.new()
    fails("input.space: is required", flock.steer, flock, { positions = zeros, velocities = zeros }, {})
    fails("motion.space: is required", veer.integrateBatch, { positions = zeros, velocities = zeros }, 0.1)
    fails("points.space: is required", grid.build, grid, { positions = zeros }, 1)
    local input = { positions = zeros, velocities = zeros, preferredVelocities = zeros, kinds = { {} } }
    fails("input.space: is required", crowd.avoid, crowd, input, {})
    input.space = "xy"
    fails("input.timeStep: is required", crowd.avoid, crowd, input, {})
end

function Test.testAGridFindsPointsInItsOwnPlane()
    local grid = veer.NeighborGrid.new()
    grid:build({ space = "xz", positions = { 0, 9, 0, 0, 0, 3, 50, 0, 50 } }, 2)
    lu.assertEquals(grid:within({ 0, 2 }, 1.5), { { index = 2, distanceSquared = 1 } })
    lu.assertEquals(grid:nearest({ x = 900, z = 900 }, 1)[1].index, 3)
end

function Test.testAFloatArrayKeepsToItsBounds()
    local floats = veer.FloatArray.new(2)
    floats[2] = 0.5
    lu.assertEquals({ #floats, floats[1], floats[2] }, { 2, 0, 0.5 })
    for _, index in ipairs({ 0, 3, 1.5, 0 / 0, "1" }) do
        lu.assertNil(floats[index])
        fails("index: must be", function()
            floats[index] = 1
        end)
    end
    fails("value: must be a number", function()
        floats[1] = "1"
    end)
    if rawget(_G, "jit") then
        lu.assertEquals(require("ffi").cast("float*", floats)[1], 0.5)
    end
end

return Test
