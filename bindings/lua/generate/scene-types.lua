-- Writes the annotations of components, commands and events, from the field tables of the built module.
-- Usage: lua scene-types.lua MODULE_FILE OUTPUT_FILE

local veer = assert(package.loadlib(arg[1], "luaopen_veer"))()
local output = assert(io.open(arg[2], "w"))

local luaTypes = {
    boolean = "boolean",
    color = "string | number[]",
    entity = "veer.EntityLike",
    integer = "integer",
    line = "string",
    name = "string",
    number = "number",
    rotation = "veer.Rotation",
    target = "veer.EntityLike | veer.VecLike",
    tree = "table",
    vector = "veer.VecLike",
}

--- Events give ids as text and vectors as maps.
local eventTypes = { entity = "string", vector = "veer.Vec" }

---@param format string
local function write(format, ...)
    assert(output:write(format:format(...), "\n"))
end

---@param names string[]
---@return string
local function union(names)
    return '"' .. table.concat(names, '" | "') .. '"'
end

---@param records { name: string }[]
---@return string[]
local function namesOf(records)
    local names = {}
    for index, record in ipairs(records) do
        names[index] = record.name
    end
    return names
end

---@param class string The class that has the field.
---@param field veer.FieldInfo
---@return string
local function typeOf(class, field)
    local name = class == "veer.Event" and eventTypes[field.type] or luaTypes[field.type]
    if field.type == "choice" then
        name = union(field.choices)
    elseif field.type == "record" then
        name = class .. "." .. field.name
    end
    return field.isList and "(" .. name .. ")[]" or name
end

---@param class string
---@param help string
---@param fields veer.FieldInfo[]
---@param ownLines? string Fields that the tables do not list.
local function writeClass(class, help, fields, ownLines)
    write("\n---%s\n---@class %s%s", help, class, ownLines or "")
    for _, field in ipairs(fields) do
        local unit = field.unit == "" and "" or " In " .. field.unit .. "."
        local mark = field.isRequired and "" or "?"
        write("---@field %s%s %s %s%s", field.name, mark, typeOf(class, field), field.help, unit)
    end
    for _, field in ipairs(fields) do
        if field.type == "record" then
            writeClass(class .. "." .. field.name, field.help, field.fields)
        end
    end
end

--- The fields of all the records, each name once.
---@param records veer.RecordInfo[]
---@return veer.FieldInfo[]
local function mergedFields(records)
    local fields, byName = {}, {}
    for _, record in ipairs(records) do
        for _, field in ipairs(record.fields) do
            local first = byName[field.name]
            if first then
                first.help = first.help .. ", `" .. record.name .. "`"
            else
                field.isRequired, field.unit, field.help = false, "", "Of `" .. record.name .. "`"
                fields[#fields + 1], byName[field.name] = field, field
            end
        end
    end
    return fields
end

local components, commands, events = veer.listComponents(), veer.listCommands(), veer.listEvents()

write("---@meta _\n-- Annotations for the Lua language server. This file is generated, and is never run.\n")
write("---@alias veer.ComponentName %s | string", union(namesOf(components)))
write("---@alias veer.EventName %s | string", union(namesOf(events)))
write("\n---@class veer.Components")
for _, component in ipairs(components) do
    write("---@field %s? veer.component.%s %s", component.name, component.name, component.help)
end
for _, component in ipairs(components) do
    writeClass("veer.component." .. component.name, component.help, component.fields)
end

local commandLines = "\n---@field command " .. union(namesOf(commands)) .. "\n---@field value? any"
writeClass("veer.Command", "A change that takes effect before a step.", mergedFields(commands), commandLines)
local eventLines = "\n---@field name veer.EventName\n---@field tick integer\n---@field occurrence? veer.Occurrence"
writeClass("veer.Event", "Something that happened in a step.", mergedFields(events), eventLines)
assert(output:close())
