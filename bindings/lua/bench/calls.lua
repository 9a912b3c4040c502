-- Times pursuit() beside the same formula in plain Lua, in turns, by processor time. The formula takes and returns the
-- same tables, but checks nothing and is not exact for extreme numbers. Both keep a tick's results.
-- Usage: luajit calls.lua FOLDER_OF_THE_MODULE [--agents N] [--repeats N]. It prints the records of bench/report.

package.cpath = assert(arg[1], "name the folder that holds the module") .. "/?.so"
local json = require("dkjson")
local veer = require("veer")

local min, sqrt = math.min, math.sqrt
local target, callsARound = 4, 200000
local pursuitOptions = { maxPrediction = 10 }

local options = { ["--agents"] = 1000, ["--repeats"] = 5 }
for index = 2, #arg, 2 do
    local count = tonumber(arg[index + 1])
    assert(options[arg[index]] and count and count >= 1, "give --agents or --repeats, with a positive count")
    options[arg[index]] = count
end

--- The least positive t with a t^2 + 2 b t + c = 0, or 0 if there is none in time.
local function leadTime(a, b, c, limits)
    local time = c / (sqrt(b * b - a * c) - b)
    return time > 0 and time <= (limits and limits.maxPrediction or math.huge) and time or 0
end

local function pursuitInPlane(agent, prey, limits)
    local position, velocity = agent.position, agent.velocity
    local speed, lag = agent.maxSpeed or 5, agent.responseTime or 0.1
    local rx, ry = prey.position.x - position.x, prey.position.y - position.y
    local vx, vy = prey.velocity.x, prey.velocity.y
    local time = leadTime(vx * vx + vy * vy - speed * speed, rx * vx + ry * vy, rx * rx + ry * ry, limits)
    local dx, dy = rx + vx * time, ry + vy * time
    local distance = sqrt(dx * dx + dy * dy)
    local scale = distance > 0 and speed / distance or 0
    local ax, ay = (dx * scale - velocity.x) / lag, (dy * scale - velocity.y) / lag
    local limit = min(1, (agent.maxAcceleration or 20) / sqrt(ax * ax + ay * ay))
    return { desiredVelocity = { x = dx * scale, y = dy * scale }, acceleration = { x = ax * limit, y = ay * limit } }
end

local function pursuitInSpace(agent, prey, limits)
    local position, velocity = agent.position, agent.velocity
    local speed, lag = agent.maxSpeed or 5, agent.responseTime or 0.1
    local rx, ry, rz = prey.position.x - position.x, prey.position.y - position.y, prey.position.z - position.z
    local vx, vy, vz = prey.velocity.x, prey.velocity.y, prey.velocity.z
    local a = vx * vx + vy * vy + vz * vz - speed * speed
    local time = leadTime(a, rx * vx + ry * vy + rz * vz, rx * rx + ry * ry + rz * rz, limits)
    local dx, dy, dz = rx + vx * time, ry + vy * time, rz + vz * time
    local distance = sqrt(dx * dx + dy * dy + dz * dz)
    local scale = distance > 0 and speed / distance or 0
    local ax, ay, az = (dx * scale - velocity.x) / lag, (dy * scale - velocity.y) / lag, (dz * scale - velocity.z) / lag
    local limit = min(1, (agent.maxAcceleration or 20) / sqrt(ax * ax + ay * ay + az * az))
    return {
        desiredVelocity = { x = dx * scale, y = dy * scale, z = dz * scale },
        acceleration = { x = ax * limit, y = ay * limit, z = az * limit },
    }
end

local function scatter(count, dimensions)
    local random, agents = veer.Random.new(20011), {}
    local function vector(size)
        local x, y, z = size * (2 * random() - 1), size * (2 * random() - 1), size * (2 * random() - 1)
        return dimensions == 2 and { x = x, y = y } or { x = x, y = y, z = z }
    end
    for index = 1, count do
        agents[index] = {
            position = vector(50), velocity = vector(4), maxSpeed = 5 + 2 * random(), maxAcceleration = 20 + random(),
        }
    end
    return agents
end

--- A loop that is loaded anew, so that LuaJIT compiles it for one contender alone.
local function newTick()
    return assert(load([[
        local steer, agents, results, limits = ...
        for index = 1, #agents do
            results[index] = steer(agents[index], agents[index % #agents + 1], limits)
        end]]))
end

--- Nanoseconds a call: Veer's in each round, and the formula's. The first round, which compiles, is not counted.
local function measure(formula, agents)
    local ticks = math.ceil(callsARound / #agents)
    local ours = { steer = veer.pursuit, tick = newTick(), results = {}, times = {} }
    local theirs = { steer = formula, tick = newTick(), results = {}, times = {} }
    for round = 0, options["--repeats"] do
        for _, each in ipairs({ ours, theirs }) do
            local start = os.clock()
            for _ = 1, ticks do
                each.tick(each.steer, agents, each.results, pursuitOptions)
            end
            if round > 0 then
                each.times[round] = 1e9 * (os.clock() - start) / (ticks * #agents)
            end
        end
    end
    for index, steering in ipairs(ours.results) do
        for name, vector in pairs(steering) do
            assert(veer.distance(vector, theirs.results[index][name]) < 1e-9, "the formula gives another " .. name)
        end
    end
    return ours.times, theirs.times
end

print(json.encode({ kind = "start", benchmark = "lua_calls" }))
for index, formula in ipairs({ pursuitInPlane, pursuitInSpace }) do
    local dimensions = index + 1
    local row = { kind = "cost", workload = ("pursuit(), %dD"):format(dimensions), target = target }
    row.name, row.against = "LuaJIT", "plain Lua"
    row.times, row.againstTimes = measure(formula, scatter(options["--agents"], dimensions))
    print(json.encode(row))
end
print(json.encode({ kind = "end" }))
