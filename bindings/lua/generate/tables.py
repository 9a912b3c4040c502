"""Writes generated.h and generated.c: the descriptions from which src/ converts and calls."""

from typing import Iterator

import header
import rules
from interface import Interface, Item, Record, Routine, short

BANNER = "// Generated from the C interface's headers by bindings/lua/generate. Do not edit."


def members(name: str, holder: str, items: list[Item]) -> Iterator[str]:
    yield f"static const Member {name}[] = {{"
    for item in items:
        count = f"offsetof({holder}, {item.count})" if item.count else "0"
        flag = f"offsetof({holder}, {item.flag})" if item.flag else "NO_FLAG"
        yield (
            f'    {{"{item.name}", &{item.converter}_type, SHAPE_{item.shape.upper()}, '
            f"NIL_IS_{item.when_nil.upper()}, offsetof({holder}, {item.field}), {count}, {flag}}},"
        )
    yield "    {NULL},\n};"


def enum_table(enum: header.Enum) -> Iterator[str]:
    name = short(enum.name)
    yield f"static const Choice {name}_choices[] = {{"
    for value in enum.values:
        yield f'    {{"{header.camel_case(value.short_name)}", {value.name}}},'
    yield "    {NULL},\n};"
    yield f"const Type {name}_type = {{sizeof({enum.name}), read_choice, push_choice, .choices = {name}_choices}};\n"


def class_table(handle: str) -> str:
    return (
        f"const Type {short(handle)}_type = {{sizeof({handle}), read_object, push_object, "
        f'.name = "{header.pascal_case(handle)}", .destroy = {handle}_destroy}};\n'
    )


def record_table(record: Record) -> Iterator[str]:
    struct, name = record.struct, short(record.struct.name)
    yield from members(f"{name}_members", struct.name, record.items)
    settings = [f".members = {name}_members"]
    if struct.defaults:
        yield f"static void fill_{name}(void* out) {{\n    {struct.defaults}(out, sizeof({struct.name}));\n}}"
        settings.append(f".fill = fill_{name}")
    if struct.is_sized or struct.name in rules.CLOSED:
        settings.append(".is_closed = true")
    yield f"const Type {name}_type = {{sizeof({struct.name}), read_record, push_record, {', '.join(settings)}}};\n"


def frame_struct(routine: Routine, frame: str) -> Iterator[str]:
    """An output is stored in the frame itself, and so has one star fewer than the parameter."""
    parameters = [parameter for parameter in routine.function.parameters if parameter.name not in routine.supplied]
    yield f"typedef struct {frame} {{"
    for parameter in parameters:
        c_type = parameter.c_type[:-1] if parameter.name.startswith("out_") else parameter.c_type
        yield f"    {c_type} {parameter.name};"
    for item in routine.arguments:
        if all(parameter.name != item.field for parameter in parameters):
            yield f"    veer_{item.converter} {item.field};"
    yield f"    char end;\n}} {frame};"


def routine_table(interface: Interface, routine: Routine) -> Iterator[str]:
    function, name = routine.function, short(routine.function.name)
    frame = f"{name}_frame"
    yield from frame_struct(routine, frame)
    yield from members(f"{name}_arguments", frame, routine.arguments)
    yield from members(f"{name}_results", frame, routine.results)

    passed = [
        routine.supplied.get(parameter.name)
        or f"{'&' * parameter.name.startswith('out_')}(({frame}*)frame)->{parameter.name}"
        for parameter in function.parameters
    ]
    yield f"static veer_status run_{name}(Call* call, void* frame) {{"
    yield f"    return {function.name}({', '.join(passed)});\n}}"

    outputs = [member for member in function.members if member.direction == "out"]
    settings = {
        "owner": f"&{short(routine.owner)}_type" if routine.owner else "NULL",
        "name": f'"{routine.name}"',
        "run": f"run_{name}",
        "frame_size": f"sizeof({frame})",
        "arguments": f"{name}_arguments",
        "results": f"{name}_results",
        "argument_count": len(routine.arguments),
        "dimensions": 0 if "dimensions" in routine.supplied else 3,
        "lends": int(any(member.is_lent or has_pointers(interface.model, member.type) for member in outputs)),
        "returns_ids": int(interface.holds_id(routine.results)),
    }
    yield f"const Function {name}_function = {{{', '.join(f'.{key} = {value}' for key, value in settings.items())}}};\n"


def has_pointers(model: header.Model, type_name: str) -> bool:
    fields = model.structs[type_name].fields if type_name in model.structs else []
    return any(field.pointers or has_pointers(model, field.type) for field in fields)


def declarations(interface: Interface) -> Iterator[str]:
    yield BANNER
    yield '#ifndef VEER_LUA_GENERATED_H\n#define VEER_LUA_GENERATED_H\n\n#include "functions.h"\n'
    for name in [*interface.enums, *interface.classes, *interface.records]:
        yield f"extern const Type {short(name)}_type;"
    for routine in interface.routines:
        yield f"extern const Function {short(routine.function.name)}_function;"
    yield "\n/// Each ends with null."
    yield "extern const Type* const generated_classes[];"
    yield "extern const Function* const generated_functions[];\n\n#endif"


def definitions(interface: Interface) -> Iterator[str]:
    yield BANNER
    yield '#include "generated.h"\n#include "objects.h"\n#include "shortcuts.h"\n'
    for enum in interface.enums.values():
        yield from enum_table(enum)
    yield from map(class_table, interface.classes)
    for record in interface.records.values():
        yield from record_table(record)
    for routine in interface.routines:
        yield from routine_table(interface, routine)

    yield "const Type* const generated_classes[] = {"
    yield from (f"    &{short(name)}_type," for name in interface.classes)
    yield "    NULL,\n};\n\nconst Function* const generated_functions[] = {"
    yield from (f"    &{short(each.function.name)}_function," for each in interface.routines if each.is_public)
    yield "    NULL,\n};"
