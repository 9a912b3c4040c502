local lu = require("luaunit")
local support = require("support")
local veer = require("veer")

local fails, near = support.fails, support.near
local world, wolf

local Test = {}

function Test.setUp()
    world = veer.World.new()
    wolf = world:create("Wolf", { Agent = { maxSpeed = 6 }, Arrive = { target = { 10, 0, 5 } } })
end

function Test.testAnEntityArrivesAndItsHandlersHearOnce()
    local heard = {}
    world:on("agent.arrived", function(event)
        heard[#heard + 1] = event
        lu.assertEquals(event, { name = "agent.arrived", entityId = "Wolf", tick = world:tick() })
    end)
    world:on("goal.scored", error)
    world:on("agent.arrived", error)()
    world:step(400)
    lu.assertEquals({ #heard, world:tick() }, { 1, 400 })
    near(world:position(wolf), { x = 10, y = 0, z = 5 }, 0.02)
    fails('"agent.arived" is none of: ', world.on, world, "agent.arived", print)
end

function Test.testAHandlerMayChangeTheWorldAndItsHandlers()
    local calls, cancel = 0, nil
    world:on("agent.arrived", function(event)
        calls = calls + 1
        cancel()
        world:destroy(event.entityId)
        world:step()
        world:dispose()
    end)
    cancel = world:on("agent.arrived", error)
    world:step(400)
    lu.assertEquals(calls, 1)
end

--- Makes the next tick destroy two entities. Gives the list of those that the last handler hears of.
local function despawnTwo(stepper)
    local heard = {}
    for _, id in ipairs({ "A", "B" }) do
        world:create(id)
        world:send({ command = "despawn", entityId = id })
    end
    stepper:on("entity.destroyed", function(event)
        error("handler of " .. event.entityId)
    end)
    stepper:on("entity.destroyed", function(event)
        heard[#heard + 1] = event.entityId
    end)
    return heard
end

function Test.testEveryEventIsHeardBeforeTheFirstHandlersErrorIsRaised()
    local heard = despawnTwo(world)
    fails("handler of A", world.step, world, 5)
    lu.assertEquals({ heard, world:tick() }, { { "A", "B" }, 1 })
end

function Test.testEveryEventIsHeardOnceBeforeTheCastsErrorIsRaised()
    for _, hasRollback in ipairs({ false, true }) do
        world = veer.World.new()
        world:create("Wolf", { Agent = { velocity = { 1, 0 } }, AvoidObstacles = {} })
        local stepper = hasRollback and veer.Rollback.new(world, 2) or world
        local heard = despawnTwo(stepper)
        world:setHostCast(function()
            stepper:step() -- It is refused, and so has no events.
        end)
        fails("in use", stepper.step, stepper)
        lu.assertEquals({ heard, world:tick() }, { { "A", "B" }, 1 })
    end
end

function Test.testHandlesAreEqualAndGoStale()
    lu.assertIs(world:find("Wolf"), wolf)
    lu.assertIs(world:entityAt(wolf.index), wolf)
    lu.assertEquals(wolf.index, 1)
    world:destroy("Wolf")
    local heir = world:create("Wolf")
    lu.assertEquals({ heir.index, heir == wolf, world:alive(wolf), world:alive("Wolf") }, { 1, false, false, true })
    fails("entity", world.position, world, wolf)
    fails('no entity has the id "Fox"', world.position, world, "Fox")
    fails("belongs to another world", world.id, world, veer.World.new():create())
    lu.assertEquals({ world:alive("Fox"), world:find("Fox") }, { false })
end

function Test.testComponentsGoInAndOutAsTables()
    local deer = world:create("my_deer")
    world:add(deer, "PredatorFlee", { predators = { { entityId = wolf, fleeDistance = 4 } } })
    local predators = { { entityId = "Wolf", fleeDistance = 4, fleeWeight = 20 } }
    lu.assertEquals(world:get(deer, "PredatorFlee", "predators"), predators)
    world:set(deer, "PredatorFlee", "predators", {})
    lu.assertEquals(world:get(deer, "PredatorFlee").predators, {})
    world:add(deer, "MonsterAI", { missile = {} })
    world:add(deer, "FollowPath", { points = {} })
    world:remove(deer, "FollowPath")
    lu.assertItemsEquals(world:components(deer), { "Transform", "Agent", "PredatorFlee", "MonsterAI" })
    world:set(wolf, "Agent", "maxSpeed", nil)
    lu.assertEquals(world:get(wolf, "Agent", "maxSpeed"), 5)
    fails("my_deer", world.create, world, "my_deer")
end

function Test.testAFailedCreationChangesNothing()
    local hash = world:hash()
    fails('did you mean "target"', world.create, world, "Fox", { Agent = {}, Seek = { taget = "Wolf" } })
    fails("components.Agent.maxSpeed: must be finite", world.create, world, "Fox", { Agent = { maxSpeed = 0 / 0 } })
    fails("components: must be a table with", world.create, world, "Fox", { "Agent" })
    lu.assertEquals(world:hash(), hash)
end

function Test.testPrefabsTagsAndFilters()
    world:addTag(world:createPrefab("fish", { Wander = {} }), "prey")
    local fish = world:spawn("fish", "Nemo")
    lu.assertEquals({ world:size(), world:tags(fish), world:hasTag(wolf, "prey") }, { 2, { "prey" }, false })
    lu.assertEquals(world:entities(), { wolf, fish })
    lu.assertEquals(world:entities({ tag = "prey" }), { fish })
    lu.assertEquals(world:entities({ component = "Arrive" }), { wolf })
end

function Test.testOnlySpawnTakesAPrefabsNameAndPrefersIt()
    lu.assertEquals(world:get(world:spawn("Wolf"), "Agent", "maxSpeed"), 6)
    world:createPrefab("Wolf", { Agent = { maxSpeed = 2 } })
    lu.assertEquals(world:get(world:spawn("Wolf"), "Agent", "maxSpeed"), 2)
    lu.assertEquals(world:get(world:spawn(wolf), "Agent", "maxSpeed"), 6)
    world:destroy("Wolf")
    lu.assertEquals({ world:alive("Wolf"), world:alive(world:findPrefab("Wolf")) }, { false, true })
    fails('no entity has the id "Wolf"', world.destroy, world, "Wolf")
    fails('original: no prefab or entity is called "Fox"', world.spawn, world, "Fox")
end

function Test.testInAPlaneTwoNumbersAreItsAxes()
    for _, position in ipairs({ { 1, 2 }, { x = 1, z = 2 }, { 1, 0, 2 } }) do
        world:setPosition(wolf, position)
        lu.assertEquals(world:position(wolf), { x = 1, y = 0, z = 2 })
    end
    fails("position.z: is missing", world.setPosition, world, wolf, { x = 1, y = 2 })
    local flat = veer.World.new({ space = "xy", tickRate = 30, seed = 2 ^ 53 - 1 })
    flat:setPosition(flat:create("A"), { x = 1, y = 2 })
    lu.assertEquals(flat:position("A"), { x = 1, y = 2, z = 0 })
    lu.assertEquals(flat:settings(), { space = "xy", tickRate = 30, seed = 2 ^ 53 - 1 })
end

function Test.testColumnsFillTheCallersList()
    world:writeColumn("positions", { wolf }, { 1, 2, 3 })
    local list = { 9, 9, 9, 9, 9 }
    lu.assertIs(world:positions(list), list)
    lu.assertEquals(list, { 1, 2, 3 })
    lu.assertEquals(world:positions(veer.FloatArray.new(6))[3], 3)
    fails("into: has room for 2 numbers, not 3", world.velocities, world, veer.FloatArray.new(2))
end

function Test.testCommandsApplyAtTheirTickOrWarn()
    world:schedule(2, { command = "despawn", entityId = wolf })
    world:send({ command = "despawn", entityId = "Fox" })
    world:step()
    lu.assertEquals(world:warnings()[1].code, "notFound")
    lu.assertStrContains(world:warnings()[1].message, "Fox")
    lu.assertTrue(world:alive(wolf))
    world:step()
    lu.assertFalse(world:alive(wolf))
end

function Test.testSnapshotsAndSavesGoOnAlike()
    world:step(10)
    local snapshot, copy = world:snapshot(), veer.World.fromSave(world:save())
    world:step(10)
    lu.assertEquals(world:firstDifference(copy).field, "Transform.position")
    local hash = world:hash()
    lu.assertStrMatches(hash, ("%x"):rep(16))
    world:restore(snapshot)
    world:step(10)
    copy:step(10)
    lu.assertEquals({ world:hash(), copy:hash(), world:firstDifference(copy) }, { hash, hash })
    fails("truncated", world.restore, world, snapshot:sub(1, -2))
    lu.assertError(veer.World.fromSave, world:save():sub(1, -2))
end

function Test.testASceneIsTextOrATable()
    local text = '{"entities": {"A": {"tags": [], "components": {"Wander": {}}}, "B": {}}, "timeline": []}'
    local scene = { entities = { B = {}, A = { tags = {}, components = { Wander = {} } } }, timeline = {} }
    lu.assertEquals(veer.World.fromScene(scene):hash(), veer.loadScene(text).world:hash())
    local faster = veer.World.fromScene("chase", { seed = 5, overrides = { "Hunter.Agent.maxSpeed=7" } })
    lu.assertEquals({ faster:get("Hunter", "Agent", "maxSpeed"), faster:settings().seed }, { 7, 5 })
end

function Test.testABadSceneListsItsProblems()
    local text = '{"entities": {\n"A": {"components": {"Agnt": {}, "Seek": {"wieght": 1}}}}}'
    local scene = veer.loadScene(text, { file = "mine.json" })
    lu.assertEquals({ #scene.diagnostics, scene.diagnostics[1].line, scene.world }, { 2, 2 })
    fails("mine.json:2:", veer.World.fromScene, text, { file = "mine.json" })
    fails('did you mean "school"', veer.World.fromScene, "scool")
end

function Test.testACastFindsACollider()
    local rock = world:create("Rock", { MeshPrimitive = { position = { 5, 0 } }, Collider = {} })
    local ray = { origin = { 0, 0 }, direction = { 1, 0 }, maxDistance = 9 }
    lu.assertEquals(world:cast(ray), { distance = 4.5, normal = { x = -1, y = 0, z = 0 }, collider = rock })
    ray.maxDistance = 4
    lu.assertNil(world:cast(ray))
end

function Test.testTheHostsCastStopsAnAgent()
    local casters = {}
    world:setHostCast(function(cast, caster)
        casters[caster] = true
        local distance = (3 - cast.radius - cast.origin.x) / cast.direction.x
        if cast.direction.x > 0 and distance <= cast.maxDistance then
            return { distance = math.max(distance, 0), normal = { -1, 0 } }
        end
    end)
    support.inCoroutine(world.step)(world, 200)
    near(world:position(wolf).x, 2.5, 0.05)
    lu.assertIs(next(casters), wolf)
    world:setHostCast(nil)
    world:step(400)
    near(world:position(wolf).x, 10, 0.02)
end

function Test.testDebugDrawingShowsFiguresAndReasons()
    world:add(wolf, "Boundary", { radius = 40 })
    local figure = world:figures()[1]
    lu.assertEquals({ figure.entity, figure.role, figure.shape, figure.hasMeshColor }, { wolf, "agent", "none", false })
    lu.assertEquals(figure.size, { x = 1, y = 1, z = 1 })
    local ring = world:debugScenery()[1]
    lu.assertEquals({ ring.kind, ring.topic, ring.radius }, { "circle", "boundary", 40 })
    local pulls = {}
    for _, shape in ipairs(world:debugEntity("Wolf")) do
        if shape.topic == "contribution" then
            pulls[shape.component] = shape.value
        end
    end
    world:step()
    near(pulls.Arrive, world:steering(wolf).acceleration, 1e-4)
end

function Test.testThreadsAndAHostCastExcludeEachOther()
    local executor = veer.Executor.new(2)
    world:setExecutor(executor)
    fails("has an executor", world.setHostCast, world, print)
    executor:dispose()
    world:step()
    world:setExecutor(nil)
    world:setHostCast(print)
    fails("has a host cast", world.setExecutor, world, veer.Executor.new(2))
end

return Test
