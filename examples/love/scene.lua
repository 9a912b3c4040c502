-- The sea as a Veer scene, in pixels.

local width, height = 960, 600
local sea = { type = "box", min = { 10, 10 }, max = { width - 10, height - 10 }, mode = "contain" }

local predators = {}
for index = 1, 2 do
    predators[index] = { entityId = "Shark#" .. index - 1, fleeDistance = 105, fleeWeight = 2200 }
end

---@type veer.Components
local fish = {
    Agent = { minSpeed = 55, maxSpeed = 150, maxAcceleration = 620, radius = 3, responseTime = 0.25 },
    Separation = { radius = 22, weight = 2.2 },
    Alignment = { radius = 42, weight = 0.6, tag = "fish" },
    Cohesion = { radius = 42, weight = 0.1, tag = "fish" },
    LeaderFollow = { entityId = "Lure", followDistance = 50, followWeight = 0.8 },
    PredatorFlee = { predators = predators },
    AvoidObstacles = { lookAhead = 40, radius = 6 },
    Boundary = sea,
}

---@type veer.Components
local shark = {
    Agent = { minSpeed = 60, maxSpeed = 100, maxAcceleration = 170, radius = 14, maxTurnRate = 2.2 },
    Wander = { circleDistance = 60, circleRadius = 30, weight = 0.5 },
    Cohesion = { radius = 260, tag = "fish", fieldOfView = 3.5 },
    Separation = { radius = 200, tag = "shark", weight = 2 },
    AvoidObstacles = { lookAhead = 80, radius = 20 },
    Boundary = sea,
}

local entities = {
    Lure = {
        components = {
            Transform = { position = { 200, 300 } },
            Agent = { maxSpeed = 130, maxAcceleration = 2000 },
            Arrive = { target = "Pearl", slowRadius = 30 },
            AvoidObstacles = { lookAhead = 30, radius = 8 },
        },
    },
    Pearl = { components = { Transform = { position = { 800, 330 } } } },
    Fish = {
        prefab = "fish",
        scatter = { count = 300, speed = 80, region = { type = "sphere", center = { 130, 300 }, radius = 110 } },
    },
    Shark = {
        tags = { "shark" },
        components = shark,
        scatter = { count = 2, speed = 70, region = { type = "box", min = { 820, 60 }, max = { 900, 540 } } },
    },
}

-- Each is x, y and a diameter.
local rocks = { { 330, 160, 96 }, { 440, 370, 120 }, { 660, 190, 76 }, { 700, 480, 64 }, { 190, 490, 56 } }
for index, rock in ipairs(rocks) do
    local mesh = { primitive = "sphere", position = { rock[1], rock[2] }, diameter = rock[3] }
    entities["Rock" .. index] = { components = { MeshPrimitive = mesh, Collider = {} } }
end

return {
    settings = { space = "xy", tickRate = 60 },
    prefabs = { fish = { tags = { "fish" }, components = fish } },
    entities = entities,
}
