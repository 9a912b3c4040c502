-- What a newcomer does first with the installed module. It prints the scene's hash.
local veer = require("veer")

local Steering = veer.boids
local bx, by, bz =
    Steering.boundaryForce(50, 0, 0, { type = "sphere", center = { x = 0, y = 0, z = 0 }, radius = 50 }, 2.0)
assert(math.abs(bx + 2) < 1e-9 and by == 0 and bz == 0)

local world, goals = veer.World.fromScene("pitch"), 0
world:on("goal.scored", function()
    goals = goals + 1
end)
world:step(1200)
assert(goals > 0, "nobody scored")
print(world:hash())
