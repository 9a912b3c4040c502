local lu = require("luaunit")
local support = require("support")
local veer = require("veer")

local fails, near = support.fails, support.near
local origin = { position = { 0, 0 } }

local Test = {}

function Test.testVectorsAreMapsArraysOrObjects()
    local inherited = setmetatable({}, { __index = { x = 3, y = 4 } })
    for _, target in ipairs({ { x = 3, y = 4 }, { 3, 4 }, inherited, veer.FloatArray.new({ 3, 4 }) }) do
        near(veer.seek(origin, target), { desiredVelocity = { x = 3, y = 4 }, acceleration = { x = 12, y = 16 } })
    end
end

function Test.testTheFirstVectorChoosesTheDimensions()
    near(veer.seek({ position = { 0, 0, 0 }, maxSpeed = 3 }, { 1, 2, 2 }).desiredVelocity, { x = 1, y = 2, z = 2 })
    fails("target[3]: is missing, and this call is in 3D", veer.seek, { position = { 0, 0, 0 } }, { 1, 2 })
    fails("target: has three coordinates", veer.seek, origin, { 1, 2, 3 })
    near(veer.seek(origin, { x = 3, y = 4, z = 0 }).desiredVelocity, { x = 3, y = 4 })
    lu.assertEquals(veer.combineWeighted({}, 2), { x = 0, y = 0 })
end

function Test.testAnAgentMayHaveOtherFieldsButOptionsMayNot()
    near(veer.arrive({ position = { 0, 0 }, sprite = "imp.png" }, { 100, 0 }).desiredVelocity, { x = 5, y = 0 })
    local message = "options.slowradius: is unknown; the fields are: slowRadius, stopRadius"
    fails(message, veer.arrive, origin, { 1, 0 }, { slowradius = 3 })
    fails('"lop" is none of: open, loop, backAndForth', veer.followPath, origin, {}, nil, { mode = "lop" })
end

function Test.testErrorsNameThePlaceAndTheCallersLine()
    fails("agent.position: is required", veer.seek, { pos = { 0, 0 } }, { 1, 0 })
    fails("agent.maxSpeed: must be a number, not a string", veer.seek, { position = { 0, 0 }, maxSpeed = "5" }, {})
    fails("neighbors[2].position.y: is missing", veer.cohesion, origin, { origin, { position = { x = 1 } } })
    fails("neighbors: must be a list", veer.cohesion, origin, { bat = origin })
    fails("functions.lua:", function()
        veer.seek({ position = { 0, 0 }, maxSpeed = -1 }, { 1, 0 })
    end)
end

function Test.testNoInterceptionIsNil()
    lu.assertEquals(veer.solveInterceptTime({ 10, 0 }, { 0, 0 }, 2, 5), 5)
    lu.assertNil(veer.solveInterceptTime({ 10, 0 }, { 0, 0 }, 2, 4.9))
    lu.assertNil(veer.solveInterceptTime({ 10, 0 }, { 3, 0 }, 2))
end

function Test.testIndicesCountFromOne()
    local pitch = { player = { -2, 0 }, ball = { 0, 0 }, targetGoals = { { position = { 9, 0 } } } }
    lu.assertEquals(veer.goalSeek(pitch).target, 1)
    near(veer.waveOffset(1, { formation = "serpent", count = 2 }), { x = 0, y = 0 })
    fails("index: must be from 1 to the count, not 3", veer.waveOffset, 3, { count = 2 })
    fails("index: must be from 1 to the count, not 0", veer.waveOffset, 0, { count = 2 })
end

function Test.testIdsComeBackAsTheyWereGiven()
    for _, id in ipairs({ 7, 2 ^ 53 - 1, "imp", "0xfffffffffffffffe" }) do
        local candidates = { { id = 8, position = { 9, 0 } }, { id = id, position = { 1, 0 } } }
        lu.assertEquals(veer.nearestTarget({ 0, 0 }, candidates), id)
        lu.assertEquals(veer.integrate({ id = id, position = { 0, 0 } }, { 1, 0 }, 1).id, id)
    end
    fails("agent.id: must be a string, or a whole number", veer.seek, { position = { 0, 0 }, id = 2 ^ 53 }, { 1, 0 })
end

function Test.testIdsThatDifferInTheLowestOf64BitsAreTwoAgents()
    local pair = {
        { id = "0xffffffffffffffff", position = { 5, 5 } },
        { id = "0xfffffffffffffffe", position = { 5, 5 } },
    }
    local push, counter = veer.separation(pair[1], pair).acceleration, veer.separation(pair[2], pair).acceleration
    near(veer.length(push), 20)
    near(veer.add(push, counter), { x = 0, y = 0 })
end

