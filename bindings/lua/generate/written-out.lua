---@meta _
-- Annotations of the functions that src/ writes out. They join the generated ones in types/veer.lua.

local veer = {}

---A result's `z` is nil in 2D.
---@class veer.Vec
---@field x number
---@field y number
---@field z number

---@alias veer.VecLike veer.Vec | { x: number, y: number, z: number? } | { x: number, z: number } | number[]
---@alias veer.Rotation number | veer.VecLike An angle in 2D, and Euler angles in 3D.
---@alias veer.Bits integer | string 64 bits. From 2^53 on, text such as "0xffffffffffffffff".
---@alias veer.Id integer | string Tells an agent from the others.
---@alias veer.Floats number[] | veer.FloatArray
---@alias veer.CrowdMemory integer[] Opaque: keep it and save it as it is. Nil is a fresh one.
---@alias veer.RandomSource veer.Random | fun(): number
---@alias veer.ObstacleQuery fun(cast: veer.Cast): veer.Hit?

---@return string # "major.minor.patch"
function veer.version() end

---Rises whenever a release changes the bits of any result.
---@return integer
function veer.simulationVersion() end

---The earliest time at which something that leaves the origin at `speed` can meet a target of constant velocity.
---@param relativePosition veer.VecLike
---@param targetVelocity veer.VecLike
---@param speed number
---@param maxPrediction? number | veer.PursuitOptions
---@return number? time Nil if it never can, or only after `maxPrediction`.
function veer.solveInterceptTime(relativePosition, targetVelocity, speed, maxPrediction) end

---Gives each player of `team` its `memory` for a tick of `dt`.
---@param match veer.Match
---@param team veer.TeamPlayer[]
---@param dt number
---@param options? veer.BallTeamOptions
function veer.assignRoles(match, team, dt, options) end

---The cheapest way to a goal from each cell.
---@param grid veer.CellGrid
---@param costs veer.Floats The price of crossing each cell, and 0 for a wall.
---@param goals veer.VecLike[]
---@param options? veer.FlowOptions
---@return veer.FloatArray directions Two numbers a cell.
---@return veer.FlowReport report
function veer.buildFlowField(grid, costs, goals, options) end

---A seedable generator that gives the same numbers in every language. Calling it is the same as `next`.
---@class veer.Random
---@operator call: number
veer.Random = {}

---@param seed? veer.Bits Any seed is good. Another generator's state continues where that one is.
---@return veer.Random
function veer.Random.new(seed) end

---@return number # Uniform in [0, 1).
function veer.Random:next() end

---@return veer.Bits
function veer.Random:nextBits() end

---@return veer.Bits
function veer.Random:state() end

-- Boid forces

---@class veer.Located
---@field entityId any What the position lookup is given.

---Forces to add to a boid's steering, in 3D. They make no garbage.
veer.boids = {}

---Casts a ray along the velocity, and pushes along the normal of what it hits. Zero without a raycast.
---@param px number
---@param py number
---@param pz number
---@param vx number
---@param vy number
---@param vz number
---@param avoidDist number
---@param avoidWeight number
---@return number fx, number fy, number fz
function veer.boids.obstacleAvoidance(px, py, pz, vx, vy, vz, avoidDist, avoidWeight) end

---Pushes inward in the outer 30% of a sphere or a box, and beyond. Zero for any other type.
---@param px number
---@param py number
---@param pz number
---@param boundary veer.Bounds
---@param force number At the edge.
---@return number fx, number fy, number fz
function veer.boids.boundaryForce(px, py, pz, boundary, force) end

---Pushes away from each predator that is within its `fleeDistance`. One that is gone adds nothing.
---@param px number
---@param py number
---@param pz number
---@param predators veer.Threat[]
---@return number fx, number fy, number fz
function veer.boids.predatorFlee(px, py, pz, predators) end

---Pulls toward a leader that is beyond its `followDistance`. Zero if it is gone.
---@param px number
---@param py number
---@param pz number
---@param leader veer.Leader
---@return number fx, number fy, number fz
function veer.boids.leaderFollow(px, py, pz, leader) end

