-- Shortcuts to the plain functions, for LuaJIT. It compiles calls through its FFI, but not through Lua's C API, where
-- fetching the arguments costs several times the formula. generate/shortcuts.py appends the functions.
--
-- A shortcut takes only what is plainly right. With anything else, and when the library refuses, it calls the
-- function that it stands for, which is why no message is written here. These functions have no effects, so trying
-- first does no harm.
--
-- `put.NAME(at, value)` stores a value and tells whether it could, and `get.NAME(at)` reads one. The names are those
-- of the types in types.h. `at` counts in units of the type's alignment: 4 or 8 bytes.
--
-- A trace of LuaJIT may hold only 500 constants and 15 tail calls. So structs are written out and not called, and
-- results stand in brackets.
-- luacheck: std luajit, ignore 211 231 241 (what is unused here is used by the generated part)

local veer, addresses, crowdMemoryWords = ...

-- Without the compiler the FFI is slower than the C API, and LuaJIT 2.0 compiles too little of this.
local jit = require("jit")
if not jit.status() or jit.version_num < 20100 then
    return
end
local ffi = require("ffi")
-- The layouts are those of 64-bit pointers.
if not ffi.abi("64bit") then
    return
end

local cast, copy, fill = ffi.cast, ffi.copy, ffi.fill
local getmetatable, next, rawequal, tonumber, type = getmetatable, next, rawequal, tonumber, type
local find, floor, newTable, sub = string.find, math.floor, require("table.new"), string.sub

--- In doubles: room for about 3,000 neighbors.
local capacity = 32768
local doubles = ffi.new("double[?]", capacity)
local floats, int32s, uint32s = cast("float*", doubles), cast("int32_t*", doubles), cast("uint32_t*", doubles)
local int64s, pointers = cast("int64_t*", doubles), cast("void**", doubles)

local put, get, empty = {}, {}, {}

--- A function of the C interface.
local function link(name, parameters)
    return cast("int32_t (**)(" .. parameters .. ")", addresses[name])[0]
end

local function askForDefaults(name, size)
    local defaults = ffi.new("double[?]", math.ceil(size / 8))
    link(name, "void*, size_t")(defaults, size)
    return defaults
end

-- The call under way. While it stores its arguments, a metamethod or a finalizer may begin another, which takes its
-- turn and its memory away. After that it holds the memory, and a finalizer's call takes no shortcut.
local turn, isHeld, dimensions = 0, false, 0
local anonymous, anonymousAt = nil, -1
local names, nameAts, nameCount = {}, {}, 0

local function begin(givenDimensions)
    turn, dimensions, anonymousAt, nameCount = turn + 1, givenDimensions, -1, 0
    return turn
end

--- The arguments are complete. Fails if the memory is no longer that of the call which had `ownTurn`.
local function hold(ownTurn)
    isHeld, anonymous = true, nil
    if dimensions == 0 then
        dimensions = 2
    end
    return turn == ownTurn
end

local function giveUp()
    turn, isHeld, anonymous = turn + 1, false, nil
end

-- Numbers, as in scalars.c

function put.float(at, value)
    if type(value) ~= "number" or value < -1e38 or value > 1e38 then
        return false
    end
    floats[at] = value
    return true
end

function put.boolean(at, value)
    int32s[at] = value == true and 1 or 0
    return type(value) == "boolean"
end

function get.boolean(at)
    return int32s[at] ~= 0
end

local function ifGiven(flagAt, value)
    if int32s[flagAt] == 0 then
        return nil
    end
    return value
end

local function putWhole(items, at, value, lowest, highest, first)
    if type(value) ~= "number" or value < lowest or value > highest or floor(value) ~= value then
        return false
    end
    items[at] = value - first
    return true
end

function put.int32(at, value)
    return (putWhole(int32s, at, value, -2 ^ 31, 2 ^ 31 - 1, 0))
end

function put.uint32(at, value)
    return (putWhole(uint32s, at, value, 0, 2 ^ 32 - 1, 0))
end

function put.int64(at, value)
    return (putWhole(int64s, at, value, 1 - 2 ^ 53, 2 ^ 53 - 1, 0))
end

function get.int64(at)
    return (tonumber(int64s[at]))
