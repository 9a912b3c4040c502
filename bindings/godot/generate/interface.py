"""The C interface as Godot's classes and methods."""

import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "tools" / "bindings"))

import header  # noqa: E402
import rules  # noqa: E402
from header import Function, Member  # noqa: E402

MODEL = header.load(pointer_size=8)
OBJECTS = [name for name in MODEL.handles if name != "veer_entity"]

# For each type that is no record: its Kind in src/tables.hpp, its type in Godot, and that of an array of it.
PLAIN = {
    "veer_bool": ("boolean", "bool", "PackedInt32Array"),
    "uint8_t": ("uint8", "int", "PackedByteArray"),
    "int32_t": ("int32", "int", "PackedInt32Array"),
    "uint32_t": ("uint32", "int", "PackedInt32Array"),
    "int64_t": ("int64", "int", "PackedInt64Array"),
    "uint64_t": ("uint64", "int", "PackedInt64Array"),
    "size_t": ("size", "int", "PackedInt64Array"),
    "float": ("float32", "float", "PackedFloat32Array"),
    "double": ("float64", "float", "PackedFloat64Array"),
    "text": ("text", "String", "PackedStringArray"),
    "veer_vec": ("vec", "Vector3", "PackedVector3Array"),
    "veer_vec2": ("vec2", "Vector2", "PackedVector2Array"),
    "veer_float3": ("float3", "Vector3", "PackedVector3Array"),
    "veer_value": ("value", "Variant", "Array"),
    "veer_entity": ("entity", "int", "PackedInt64Array"),
}
PLAIN |= {name: ("opaque", "PackedInt32Array", "Array") for name, struct in MODEL.structs.items() if not struct.members}


@dataclass
class Method:
    class_name: str
    name: str
    doc: str
    is_static: bool
    parameters: list[tuple[str, str]] = field(default_factory=list)  # Names and types.
    required: int = 0
    result: str = "bool"
    function: Function | None = None  # Without one, src/ has a function of the method's name.

    @property
    def dimensions(self) -> int:
        return int(self.class_name[-2]) if self.class_name.endswith(("2D", "3D")) else 0


def class_of(handle: str) -> str:
    return rules.CLASS_NAMES.get(handle, f"Veer{header.pascal_case(handle)}")


def is_written(member: Member) -> bool:
    """Whether it is the caller's array of numbers, which the library writes."""
    return member.shape == "array" and not member.variable.is_const and member.direction != "inout"


def godot_type(member: Member, dimensions: int, is_argument: bool) -> str:
    takes_several = member.type == "veer_entity" and member.shape != "array" or member.type == "text" and member.count
    if member.flag or is_argument and (is_written(member) or takes_several and member.shape == "value"):
        return "Variant"
    if member.type in PLAIN:
        name = PLAIN[member.type][2 if member.shape == "array" else 1]
        return name.replace("Vector3", "Vector2") if dimensions == 2 else name
    if member.shape == "array":
        return "Array"
    if member.type in MODEL.enums:
        return f"Veer.{header.pascal_case(member.type)}"
    if member.type in OBJECTS:
        is_made_here = member.type == "veer_world" and not is_argument
        return class_of(member.type) + (f"{dimensions}D" if is_made_here else "")
    return "Callable" if member.type in MODEL.callbacks else "Dictionary"


def makes_world(function: Function) -> bool:
    def holds(member: Member) -> bool:
        struct = MODEL.structs.get(member.type)
        return member.type == "veer_world" or any(m.type == "veer_world" for m in (struct.members if struct else []))

    return any(member.direction == "out" and holds(member) for member in function.members)


def place_of(function: Function) -> tuple[str | None, bool]:
    """The handle whose class has the function, if any, and whether it is static there."""
    first = function.members[0] if function.members else None
    if first and first.direction == "in" and first.type in OBJECTS and not function.name.endswith("_create"):
        return first.type, False
    if makes_world(function):
        return "veer_world", True
    return next((name for name in OBJECTS if function.name == f"{name}_create"), None), True


def methods_of(function: Function) -> list[Method]:
    """One method, or where its types depend on the dimensions, one in the 2D class and one in the 3D class."""
    handle, is_static = place_of(function)
    name = rules.RENAMED.get(function.name) or function.name.removeprefix(f"{handle}_").removeprefix("veer_")
    members = function.members[0 if is_static else 1 :]
    has_vectors = makes_world(function) or any(m.type == "veer_vec" or m.name == "dimensions" for m in members)
    arguments = [m for m in members if (m.direction != "out" or is_written(m)) and m.name != "dimensions"]
    results = [m for m in members if m.direction != "in" and not is_written(m)]

    methods = []
    for dimensions in (2, 3) if has_vectors and handle in (None, "veer_world") else (0,):
        class_name = (class_of(handle) if handle else "Veer") + (f"{dimensions}D" if dimensions else "")
        method = Method(class_name, name, function.doc, is_static, function=function)
        for member in arguments:
            method.parameters.append((member.name, godot_type(member, dimensions, True)))
            if not member.is_optional and (function.name, member.name) not in rules.DEFAULTED:
                method.required = len(method.parameters)
        if results:
            method.result = godot_type(results[0], dimensions, False) if len(results) == 1 else "Dictionary"
        elif function.returns != "veer_status":
            method.result = "String" if "char" in function.returns else "int"
        methods.append(method)
    return methods


def written_out(class_name: str, signature: str, doc: str) -> Method:
    name, listed, result = re.findall(r"^(\w+)\((.*)\) -> (\w+)$", signature)[0]
    parameters = re.findall(r"(\w+): (\w+)", listed)
    return Method(class_name, name, doc, class_name == "Veer", parameters, len(parameters) - listed.count("="), result)


def all_methods() -> list[Method]:
    left_out = rules.LEFT_OUT | {f"{name}_destroy" for name in OBJECTS}
    methods = [m for each in MODEL.functions.values() if each.name not in left_out for m in methods_of(each)]
    return methods + [written_out(*entry) for entry in rules.WRITTEN_OUT]


def all_classes() -> dict[str, tuple[str, str]]:
    """Each class's parent and help, parents first."""
    classes = {"Veer": ("Object", "Veer's constants, and the functions that take no vector.")}
    classes |= {class_of(name): ("RefCounted", MODEL.handles[name].doc) for name in OBJECTS}
    for parent in ("Veer", class_of("veer_world")):
        classes |= {f"{parent}{n}D": (parent, f"{parent} with Vector{n}.") for n in (2, 3)}
    return classes