---@alias veer.Raycast fun(x: number, y: number, z: number, dx: number, dy: number, dz: number, most: number): veer.Hit?

---@param raycast? veer.Raycast Is given the origin, a unit direction and the length. Nil: `__physics.raycast`.
function veer.boids.setRaycast(raycast) end

---With nil, the global `__reflect.get(entityId, "Transform", "position")` is asked.
---@param lookup? fun(entityId: any): (veer.VecLike|number)?, number?, number? Gives a vector, or x, y, z.
function veer.boids.setPositionLookup(lookup) end

---The latest error of the raycast or the lookup, which is then forgotten.
---@return any
function veer.boids.takeHostError() end

-- Batch calls

---A fixed number of floats, counted from 1, that batch calls use without copying.
---@class veer.FloatArray
---@field [integer] number
---@operator len: integer
veer.FloatArray = {}

---@param lengthOrValues integer | veer.Floats
---@return veer.FloatArray
function veer.FloatArray.new(lengthOrValues) end

---Each list that is given is filled; a table grows as needed.
---@class veer.FlockOutput
---@field acceleration? veer.Floats The weighted sum of the three rules, limited.
---@field separation? veer.Floats This rule's own acceleration, unweighted; likewise the next two.
---@field alignment? veer.Floats
---@field cohesion? veer.Floats

---Computes every agent's separation, alignment and cohesion.
---@param input veer.FlockInput
---@param output veer.FlockOutput
---@param options? veer.BatchOptions
---@return veer.BatchReport
function veer.Flock:steer(input, output, options) end

---@class veer.CrowdOutput
---@field velocities veer.Floats What to move each agent by. It may be the input's list.
---@field memories integer[] 16 opaque numbers an agent. Start with an empty table, and pass it again.
---@field settled? boolean[] Whether each is as near to its goal as it gets.
---@field stuck? boolean[] Whether each has made no headway for two seconds.

---Computes every agent's next velocity.
---@param input veer.CrowdInput
---@param output veer.CrowdOutput
---@param options? veer.BatchOptions
---@return veer.BatchReport
function veer.Crowd:avoid(input, output, options) end

---Moves every agent by `dt` seconds, in place.
---@param motion veer.Motion
---@param dt number
---@return veer.BatchReport
function veer.integrateBatch(motion, dt) end

---Replaces the grid's points with a copy of these.
---@param points { space: veer.Space, positions: veer.Floats }
---@param typicalRadius number Tunes speed and changes no result.
function veer.NeighborGrid:build(points, typicalRadius) end

---The `count` points nearest to `center`, nearest first.
---@param center veer.VecLike
---@param count integer
---@param radius? number Only those closer than this.
---@return veer.NearPoint[]
function veer.NeighborGrid:nearest(center, count, radius) end

-- The world

---A handle, which goes stale when its entity is destroyed. Equal handles are the same value.
---@class veer.Entity
---@field index integer Its slot, from 1. Its vector in a column begins at 3 * index - 2.
---@field generation integer

---@alias veer.EntityLike veer.Entity | string A handle, or an entity's id.
---@alias veer.Original veer.Entity | string A handle, a prefab's name, or failing that an entity's id.

---Reads a scene, and lists its problems. A bad scene is no error here: it has no `world`.
---@param scene string | table JSON, or the same as a table.
---@param options? veer.SceneOptions
---@param registry? veer.Registry
---@return veer.Scene
function veer.loadScene(scene, options, registry) end

---Raises the scene's first error.
---@param scene string | table JSON, the same as a table, or the name of a built-in scene.
---@param options? veer.SceneOptions
---@param registry? veer.Registry
---@return veer.World
function veer.World.fromScene(scene, options, registry) end

---Checks every byte and value, so the bytes may come from anyone.
---@param bytes string From `save`.
---@param registry? veer.Registry
---@return veer.World world
---@return integer simulationVersion Of the release that saved it.
function veer.World.fromSave(bytes, registry) end

