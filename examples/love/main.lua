-- Shoal: lead the fish to the pearls with the mouse, and keep them from the sharks.
-- Put the LuaJIT build of veer.so in this folder, and run "love ." in it.
local Game = require("game")
local picture = require("picture")

local game = Game.new(1)
local showsSteering = false
local backlog = 0

function love.update(seconds)
    backlog = math.min(backlog + seconds, 0.1)
    while backlog >= Game.tickSeconds do
        backlog = backlog - Game.tickSeconds
        game:step()
    end
end

function love.draw()
    picture.draw(game, showsSteering)
end

function love.mousemoved(x, y)
    game:lure(x, y)
end

function love.keypressed(key)
    if key == "tab" then
        showsSteering = not showsSteering
    elseif key == "r" then
        game.world:dispose()
        game = Game.new(os.time())
    elseif key == "escape" then
        love.event.quit()
    end
end
