-- The corpus of tests/bindings holds what C++ gives. It is in C's terms, which `translate` turns into Lua's.
local json = require("dkjson")
local support = require("support")

local corpus = assert(json.decode(support.read(support.root .. "/tests/bindings/corpus.json")))

local specialNumbers = { NaN = 0 / 0, Infinity = math.huge }
local indices = { assignment = 1, index = 1, kindIndices = 1, player = 1, point = 1, speciesIndices = 1, target = 1 }

--- Indices count from 1, flags are booleans, and in 2D a rotation is an angle. A vector has no key.
local function translate(value, key)
    if type(value) == "number" then
        if key == "goalFlags" then
            return value ~= 0
        end
        return indices[key] and value + 1 or value
    elseif type(value) ~= "table" then
        return specialNumbers[value] or value
    elseif key == "rotation" and #value == 2 then
        return 0
    end
    local isVector = (key == "target" or key == "player") and value[1] ~= nil
    local copy = {}
    for name, item in pairs(value) do
        copy[name] = translate(item, type(name) == "string" and name or not isVector and key)
    end
    return copy
end

corpus.translate = translate

return corpus