---A new, empty world. It keeps the registry as it is now.
---@param settings? veer.WorldSettingsLike
---@param registry? veer.Registry
---@return veer.World
function veer.World.new(settings, registry) end

---An agent as its behavior sees it, where the last tick left it.
---@class veer.SteeredAgent
---@field world veer.World
---@field entity veer.Entity
---@field state any Its own, in place.
---@field position veer.Vec
---@field velocity veer.Vec
---@field maxSpeed number
---@field maxAcceleration number
---@field target? { position: veer.Vec, velocity: veer.Vec } Where the first entity or target field leads.

---@alias veer.Steer fun(behavior: table, agent: veer.SteeredAgent): veer.VecLike? Gives the desired velocity.
---@alias veer.Apply fun(world: veer.World, fields: table): string? Gives a reason to refuse the command.
---@alias veer.System fun(world: veer.World)

---Visits, in slot order, each entity that has these components of the game's. They are given in place, and a system
---or a command may write them. `visit` may spawn and destroy.
---@param components string | string[]
---@param visit fun(entity: veer.Entity, ...: any)
function veer.World:each(components, visit) end

---@return veer.WorldSettings
function veer.World:settings() end

---@param id? string Without one it gets one like "#7".
---@param components? veer.Components
---@return veer.Entity
function veer.World:create(id, components) end

---A pattern for `spawn`. It is never stepped.
---@param name string
---@param components? veer.Components
---@return veer.Entity
function veer.World:createPrefab(name, components) end

---@param entity veer.EntityLike
---@return boolean
function veer.World:alive(entity) end

---The entities in slot order: all, or those with the component, the tag or both.
---@param filter? { component: veer.ComponentName?, tag: string? }
---@return veer.Entity[]
function veer.World:entities(filter) end

---Three numbers a slot, zero in free slots.
---@param into? veer.Floats A list to fill, in place of a new one.
---@return number[]
function veer.World:positions(into) end

---Three numbers a slot, zero in free slots.
---@param into? veer.Floats A list to fill, in place of a new one.
---@return number[]
function veer.World:velocities(into) end

---Three numbers a slot, zero in free slots.
---@param into? veer.Floats A list to fill, in place of a new one.
---@return number[]
function veer.World:forwards(into) end

---The positions and forwards as they were when `share` of the last step had passed. What has jumped or is new
---stands where it is now, as does everything after a restore, and until the step after the first call.
---@param share number From 0 to 1.
---@param positions? veer.Floats A list to fill, in place of a new one.
---@param forwards? veer.Floats Likewise.
---@return number[] positions
---@return number[] forwards
function veer.World:interpolate(share, positions, forwards) end

---Sweeps a ball or a ray against the colliders, or the host's cast.
---@param cast veer.CastLike
---@return { distance: number, normal: veer.Vec, collider: veer.Entity? }? hit
function veer.World:cast(cast) end

---From now on the world asks `cast` and ignores Collider. Nil undoes it.
---@param cast? fun(cast: veer.Cast, caster: veer.Entity?): veer.Hit?
function veer.World:setHostCast(cast) end

---Spreads steps over the executor's threads. Nil undoes it.
---@param executor? veer.Executor
function veer.World:setExecutor(executor) end

---Advances, and calls the handlers after each tick.
---@param ticks? integer One by default.
function veer.World:step(ticks) end

---@param name veer.EventName
---@param handler fun(event: veer.Event)
---@return fun() unsubscribe
function veer.World:on(name, handler) end

---The whole state, for `restore`. Only the same build can read it.
---@return string
function veer.World:snapshot() end

---Resimulates, runs one new tick, and calls the handlers.
function veer.Rollback:step() end

---If a past tick was corrected, rewinds to it, runs up to the present again, and calls the handlers.
function veer.Rollback:resimulate() end

---@param name veer.EventName
---@param handler fun(event: veer.Event)
---@return fun() unsubscribe
function veer.Rollback:on(name, handler) end
