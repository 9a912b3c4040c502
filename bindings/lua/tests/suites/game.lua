local lu = require("luaunit")
local support = require("support")
local veer = require("veer")

local Test = {}

local unit = {
    name = "Unit",
    fields = {
        { name = "points", type = "integer", lowest = 0, defaultValue = 5 },
        { name = "heat" },
        { name = "awake", type = "boolean" },
        { name = "mood", type = "choice", choices = { "calm", "angry" } },
        { name = "home", type = "vector" },
        { name = "foe", type = "entity" },
    },
}

local function rulesWith(visit)
    local rules = veer.Registry.new()
    rules:addComponent(unit, "Agent")
    rules:addSystem("test", "afterMoving", function(world)
        world:each("Unit", function(entity, row)
            visit(world, entity, row)
        end)
    end)
    return rules
end

local function worldWith(visit)
    local world = veer.World.new(nil, rulesWith(visit))
    world:create("Orc", { Unit = {} })
    collectgarbage()
    return world
end

function Test.testASystemWritesEachTypeOfFieldInPlace()
    local world = worldWith(function(_, entity, row)
        row.points, row.heat, row.awake, row.mood, row.home = row.points + 1, 0.5, true, "angry", { 1, 2 }
        row.foe = entity
        lu.assertEquals({ row.awake, row.mood, row.home, row.foe }, { true, "angry", { x = 1, y = 0, z = 2 }, "Orc" })
    end)
    world:step(2)
    local expected = { points = 7, heat = 0.5, awake = true, mood = "angry", home = { 1, 0, 2 }, foe = "Orc" }
    lu.assertEquals(world:get("Orc", "Unit"), expected)
end

function Test.testASystemThatRaisesOrWritesABadValueLeavesTheWorldAsItWas()
    local spoilers = {
        { "points", -1, 'system "test": Unit.points of "Orc": must be at least 0' },
        { "points", 0.5, "Unit.points: must be a whole number" },
        { "mood", "sad", "must be one of: calm, angry" },
        { "pionts", 1, "points" },
    }
    for _, spoiler in ipairs(spoilers) do
        local world = worldWith(function(world, entity, row)
            row.awake = true
            world:spawn(entity)
            row[spoiler[1]] = spoiler[2]
        end)
        local hash = world:hash()
        support.fails(spoiler[3], world.step, world)
        lu.assertEquals({ world:hash(), world:size() }, { hash, 1 })
    end
end

function Test.testARowThatIsKeptNeverDangles()
    local kept
    local world = worldWith(function(world, entity, row)
        for _ = 1, 3000 do
            world:spawn(entity)
        end
        row.points, kept = 9, row
        support.fails("only lent", world.dispose, world)
    end)
    local function points()
        return kept.points
    end
    world:step()
    lu.assertEquals({ world:size(), points() }, { 3001, 9 })
    support.fails("only for a system or a command", function()
        kept.points = 1
    end)
    world:destroy("Orc")
    support.fails("the entity is gone", points)
    world:dispose()
    support.fails("has been destroyed", points)
end

function Test.testABehaviorWithStateACommandAndAnEventRewind()
    local rules = veer.Registry.new()
    local dash = { name = "Dash", fields = { { name = "to", type = "target" } } }
    rules:addBehavior(dash, { { name = "ticks", type = "integer" } }, function(_, agent)
        agent.state.ticks = agent.state.ticks + 1
        return agent.target and { agent.target.position.x * agent.state.ticks / 60, 0 }
    end)
    rules:addEvent({ name = "sent", fields = { { name = "who", type = "entity" } } })
    rules:addCommand({ name = "go", fields = { { name = "x" } } }, function(world, order)
        if order.x == 0 then
            return "nowhere to go"
        end
        world:set("Orc", "Dash", "to", { order.x, 0, 0 })
        world:emitEvent("sent", { who = world:find("Orc") })
    end)
    local scene = { Orc = { components = { Dash = {} } } }
    local prompt, late = veer.World.fromScene(scene, nil, rules), veer.World.fromScene(scene, nil, rules)
    prompt:schedule(2, { command = "go", x = 1 })
    prompt:step(4)
    local speed = prompt:velocity("Orc").x
    prompt:step()

    local rollback, heard = veer.Rollback.new(late, 8), {}
    rollback:on("sent", function(event)
        heard[#heard + 1] = event.who .. event.tick
    end)
    for _ = 1, 5 do
        rollback:step()
    end
    rollback:setCommands(2, 0, { { command = "go", x = 1 } })
    rollback:resimulate()
    lu.assertEquals({ late:hash(), heard }, { prompt:hash(), { "Orc2" } })
    support.near(late:steering("Orc").acceleration.x, (5 / 60 - speed) / late:get("Orc", "Agent", "responseTime"), 1e-5)
    lu.assertEquals(veer.World.fromSave(late:save(), rules):hash(), late:hash())
    support.fails("Dash", veer.World.fromSave, late:save())

    prompt:send({ command = "go" })
    prompt:step()
    lu.assertStrContains(prompt:warnings()[1].message, "nowhere to go")
end

function Test.testTheSyncTestAndAReplayNameTheFieldThatGoesAstray()
    local calls = 0
    local function forget(_, _, row)
        calls = calls + 1
        row.points = calls
    end
    local world = worldWith(forget)
    lu.assertEquals(world:syncTest().field, "Unit.points")
    local recorder = veer.Recorder.new(world, 1)
    world:step()
    recorder:afterStep()
    local desync = veer.Replay.new(worldWith(forget), recorder:bytes()):step()
    lu.assertEquals({ desync.tick, desync.entity, desync.field }, { 2, "Orc", "Unit.points" })
end

return Test
