-- Plays the LÖVE example without a player, in place of its main.lua, which is renamed to example.lua.
-- Usage: love FOLDER PICTURE_FOLDER

local Game = require("game")
local newGame, game = Game.new, nil
function Game.new(seed)
    game = newGame(seed)
    return game
end
require("example")

local function play(seconds)
    for _ = 1, seconds * 60 do
        love.update(1 / 60)
    end
end

--- Draws a frame, saves it, and gives its pixels.
local function look(path)
    local image
    love.graphics.clear()
    love.draw()
    love.graphics.captureScreenshot(function(captured)
        image = captured
    end)
    love.graphics.present()
    local file = assert(io.open(path, "wb"))
    assert(file:write(image:encode("png"):getString()))
    file:close()
    return image
end

local function countFishInSight(image)
    local count = 0
    for _, fish in ipairs(game.fish) do
        local at = game.world:position(fish)
        local red, _, blue = image:getPixel(at.x, at.y)
        count = count + (red > 0.7 and blue < 0.6 and 1 or 0)
    end
    return count
end

local function countFishNear(x, y)
    return #game:fishNear({ x = x, y = y, z = 0 }, 200)
end

local function check(pictures)
    play(4)
    local image = look(pictures .. "/shoal.png")
    assert(countFishInSight(image) > 0.9 * #game.fish, "the fish are not drawn where they are")
    love.keypressed("tab")
    assert(look(pictures .. "/steering.png"):getString() ~= image:getString(), "Tab shows nothing")

    play(26)
    print(("After 30 seconds: %d pearls, %d fish"):format(game.pearls, #game.fish))
    assert(game.pearls >= 2, "the fish did not reach the pearls")
    assert(#game.fish > 200 and #game.fish < 300 + 12 * game.pearls, "the sharks ate nothing, or too much")

    love.keypressed("r")
    assert(game.pearls == 0 and #game.fish == 300, "R did not start again")
    game.world:restore(newGame(1).world:snapshot())
    love.mousemoved(120, 120)
    play(4) -- Left alone, every fish would have gone from there by now.
    assert(countFishNear(120, 120) > #game.fish / 2, "the fish do not follow the mouse")
end

function love.run()
    check(arg[2])
    return function()
        return 0
    end
end

function love.errorhandler(message)
    io.stderr:write(debug.traceback(tostring(message)), "\n")
    os.exit(1)
end
