local lu = require("luaunit")
local support = require("support")
local veer = require("veer")

local fails = support.fails

local function duel()
    local world = veer.World.new({ space = "xy" })
    world:create("Imp", { Transform = { position = { 500, 0 } }, MonsterAI = { shootInterval = 0.5 } })
    return world
end

local Test = {}

function Test.testAReplicaSeesTheServersMissile()
    local world, replica = duel(), veer.Replica.new()
    local replicator = veer.Replicator.new(world)
    replicator:update()
    lu.assertNil(replica:tickRate())
    replica:receive(replicator:welcome().bytes)
    local learnt = {}
    for _ = 1, 10 do
        world:step()
        for _, message in ipairs(replicator:update()) do
            for _, event in ipairs(replica:receive(message.bytes)) do
                learnt[#learnt + 1] = event.kind
            end
        end
    end
    local missile, seen = world:entities({ component = "Missile" })[1], replica:missiles(10)
    lu.assertEquals({ learnt, #seen, replica:tickRate() }, { { "missileSpawned" }, 1, 60 })
    lu.assertEquals({ seen[1].id, seen[1].position }, { replicator:idOf(missile), world:position(missile) })
    lu.assertEquals(replica:bodies()[1].name, "Imp")
    lu.assertError(replica.receive, replica, replicator:welcome().bytes:sub(1, -2))
end

function Test.testAnEventsVectorsAreMaps()
    local world = duel()
    world:step()
    local event = world:events()[1]
    lu.assertEquals({ event.name, event.ownerId }, { "missile.spawned", "Imp" })
    lu.assertEquals(event.velocity, { x = -200, y = 0, z = 0 })
end

function Test.testALateCommandGivesTheSameWorldAndCancelsEvents()
    local despawn = { command = "despawn", entityId = "Imp" }
    local prompt, late = duel(), duel()
    prompt:schedule(1, despawn)
    prompt:step(6)

    local rollback, heard = veer.Rollback.new(late, 8), {}
    rollback:on("missile.spawned", function(event)
        heard[#heard + 1] = event.occurrence
    end)
    for _ = 1, 5 do
        rollback:step()
    end
    rollback:setCommands(1, 0, { despawn })
    rollback:step()
    lu.assertEquals({ late:hash(), heard }, { prompt:hash(), { "fresh", "cancelled" } })
    prompt:restore(rollback:snapshot(3))
    lu.assertEquals(prompt:tick(), 3)
end

function Test.testCompanionsKeepTheirWorldUntilItIsDisposed()
    local rollback, replicator = veer.Rollback.new(duel(), 4), veer.Replicator.new(duel())
    collectgarbage()
    collectgarbage()
    rollback:step()
    replicator:update()

    local world = duel()
    rollback, replicator = veer.Rollback.new(world, 4), veer.Replicator.new(world)
    world:dispose()
    fails("world", rollback.step, rollback)
    fails("world", replicator.update, replicator)
    fails("world", replicator.idOf, replicator, "Imp")
end

return Test
