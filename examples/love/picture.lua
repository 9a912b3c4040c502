-- Draws the game.
local graphics = love.graphics

local picture = {}

local font = graphics.newFont(17)
local water = graphics.newMesh({
    { 0, 0, 0, 0, 0.05, 0.36, 0.50 },
    { 960, 0, 0, 0, 0.03, 0.27, 0.43 },
    { 960, 600, 0, 0, 0.01, 0.06, 0.17 },
    { 0, 600, 0, 0, 0.02, 0.11, 0.24 },
})
local forwards = {}

---@param x number
---@param y number
---@param radius number
---@param color number[]
local function drawGlow(x, y, radius, color)
    graphics.setBlendMode("add")
    graphics.setColor(color[1], color[2], color[3], 0.03)
    for ring = 1, 16 do
        graphics.circle("fill", x, y, radius * (ring / 16) ^ 2)
    end
    graphics.setBlendMode("alpha")
    graphics.setColor(color)
    graphics.circle("fill", x, y, radius / 9)
end

---@param world veer.World
local function drawRocks(world)
    for _, rock in ipairs(world:entities({ component = "Collider" })) do
        local at, radius = world:position(rock), world:get(rock, "MeshPrimitive", "diameter") / 2
        graphics.setColor(0, 0.02, 0.08, 0.3)
        graphics.circle("fill", at.x + 6, at.y + 9, radius)
        for layer = 0, 3 do
            graphics.setColor(0.13 + layer * 0.035, 0.22 + layer * 0.045, 0.30 + layer * 0.04)
            local shift = radius * layer * 0.09
            graphics.circle("fill", at.x - shift, at.y - shift, radius * (1 - layer * 0.2), 11 - layer)
        end
    end
end

--- A body that is about 12 long at scale 1, with a beating tail.
---@param game Game
---@param entity veer.Entity
---@param scale number
---@param hasFins? boolean
local function drawSwimmer(game, entity, scale, hasFins)
    local first = 3 * entity.index - 2
    local beat = math.sin(game.world:tick() * 0.4 / scale + first) * 0.9
    graphics.push()
    graphics.translate(game.positions[first], game.positions[first + 1])
    graphics.rotate(math.atan2(forwards[first + 1], forwards[first]))
    graphics.scale(scale)
    graphics.polygon("fill", 6.5, 0, 5, 1.1, 2, 1.7, -1, 1.4, -6, beat / 2, -1, -1.4, 2, -1.7, 5, -1.1)
    graphics.polygon("fill", -6.8, beat * 0.7, -8.2, beat + 1.8, -4.6, beat / 3, -8.2, beat - 1.8)
    if hasFins then
        graphics.polygon("fill", 2.8, 1.2, -0.6, 4, 0.6, 1.2)
        graphics.polygon("fill", 2.8, -1.2, -0.6, -4, 0.6, -1.2)
    end
    graphics.pop()
end

---@param game Game
local function drawRipples(game)
    for _, ripple in ipairs(game.ripples) do
        local age = (game.world:tick() - ripple.tick) / 40
        if age < 1 then
            graphics.setColor(1, ripple.isBite and 0.3 or 0.9, ripple.isBite and 0.3 or 1, 1 - age)
            graphics.circle("line", ripple.at.x, ripple.at.y, age * (ripple.isBite and 24 or 90))
        end
    end
end

---@param shapes veer.DebugShape[]
local function drawShapes(shapes)
    for _, shape in ipairs(shapes) do
        local from, to, color = shape.from, shape.to, shape.color
        graphics.setColor(math.floor(color / 65536) / 255, math.floor(color / 256) % 256 / 255, color % 256 / 255)
        if shape.kind == "circle" then
            graphics.circle("line", from.x, from.y, shape.radius)
        elseif shape.kind == "box" then
            graphics.rectangle("line", from.x, from.y, to.x - from.x, to.y - from.y)
        elseif shape.kind ~= "label" and shape.topic ~= "neighbor" then
            graphics.line(from.x, from.y, to.x, to.y)
        end
        graphics.print(shape.label, to.x + 4, to.y, 0, 0.7)
    end
end

---@param game Game
---@param showsSteering boolean
function picture.draw(game, showsSteering)
    local world = game.world
    world:forwards(forwards)
    graphics.setFont(font)
    graphics.setColor(1, 1, 1)
    graphics.draw(water)
    drawRocks(world)

    local pearl, lure = world:position("Pearl"), world:position("Lure")
    drawGlow(pearl.x, pearl.y, 70 + 8 * math.sin(world:tick() / 12), { 1, 0.85, 1 })
    drawGlow(lure.x, lure.y, 40, { 0.5, 1, 0.8 })
    for _, fish in ipairs(game.fish) do
        local shade = fish.index % 7 / 7
        graphics.setColor(1, 0.55 + shade * 0.35, 0.15 + shade * 0.3)
        drawSwimmer(game, fish, 0.85 + shade * 0.25)
    end
    graphics.setColor(0.62, 0.72, 0.82)
    for _, shark in ipairs(game.sharks) do
        drawSwimmer(game, shark, 5, true)
    end
    drawRipples(game)
    if showsSteering then
        drawShapes(world:debugScenery())
        drawShapes(world:debugEntity(game.sharks[1]))
    end

    graphics.setColor(1, 1, 1)
    graphics.print(("Pearls %d     Fish %d"):format(game.pearls, #game.fish), 20, 16)
    graphics.setColor(1, 1, 1, 0.6)
    graphics.print("Lead the fish to the pearl with the mouse.     Tab: a shark's steering     R: start again", 20, 566)
end

return picture
