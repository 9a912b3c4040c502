-- Objects that are dropped without dispose() must be collected at the pace of their real size.
local lu = require("luaunit")
local veer = require("veer")

local agents = 5000
local positions, zeros = veer.FloatArray.new(2 * agents), veer.FloatArray.new(2 * agents)
local outlines = {}
for index = 1, agents do
    positions[2 * index - 1], positions[2 * index] = 3 * (index % 100), 3 * math.floor(index / 100)
    outlines[index] = { points = { { 3 * index, 0 }, { 3 * index + 1, 0 } } }
end

local function scattered()
    local world = veer.World.new({ space = "xy" })
    local imp = world:createPrefab("Imp", { Agent = {}, MonsterAI = {} })
    for _ = 1, agents do
        world:spawn(imp)
    end
    return world
end

local server = scattered()
local welcomer = veer.Replicator.new(server)
welcomer:update()
local welcome = welcomer:welcome().bytes
local recording = veer.Recorder.new(server, 1):bytes()
local crowdOutput = { velocities = veer.FloatArray.new(2 * agents), memories = {} }

--- Each makes an object that holds far more than Lua sees of it. Most get that memory after they are made.
local makers = {
    Crowd = function()
        local crowd = veer.Crowd.new()
        local input = { positions = positions, velocities = zeros, preferredVelocities = zeros, kinds = { {} } }
        input.space, input.timeStep = "xy", 0.1
        crowd:avoid(input, crowdOutput)
        return crowd
    end,
    CrowdWalls = function()
        return veer.CrowdWalls.new(outlines)
    end,
    Executor = function()
        return veer.Executor.new(2)
    end,
    Flock = function()
        local flock = veer.Flock.new()
        local species = { { separation = { radius = 2 } } }
        flock:steer({ space = "xy", positions = positions, velocities = zeros, species = species }, {})
        return flock
    end,
    NeighborGrid = function()
        local grid = veer.NeighborGrid.new()
        grid:build({ space = "xy", positions = positions }, 2)
        return grid
    end,
    Recorder = function()
        return veer.Recorder.new(server, 1)
    end,
    Registry = function()
        local registry = veer.Registry.new()
        registry:addComponent({ name = "Health", fields = { { name = "points" } } })
        return registry
    end,
    Replay = function()
        return veer.Replay.new(veer.World.new(), recording)
    end,
    Replica = function()
        local replica = veer.Replica.new()
        replica:receive(welcome)
        return replica
    end,
    Replicator = function()
        local replicator = veer.Replicator.new(server)
        replicator:update()
        return replicator
    end,
    Rollback = function()
        local rollback = veer.Rollback.new(server, 2)
        rollback:step()
        return rollback
    end,
    RouteMap = function()
        return veer.RouteMap.new({ grid = { columns = 300, rows = 300 } })
    end,
    World = function()
        return veer.World.fromScene("school")
    end,
}

--- Makes and drops `count` objects, and gives how many of them are still there.
local function survivors(make, count)
    local alive = setmetatable({}, { __mode = "v" })
    collectgarbage()
    for index = 1, count do
        alive[index] = make()
    end
    local left = 0
    for _ in pairs(alive) do
        left = left + 1
    end
    return left
end

local Test = {}

for class, make in pairs(makers) do
    Test["testADropped" .. class .. "IsCollected"] = function()
        local left = survivors(make, 200)
        lu.assertTrue(left < 120, left .. " of 200 are left")
    end
end

function Test.testEveryClassThatCanBeDisposedIsTried()
    for name, class in pairs(veer) do
        lu.assertEquals(makers[name] ~= nil, type(class) == "table" and class.dispose ~= nil, name)
    end
end

function Test.testAStoppedCollectorStaysStopped()
    lu.skipIf(not pcall(collectgarbage, "isrunning"), "Lua 5.1 cannot tell the module")
    local left = survivors(function()
        collectgarbage("stop")
        return veer.Executor.new(1)
    end, 100)
    collectgarbage("restart")
    lu.assertEquals(left, 100)
end

return Test
