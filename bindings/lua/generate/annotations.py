"""Writes the annotations of the generated functions and types, for the Lua language server.

A struct that is both given and returned has two classes: veer.X as a result, with every field, and veer.XLike as an
argument, whose fields may be left out.
"""

import re
import textwrap
from typing import Iterator

import header
from interface import Interface, Item, Record, Routine, short

WHOLE_NUMBERS = ("int32", "int64", "size", "uint32", "uint8", "int32_index", "size_index", "uint32_index")

# As a result, and where that differs as an argument.
BUILT_IN = {
    **{name: ("integer",) for name in WHOLE_NUMBERS},
    **{name: ("boolean",) for name in ("boolean", "flag")},
    **{name: ("string",) for name in ("text", "hash")},
    "behavior_callback": ("veer.Steer",),
    "command_callback": ("veer.Apply",),
    "declared_field": ("veer.Field",),
    "system_callback": ("veer.System",),
    "cast_callback": ("veer.ObstacleQuery",),
    "crowd_memory": ("veer.CrowdMemory",),
    "double": ("number",),
    "entity": ("veer.Entity", "veer.EntityLike"),
    "entity_halves": ("veer.Entity",),
    "event": ("veer.Event",),
    "float": ("number",),
    "float3": ("veer.Vec",),
    "id": ("veer.Id",),
    "original": ("veer.Original",),
    "random_callback": ("veer.RandomSource",),
    "rotation": ("veer.Rotation",),
    "uint64": ("integer", "veer.Bits"),
    "value": ("any",),
    "vec": ("veer.Vec", "veer.VecLike"),
    "vec2": ("veer.Vec", "veer.VecLike"),
}

# Arguments of which more is known than their converter says.
NARROWED = {"component": "veer.ComponentName", "command": "veer.Command", "commands": "veer.Command"}

# Results that C gives as 0 and Lua as nil.
MAY_BE_NIL = {"veer_batch_report", "veer_scene", "veer_world_entity_at", "veer_world_find", "veer_world_find_prefab"}
NIL_FIELDS = {"entity", "prefab", "world", "firstRejected"}

# The host is asked where these are, by an id.
PARENTS = {"veer_threat": " : veer.Located", "veer_leader": " : veer.Located"}


def respell(doc: str) -> str:
    """A comment of the C interface, in the words of Lua."""
    doc = re.sub(r"\b(veer_)?[a-z]+(_[a-z]+)+", lambda name: header.camel_case(name[0]), doc)
    doc = doc.replace(" The caller destroys it.", "").replace(", or 0.", ", or nil.")
    return doc.replace("Null", "Nil").replace("null", "nil")


def comment(doc: str) -> Iterator[str]:
    return (f"---{line}" for line in textwrap.wrap(respell(doc), 114))


def class_name(record: Record, as_input: bool) -> str:
    suffix = "Like" if as_input and record.is_result else ""
    return f"veer.{header.pascal_case(record.struct.name)}{suffix}"


def type_of(interface: Interface, item: Item, as_input: bool) -> str:
    if item.shape == "bytes":
        return "string"
    if item.shape == "array" and item.converter == "float" and as_input:
        return "veer.Floats"
    if as_input and item.name in NARROWED and item.converter in BUILT_IN:
        name = NARROWED[item.name]
    elif item.converter in BUILT_IN:
        name = BUILT_IN[item.converter][-1 if as_input else 0]
    elif record := interface.records.get(f"veer_{item.converter}"):
        name = class_name(record, as_input)
    else:
        name = f"veer.{header.pascal_case(item.converter)}"
    return f"{name}[]" if item.shape == "array" else name


def optional_mark(holder: str, item: Item, as_input: bool) -> str:
    if as_input:
        return "?" * (item.when_nil != "error")
    is_nil_field = holder in MAY_BE_NIL and item.name in NIL_FIELDS
    return "?" * (item.may_be_absent or is_nil_field or item.converter == "id")


def enum_alias(enum: header.Enum) -> Iterator[str]:
    yield from comment(enum.doc)
    yield f"---@alias veer.{header.pascal_case(enum.name)}"
    for value in enum.values:
        yield f'---| "{header.camel_case(value.short_name)}"' + (f" # {respell(value.doc)}" if value.doc else "")
    yield ""


def record_class(interface: Interface, record: Record, as_input: bool) -> Iterator[str]:
    name = record.struct.name
    yield from comment(record.struct.doc.replace(" In an array all have the same `size`.", ""))
    yield f"---@class {class_name(record, as_input)}{PARENTS.get(name, '')}"
    for item in record.items:
        mark = optional_mark(name, item, as_input)
        counting = " Counted from 1." if item.converter.endswith("_index") else ""
        doc = f"{respell(item.doc)}{counting}".strip()
        yield f"---@field {item.name}{mark} {type_of(interface, item, as_input)} {doc}".rstrip()
    yield ""


def routine_stub(interface: Interface, routine: Routine) -> Iterator[str]:
    name = routine.function.name
    arguments = [item for item in routine.arguments if item.name != "self"]
    yield from comment(routine.function.doc)
    for item in arguments:
        counting = " Counted from 1." if item.converter.endswith("_index") else ""
        yield f"---@param {item.name}{optional_mark(name, item, True)} {type_of(interface, item, True)}{counting}"
    for item in routine.results:
        yield f"---@return {type_of(interface, item, False)}{optional_mark(name, item, False)} {item.name}"
    table = f"veer.{header.pascal_case(routine.owner)}" if routine.owner else "veer"
    separator = "." if arguments == routine.arguments else ":"
    yield f"function {table}{separator}{routine.name}({', '.join(item.name for item in arguments)}) end\n"


def object_class(handle: header.Handle) -> Iterator[str]:
    name = f"veer.{header.pascal_case(handle.name)}"
    yield from comment(handle.doc)
    yield f"---@class {name}\n{name} = {{}}\n"
    yield f"---Frees the {short(handle.name).replace('_', ' ')} now, as the collector would in time."
    yield f"function {name}:dispose() end\n"


def annotations(interface: Interface, written_out: str) -> Iterator[str]:
    """`written_out` has the annotations of the functions in src/. It may use the classes."""
    yield "---@meta veer\n-- Annotations for the Lua language server. This file is generated, and is never run.\n"
    yield "---@class veer\nlocal veer = {}\n"
    for name in interface.classes:
        yield from object_class(interface.model.handles[name])
    for enum in interface.enums.values():
        yield from enum_alias(enum)
    for record in interface.records.values():
        if record.is_result:
            yield from record_class(interface, record, False)
        if record.is_input:
            yield from record_class(interface, record, True)
    for routine in interface.routines:
        if routine.is_public:
            yield from routine_stub(interface, routine)
    yield written_out
    yield "return veer"
