"""The C interface as it stands: its enums, structs and entry points."""

import rules
from header import Function, Struct
from kinds import (
    MODEL,
    block,
    declared_type,
    enumerator_name,
    identifier,
    is_opaque,
    raw_type,
    summary,
    type_name,
    words,
)


def enums() -> list[str]:
    lines = []
    for enum in MODEL.enums.values():
        body = []
        for value in enum.values:
            doc = summary(value.doc or words(value.short_name))
            body += [doc, f"{enumerator_name(value.short_name)} = {value.value},"]
        lines += [summary(enum.doc), *block(f"public enum {type_name(enum.name)}", body)]
    return lines


def raw_struct(struct: Struct) -> list[str]:
    access = "private" if is_opaque(struct.name) else "public"
    body = [
        f"{access} fixed {declared_type(field)} {field.name}[{field.length}];"
        if field.length > 1
        else f"{access} {declared_type(field)} {identifier(field.name)};"
        for field in struct.fields
    ]
    if is_opaque(struct.name):
        return [summary(struct.doc), *block(f"public unsafe struct {type_name(struct.name)}", body)]
    return block(f"internal unsafe struct {struct.name}", body)


def entry_point(name: str, returns: str, parameters: list[str]) -> list[str]:
    return [
        "[DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]",
        f"public static extern {returns} {name}({', '.join(parameters)});",
    ]


def imported(function: Function) -> list[str]:
    parameters = [f"{declared_type(each)} {identifier(each.name)}" for each in function.parameters]
    return entry_point(function.name, raw_type(function.returns.replace("const char*", "text")), parameters)


def entry_points() -> list[str]:
    """The names that the native library must export."""
    return [*MODEL.functions, *(struct.defaults for struct in MODEL.structs.values() if struct.defaults)]


def source() -> list[str]:
    # On Windows, "veer.dll" would be the same file as this assembly.
    lines, body = enums(), ['private const string Name = "veer_native";']
    for struct in MODEL.structs.values():
        if struct.name not in rules.SAME_LAYOUT:
            lines += raw_struct(struct)
        if struct.defaults:
            body += entry_point(struct.defaults, "ErrorCode", [f"{struct.name}* defaults", "nuint size"])
    for function in MODEL.functions.values():
        body += imported(function)
    return lines + block("internal static unsafe class Native", body)
