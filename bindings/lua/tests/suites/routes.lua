local lu = require("luaunit")
local support = require("support")
local veer = require("veer")

local west, east = { 0.5, 0.5 }, { 2.5, 0.5 }

--- A wall up the middle leaves the top row open.
local function walled()
    local tiles = { 1, 0, 1, 1, 0, 1, 1, 1, 1 }
    return veer.RouteMap.new({ grid = { columns = 3, rows = 3 }, tiles = tiles, enclosed = true })
end

local Test = {}

function Test.testARouteGoesRoundTheWall()
    local route = walled():find(west, east, { radius = 0, corridor = true })
    lu.assertEquals({ route.status, #route.points, route.points[3].x, route.points[3].y }, { "reached", 4, 2, 2 })
    support.near(route.length, 1 + 2 * math.sqrt(2.5))
    lu.assertTrue(#route.gates > 0)
    lu.assertEquals(walled():find(west, east, { radius = 2 }).status, "noRoom")
end

function Test.testAGroupGoesRoundAJam()
    local jam = { center = { 5, 0 }, radius = 2, extraCost = 9 }
    local routes = veer.RouteMap.new():findAll({ { 9, 0 }, { 0, 0 } }, { 10, 0 }, { costDiscs = { jam } })
    lu.assertEquals(routes[1].length, 1)
    lu.assertTrue(routes[2].length > 10.5 and routes[2].cost < 12)
end

function Test.testAMapAnswersQuestionsWithoutARoute()
    local map = walled()
    lu.assertEquals({ map:isFree(west, 0.5), map:isFree(west, 0.6) }, { true, false })
    lu.assertEquals({ map:lineOfSight(west, east, 0), map:isReachable(west, east, 0.5) }, { false, true })
    lu.assertEquals(map:nearestFree({ 1.25, 0.5 }, 0.25).x, 0.75)
end

function Test.testRoutesFollowEdits()
    local map, door = walled(), { id = 7, points = { { 1.5, 2.5 } }, radius = 0.1 }
    map:setOutline(door)
    lu.assertEquals(map:find(west, east).status, "unreachable")
    lu.assertEquals(map:nearestReachable(west, east, 0.5).x, 0.5)
    map:removeOutline(7)
    lu.assertEquals(map:find(west, east).status, "reached")
    map:setOutlines({ door })
    map:setTiles(1, 0, 1, { 1 })
    lu.assertEquals(map:find(west, east).length, 2)
end

function Test.testABadArgumentIsNamedAsLuaSpellsIt()
    local map, jam = walled(), { center = west, radius = 1, extraCost = -1 }
    support.fails("options.costDiscs[1].extraCost", map.find, map, west, east, { costDiscs = { jam } })
    support.fails("tiles[2]: must be 0 for solid", map.setTiles, map, 0, 0, 2, { 1, 10 })
    support.fails("tiles[1]", map.setTiles, map, 0, 0, 1, { 257 })
    support.fails("outline.id: is required", map.setOutline, map, { points = { west } })
end

return Test
