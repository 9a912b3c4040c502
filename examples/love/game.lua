-- The rules. Veer moves everything; this decides who is eaten and what scores.
local scene = require("scene")
local veer = require("veer")

local biteRadius, pearlRadius = 11, 48
local fishToOpenAPearl, fishOfAPearl = 18, 12

---@class Game
---@field world veer.World
---@field random veer.Random
---@field grid veer.NeighborGrid
---@field positions number[] Three numbers a slot.
---@field fish veer.Entity[]
---@field sharks veer.Entity[]
---@field pearls integer
---@field ripples { at: veer.Vec, tick: integer, isBite: boolean }[]
local Game = { tickSeconds = 1 / scene.settings.tickRate }
Game.__index = Game

---@param seed integer
---@return Game
function Game.new(seed)
    local world = veer.World.fromScene(scene, { seed = seed })
    local game = setmetatable({
        world = world,
        random = veer.Random.new(seed),
        grid = veer.NeighborGrid.new(),
        positions = world:positions(),
        fish = world:entities({ tag = "fish" }),
        sharks = world:entities({ tag = "shark" }),
        pearls = 0,
        ripples = {},
    }, Game)
    world:on("entity.destroyed", function()
        game.fish = world:entities({ tag = "fish" })
    end)
    return game
end

--- Until this is first called, the lure finds the pearls by itself.
---@param x number
---@param y number
function Game:lure(x, y)
    self.world:set("Lure", "Arrive", "target", { x, y })
    self.world:set("Lure", "Agent", "maxSpeed", 600)
end

---@param center veer.Vec
---@param radius number
---@return veer.Entity[]
function Game:fishNear(center, radius)
    local found = {}
    for _, point in ipairs(self.grid:within(center, radius)) do
        local entity = self.world:entityAt(point.index)
        if entity and self.world:hasTag(entity, "fish") then
            found[#found + 1] = entity
        end
    end
    return found
end

---@param at veer.Vec
---@param isBite boolean
function Game:ripple(at, isBite)
    table.insert(self.ripples, 1, { at = at, tick = self.world:tick(), isBite = isBite })
    self.ripples[12] = nil
end

---@param shark veer.Entity
function Game:feed(shark)
    local mouth = veer.add(self.world:position(shark), veer.scale(self.world:forward(shark), 22))
    local prey = self:fishNear(mouth, biteRadius)[1]
    if prey then
        self.world:send({ command = "despawn", entityId = prey })
        self:ripple(mouth, true)
    end
end

--- A place that is clear of the rocks and far from the last.
---@param last veer.Vec
---@return veer.VecLike
function Game:placeForAPearl(last)
    while true do
        local place = { 80 + self.random() * 800, 80 + self.random() * 440, 0 }
        local isClear = veer.distance(place, last) > 300
        for _, rock in ipairs(self.world:entities({ component = "Collider" })) do
            isClear = isClear and veer.distance(place, self.world:position(rock)) > 100
        end
        if isClear then
            return place
        end
    end
end

function Game:openPearl()
    local world, pearl = self.world, self.world:position("Pearl")
    if #self:fishNear(pearl, pearlRadius) < fishToOpenAPearl then
        return
    end
    self.pearls = self.pearls + 1
    self:ripple(pearl, false)
    for _ = 1, fishOfAPearl do
        world:setPosition(world:spawn("fish"), pearl)
    end
    world:setPosition("Pearl", self:placeForAPearl(pearl))
    self.fish = world:entities({ tag = "fish" })
    world:positions(self.positions)
end

function Game:step()
    self.world:step()
    self.grid:build({ space = "xyz", positions = self.world:positions(self.positions) }, pearlRadius)
    for _, shark in ipairs(self.sharks) do
        self:feed(shark)
    end
    self:openPearl()
end

return Game
