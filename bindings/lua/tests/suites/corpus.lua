local corpus = require("corpus")
local json = require("dkjson")
local lu = require("luaunit")
local support = require("support")
local veer = require("veer")

local translate, unpack = corpus.translate, support.unpack
local parameters = support.annotatedFunctions()

local function assertSameBits(actual, expected, place)
    if type(expected) == "number" then
        lu.assertEquals(type(actual) == "number" and ("%.17g"):format(actual), ("%.17g"):format(expected), place)
    elseif type(expected) ~= "table" then
        lu.assertEquals(actual, expected, place)
    else
        if type(actual) == "table" and actual.x then
            actual = { actual.x, actual.y, actual.z }
        end
        lu.assertEquals(#actual, #expected, place)
        for key, item in pairs(expected) do
            assertSameBits(actual[key], item, place .. "." .. key)
        end
    end
end

local function constant(value)
    return function()
        return value
    end
end

local function callByName(name, args, case)
    args.random, args.query = constant(args.random), constant(args.query)
    args.maxPrediction = args.options
    if case.dimensions == 3 and (name == "patternOffset" or name == "waveOffset") then
        args.options = args.options or {}
        args.options.direction = args.options.direction or { -1, 0, 0 }
    end
    local values = {}
    for index, parameter in ipairs(parameters[name]) do
        values[index] = args[parameter]
    end
    local result, second = veer[name](unpack(values, 1, #parameters[name]))
    if name == "buildFlowField" then
        return { directions = result, report = second }
    end
    return { [next(case.results or {}) or "none"] = name == "assignRoles" and args.team or result }
end

--- The boid forces are in 3D alone. A 2D case lies in the plane z = 0.
local function lift(value)
    if type(value) == "table" then
        if type(value[1]) == "number" then
            value[3] = value[3] or 0
        end
        for _, item in pairs(value) do
            lift(item)
        end
    end
    return value
end

local function callBoids(name, args, case)
    lift(args)
    local x, y, z = unpack(args.position)
    for _, entity in pairs(args.predators or { args.leader }) do
        entity.entityId = entity
    end
    veer.boids.setRaycast(constant(args.raycast))
    veer.boids.setPositionLookup(function(entity)
        return entity.position
    end)
    local rest = { args.boundary or args.predators or args.leader, args.force }
    if args.velocity then
        rest = { args.velocity[1], args.velocity[2], args.velocity[3], args.avoidDist, args.avoidWeight }
    end
    local force = { veer.boids[name:sub(6, 6):lower() .. name:sub(7)](x, y, z, unpack(rest)) }
    return { force = { unpack(force, 1, case.dimensions) } }
end

local function builtGrid(case)
    local grid, args = veer.NeighborGrid.new(), case.after.args
    grid:build({ space = args.space, positions = args.positions }, args.typicalRadius)
    return grid
end

local batches = {
    flockSteer = function(args)
        return { report = veer.Flock.new():steer(args.input, args.output), output = args.output }
    end,
    crowdAvoid = function(args)
        return { report = veer.Crowd.new():avoid(args.input, args.output), output = args.output }
    end,
    integrateBatch = function(args)
        return { report = veer.integrateBatch(args.motion, args.dt), motion = args.motion }
    end,
    neighborGridWithin = function(args, case)
        return { points = builtGrid(case):within(args.center, args.radius) }
    end,
    neighborGridNearest = function(args, case)
        return { points = builtGrid(case):nearest(args.center, args.count, args.radius) }
    end,
}

local function respell(message)
    return (message:gsub("_(%l)", string.upper):gsub("%[(%d+)%]", function(index)
        return ("[%d]"):format(tonumber(index) + 1)
    end))
end

local Test = {}

function Test.tearDown()
    veer.boids.setRaycast(nil)
    veer.boids.setPositionLookup(nil)
end

function Test.testCallsGiveTheBitsAndErrorsOfCpp()
    lu.assertTrue(#corpus.calls > 400)
    for number, case in ipairs(corpus.calls) do
        local name = case["function"]
        local call = name:find("^boids") and callBoids or callByName
        if case.error then
            support.fails(respell(case.error.message), call, name, translate(case.args), case)
        else
            assertSameBits(call(name, translate(case.args), case), translate(case.results), number .. " " .. name)
        end
    end
end

function Test.testBatchesGiveTheBitsOfCpp()
    lu.assertTrue(#corpus.batches > 10)
    for number, case in ipairs(corpus.batches) do
        local name, args, expected = case["function"], translate(case.args), translate(case.results)
        local agents = args.input or args.motion
        if agents then
            agents.count = nil
            expected.report.firstRejected = expected.report.rejected > 0 and expected.report.firstRejected + 1 or nil
        end
        assertSameBits(batches[name](args, case), expected, number .. " " .. name)
    end
end

function Test.testScenesGiveTheHashesOfTheProgram()
    local program = os.getenv("VEER_PROGRAM")
    lu.skipIf(not program, "VEER_PROGRAM does not name the veer program")
    lu.assertTrue(#corpus.scenes > 5)
    for _, case in ipairs(corpus.scenes) do
        local output = assert(io.popen(("'%s' run %s --ticks %d --json"):format(program, case.scene, case.ticks)))
        local summary = json.decode(output:read("*a"))
        output:close()
        local world = veer.World.fromScene(case.scene)
        world:step(case.ticks)
        lu.assertEquals(world:hash(), summary.hash, case.scene)
    end
end

function Test.testRecordingsOfTheProgramVerify()
    local program = os.getenv("VEER_PROGRAM")
    lu.skipIf(not program, "VEER_PROGRAM does not name the veer program")
    for _, case in ipairs(corpus.scenes) do
        local path = os.tmpname()
        os.execute(("'%s' run %s --ticks %d --record '%s' >/dev/null"):format(program, case.scene, case.ticks, path))
        local bytes = support.read(path)
        os.remove(path)
        local world = veer.World.new()
        local replay = veer.Replay.new(world, bytes)
        lu.assertTrue(replay:hashesApply())
        lu.assertEquals(replay:lastTick(), case.ticks)
        for _ = 1, case.ticks do
            lu.assertNil(replay:step(), case.scene)
        end

        local astray = veer.Replay.new(world, bytes)
        world:create("Stranger")
        lu.assertEquals(astray:step().tick, 1)
    end
end

return Test