function Test.testAgentsWithoutIdsSeeEachOther()
    local other = { position = { 1, 0 }, velocity = { 0, 1 } }
    for _, neighbors in ipairs({ { other }, { origin, other }, { other, origin } }) do
        near(veer.separation(origin, neighbors).acceleration, { x = -20, y = 0 })
        near(veer.alignment(origin, neighbors).acceleration, { x = 0, y = 20 })
        near(veer.cohesion(origin, neighbors).acceleration, { x = 20, y = 0 })
    end
    near(veer.cohesion(origin, { { id = 0, position = { 1, 0 } } }).acceleration, { x = 20, y = 0 })

    local pair = { { position = { 5, 5 } }, { position = { 5, 5 } } }
    local push, counter = veer.separation(pair[1], pair).acceleration, veer.separation(pair[2], pair).acceleration
    near(veer.length(push), 20)
    near(veer.add(push, counter), { x = 0, y = 0 })
end

function Test.testAnAgentWithoutAnIdIsNotGivenOne()
    lu.assertNil(veer.integrate(origin, { 1, 0 }, 1).id)
    lu.assertNil(veer.launchMissile(origin).owner)
    lu.assertEquals(veer.integrate({ id = 0, position = { 0, 0 } }, { 1, 0 }, 1).id, 0)
end

function Test.testRandomKeepsAll64Bits()
    local random = veer.Random.new(0)
    lu.assertEquals(random:nextBits(), "0xe220a8397b1dcdaf") -- SplitMix64's first output.
    lu.assertEquals(random:state(), "0x9e3779b97f4a7c15")
    local copy = veer.Random.new(random:state())
    lu.assertEquals(copy(), random:next())

    local literal = rawget(_G, "jit") and "0x7fffffffffffffffULL" or "0x7fffffffffffffff"
    if rawget(_G, "jit") or _VERSION >= "Lua 5.3" then -- The others have no such numbers.
        lu.assertEquals(veer.Random.new(support.compile("return " .. literal)()):state(), "0x7fffffffffffffff")
    end
    for _, seed in ipairs({ -1, 0.5, 2 ^ 53, "0x", "0x1ffffffffffffffff", "seven" }) do
        fails("seed: must be a whole number", veer.Random.new, seed)
    end
end

function Test.testWanderDrawsOnceAndGoesOnFromItsState()
    local random, draws = veer.Random.new(3), 0
    local first = veer.wander(origin, nil, function()
        draws = draws + 1
        return random()
    end)
    lu.assertEquals(draws, 1)
    local saved = veer.Random.new(random:state())
    lu.assertEquals(veer.wander(origin, first.state, random), veer.wander(origin, first.state, saved))
end

function Test.testACallbacksErrorComesOutUnchanged()
    local problem = { code = 7 }
    local function raise()
        error(problem)
    end
    lu.assertIs(select(2, pcall(veer.wander, origin, nil, raise)), problem)
    lu.assertIs(select(2, pcall(veer.avoidObstacles, origin, { 1, 0 }, raise)), problem)
    fails("random(): must be a number", veer.wander, origin, nil, os.date)
    fails("query().normal: is required", veer.avoidObstacles, origin, { 1, 0 }, function()
        return { distance = 1 }
    end)
end

function Test.testACallbackMayCallTheModule()
    local asked
    local steering = veer.avoidObstacles(origin, { 5, 0 }, function(cast)
        asked = cast
        veer.seek({ position = { 0, 0, 0 } }, { 1, 1, 1 })
        pcall(veer.wander, origin, nil, error)
        return { distance = 1, normal = veer.scale(cast.direction, -1) }
    end)
    lu.assertEquals(asked, { origin = { x = 0, y = 0 }, direction = { x = 1, y = 0 }, maxDistance = 5, radius = 0.5 })
    lu.assertTrue(steering.deflected and steering.desiredVelocity.y > 0)
end

function Test.testIn2DAMissileTakesTheShootersAngle()
    lu.assertEquals(veer.launchMissile({ position = { 0, 0 }, rotation = 1.5 }).rotation, 1.5)
end

function Test.testACrowdAgentReportsThatAWallHoldsItUp()
    local agent = { position = { 0, 0 }, preferredVelocity = { 1, 0 } }
    local walls, reports = { { from = { 0.5, -9 }, to = { 0.5, 9 } } }, {}
    for tick = 1, 30 do
        local steering = veer.avoidCrowd(agent, {}, 0.1, walls)
        agent.memory, reports[tick] = steering.memory, { steering.settled, steering.stuck }
    end
    lu.assertEquals({ reports[1], reports[30] }, { { false, false }, { false, true } })
    agent.memory = { 1 }
    support.fails("agent.memory: must be the memory of an earlier call", veer.avoidCrowd, agent, {}, 0.1)
end

function Test.testTheLibraryGivesItsKnownBitsHere()
    veer.selfTest()
    lu.assertStrContains(support.read(support.root .. "/include/veer/version.hpp"), '"' .. veer.version() .. '"')
    lu.assertStrContains(support.read(support.root .. "/bindings/lua/veer-" .. veer.version() .. "-1.rockspec"), "veer")
end

return Test