end

function put.int32_index(at, value)
    return (putWhole(int32s, at, value, 0, 2 ^ 31 - 1, 1))
end

function get.int32_index(at)
    return int32s[at] + 1
end

function put.size_index(at, value)
    return (putWhole(int64s, at, value, 1, 2 ^ 32 - 1, 1))
end

function get.size_index(at)
    return tonumber(int64s[at]) + 1
end

-- Ids, as in wide_numbers.c

local hashName = link("veer_agent_id", "const char*, void*")
local madeUpIds = cast("int64_t", -2 ^ 63)

function put.id(at, value)
    if type(value) ~= "string" then
        return (putWhole(int64s, at, value, 0, 2 ^ 53 - 1, 0))
    end
    nameCount = nameCount + 1
    names[nameCount], nameAts[nameCount] = value, at
    return sub(value, 1, 2) ~= "0x" and not find(value, "\0", 1, true) and hashName(value, doubles + at) == 0
end

--- `index` is the agent's place in a list, if it is in one.
local function makeUpId(at, agent, index)
    int64s[at] = madeUpIds + ((index or 2 ^ 32) - 1)
    if not index then
        anonymous, anonymousAt = agent, at
    elseif anonymousAt >= 0 and rawequal(agent, anonymous) then
        int64s[anonymousAt] = int64s[at]
    end
end

function get.id(at)
    local id = int64s[at]
    if anonymousAt >= 0 and int64s[anonymousAt] == id then
        return nil
    end
    -- The loop would need a trace of its own, so one name is dealt with before it.
    if nameCount > 0 and int64s[nameAts[nameCount]] == id then
        return names[nameCount]
    end
    for index = nameCount - 1, 1, -1 do
        if int64s[nameAts[index]] == id then
            return names[index]
        end
    end
    if id < 0 or id >= 2 ^ 53 then
        turn = turn + 1 -- It needs text, so the result is thrown away.
    end
    return (tonumber(id))
end

-- Vectors, as in vectors.c

--- Stores x and y, and also gives what there is for z.
local function putPlane(at, value)
    if type(value) ~= "table" then
        return false
    end
    local x = value.x
    local y, z
    if x == nil then
        x, y, z = value[1], value[2], value[3]
    else
        y, z = value.y, value.z
    end
    if type(x) ~= "number" or type(y) ~= "number" then
        return false
    end
    doubles[at], doubles[at + 1] = x, y
    return true, z
end

function put.vec2(at, value)
    local isStored, z = putPlane(at, value)
    return isStored and (z == nil or z == 0)
end

function get.vec2(at)
    return { x = doubles[at], y = doubles[at + 1] }
end

function put.vec(at, value)
    local isStored, z = putPlane(at, value)
    if dimensions == 0 then
        dimensions = z == nil and 2 or 3
    end
    if dimensions == 2 and z == nil then
        z = 0
    elseif type(z) ~= "number" or (dimensions == 2 and z ~= 0) then
        return false
    end
    doubles[at + 2] = z
    return isStored
end

function get.vec(at)
    if dimensions == 2 then
        return { x = doubles[at], y = doubles[at + 1] }
    end
    return { x = doubles[at], y = doubles[at + 1], z = doubles[at + 2] }
end

function put.rotation(at, value)
    if dimensions ~= 2 then
        return (put.vec(at, value))
    elseif type(value) ~= "number" then
        return false
    end
    doubles[at], doubles[at + 1], doubles[at + 2] = 0, 0, value
    return true
end

function get.rotation(at)
    return (dimensions == 2 and doubles[at + 2] or get.vec(at))
end

-- Lists, as in records.c

local function isList(value)
    return type(value) == "table" and getmetatable(value) == nil and (#value > 0 or next(value) == nil)
end

function put.crowd_memory(at, value)
    if not isList(value) or #value ~= crowdMemoryWords then
        return false
    end
    for index = 1, crowdMemoryWords do
        if not put.uint32(at + index - 1, value[index]) then
            return false
        end
    end
    return true
end

function get.crowd_memory(at)
    local words = newTable(crowdMemoryWords, 0)
    for index = 1, crowdMemoryWords do
        words[index] = uint32s[at + index - 1]
    end
    return words
end
