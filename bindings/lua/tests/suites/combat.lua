local lu = require("luaunit")
local support = require("support")
local veer = require("veer")

--- Orcs at z = 2, 4, 6 and so on, and a ship at the origin.
local function arena(count, registry)
    local world = veer.World.new({ tickRate = 10 }, registry)
    world:create("Ship", { Hitbox = { team = "player" } })
    for index = 1, count do
        world:create("Orc" .. index, { Transform = { position = { 0, 2 * index } }, Hitbox = { contactDamage = 10 } })
    end
    return world
end

local Test = {}

function Test.testAQueryTakesVectorsOfThePlaneAndIds()
    local world = arena(300)
    local found = world:query({ center = { 0, 4.5 }, nearest = 2, ignored = "Orc2" })
    lu.assertEquals({ #found, world:id(found[1].entity), found[2].distance }, { 2, "Orc3", 2.5 })
    lu.assertEquals(#world:query(), 301)
    support.fails("raduis", world.query, world, { raduis = 1 })
    support.fails("name a tag", world.destroyAll, world, { radius = 1 })
    lu.assertEquals(world:destroyAll({ radius = 5, team = "monster" }), 2)
end

function Test.testASystemKnocksAnOrcIntoTheShipAndTheStepIsDrawnHalfway()
    local rules = veer.Registry.new()
    rules:addSystem("pull", "beforeSteering", function(world)
        world:impulse(world:query({ nearest = 1, team = "monster" })[1].entity, { 0, -24 })
    end)
    local world = arena(2, rules)
    local positions, forwards = world:interpolate(1)
    world:step()
    world:interpolate(0.5, positions, forwards)
    support.near(positions[6], 1.2, 1e-6)
    lu.assertEquals(forwards[4], 1)
    lu.assertEquals(world:events()[1].otherId, "Orc1")
    lu.assertEquals(world:get("Ship", "Hitbox", "health"), 99)
    support.fails("share", world.interpolate, world, 2)
end

return Test
