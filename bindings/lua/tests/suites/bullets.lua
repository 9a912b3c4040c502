local lu = require("luaunit")
local veer = require("veer")

local Test = {}

local function speedsUp(world)
    local speeds = {}
    for _, event in ipairs(world:events()) do
        if event.name == "missile.spawned" then speeds[#speeds + 1] = math.floor(event.velocity.y + 0.5) end
    end
    return speeds
end

function Test.testAScriptIsATable()
    local world = veer.World.new({ space = "xy" })
    local script = { { ["repeat"] = 2, ["do"] = { fire = {} } }, { fire = { speed = "60 * $rank" } } }
    world:create("Gun", { BulletPattern = { script = script, target = { 0, 9 } } })
    lu.assertEquals(world:get("Gun", "BulletPattern", "script"), script)
    world:step()
    lu.assertEquals(speedsUp(world), { 200, 200, 30 })
end

function Test.testBulletMLBecomesAScene()
    local fire = { "fire", { "bullet", { "speed", "1+$rank" } } }
    local document = { "bulletml", {}, { "action", { label = "top" }, fire } }
    local world = veer.World.fromScene(veer.bulletmlScene(document, 1))
    world:step()
    lu.assertEquals(speedsUp(world), { -120 })
end

return Test
