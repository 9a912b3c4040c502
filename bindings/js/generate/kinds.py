"""How each C type looks in TypeScript, and the functions that carry it in and out of the module's memory."""

from dataclasses import dataclass, replace

import rules
from header import Declaration, Member, Model, Struct, camel_case, pascal_case


@dataclass(frozen=True)
class Kind:
    """`put(call, at, value, key)` stores one, and `get(call, at)` reads one. `take(value, key)` checks one that
    is passed by value."""

    input_type: str
    output_type: str
    put: str
    get: str
    take: str = ""
    is_dimensional: bool = False  # It holds vectors that are 2D or 3D, so its types have the parameter V.


def plain(name: str, script_type: str) -> Kind:
    return Kind(script_type, script_type, f"memory.put{name}", f"memory.get{name}", f"checks.take{name}")


PLAIN_KINDS = {
    "double": plain("Double", "number"),
    "float": plain("Float", "number"),
    "int32_t": plain("Int32", "number"),
    "uint32_t": plain("Uint32", "number"),
    "size_t": plain("Uint32", "number"),
    "uint8_t": Kind("number", "number", "", "memory.getUint8"),
    "int64_t": plain("Count", "number"),
    "uint64_t": plain("Count", "number"),
    "veer_bool": plain("Boolean", "boolean"),
    "text": plain("Text", "string"),
    "veer_vec2": Kind("VectorLike", "Vec2", "vectors.putPlaneVector", "vectors.getPlaneVector"),
    "veer_float3": Kind("Vec3", "Vec3", "", "vectors.getFloatVector"),
    "veer_crowd_memory": Kind("host.CrowdMemory", "host.CrowdMemory", "memory.putCrowdMemory", "memory.getCrowdMemory"),
    "veer_value": Kind("unknown", "host.Value", "values.putValue", "values.getValue"),
}
BITS = plain("Bits", "bigint")
HOST_ID = Kind("host.Id", "host.Id", "ids.putId", "ids.getId")
COLOR = Kind("string", "string", "", "memory.getColor")
VECTOR = Kind("V", "V", "vectors.putVector", "vectors.getVector", is_dimensional=True)
WORLD_VECTOR = Kind("VectorLike", "Vec3", "vectors.putVector", "vectors.getVector")
# A missile's rotation is one angle in the plane.
ROTATION = Kind("VectorLike | number", "Vec3 | number", "vectors.putRotation", "vectors.getRotation")

TYPED_ARRAYS = {
    "float": "Float32Array",
    "uint8_t": "Uint8Array",
    "uint32_t": "Uint32Array",
    "uint64_t": "BigUint64Array",
    "veer_entity": "BigUint64Array",
}


class Kinds:
    """Also collects the structs that are asked for, so that only those are generated."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.inputs: dict[str, Struct] = {}
        self.outputs: dict[str, Struct] = {}
        self.enums: set[str] = set()

    def members(self, owner: Struct) -> list[Member]:
        return [member for member in owner.members if member.type not in rules.LEFT_OUT_TYPES]

    def collect(self, member: Member, found: dict[str, Struct]) -> None:
        struct = self.model.structs.get(member.type)
        if member.type in self.model.enums:
            self.enums.add(member.type)
        if struct and struct.name not in found and struct.name not in (*PLAIN_KINDS, "veer_vec"):
            found[struct.name] = struct
            for inner in self.members(struct):
                self.collect(inner, found)

    def of(self, owner: Declaration, member: Member) -> Kind:
        name = pascal_case(member.type)
        if member.type in self.model.handles or (member.type == "uint64_t" and owner.name in rules.BIGINT_FUNCTIONS):
            return BITS
        if member.type == "uint64_t" and owner.header in rules.HOST_ID_HEADERS and member.name in rules.HOST_ID_NAMES:
            return HOST_ID
        if member.type == "uint32_t" and member.name == "color":
            return COLOR
        if member.type == "veer_vec":
            return self.vector_kind(owner, member)
        if member.type in PLAIN_KINDS:
            return PLAIN_KINDS[member.type]
        if member.type in self.model.enums:
            choices = f"structs.{camel_case(member.type)}Choices"
            return Kind(f"types.{name}", f"types.{name}", f"{choices}.put", f"{choices}.get", f"{choices}.take")
        return self.struct_kind(self.model.structs[member.type], owner)

    def vector_kind(self, owner: Declaration, member: Member) -> Kind:
        if owner.header not in rules.PUBLIC_HEADERS | {"base"}:
            return WORLD_VECTOR
        return ROTATION if member.name == "rotation" else VECTOR

    def struct_kind(self, struct: Struct, owner: Declaration) -> Kind:
        name = pascal_case(struct.name)
        output_name = f"Full{name}" if struct.name in self.inputs and struct.name in self.outputs else name
        kind = Kind(f"types.{name}", f"types.{output_name}", f"structs.put{name}", f"structs.get{name}")
        if not any(self.of(struct, m).is_dimensional for m in self.members(struct) if m.type != struct.name):
            return kind
        if owner.header not in rules.CORE_HEADERS:
            return replace(kind, output_type=f"{kind.output_type}<Vec3>")
        return replace(
            kind, input_type=f"{kind.input_type}<V>", output_type=f"{kind.output_type}<V>", is_dimensional=True
        )

    def holds_host_id(self, owner: Declaration, member: Member) -> bool:
        struct = self.model.structs.get(member.type)
        inner = [each for each in self.members(struct) if each.type != struct.name] if struct else []
        is_id = member.type == "uint64_t" and self.of(owner, member) is HOST_ID
        return is_id or any(struct and self.holds_host_id(struct, each) for each in inner)

    def input_type(self, owner: Declaration, member: Member, names_dimensions: bool) -> str:
        """Only one member of a struct or call is given the parameter V, so that the others may take any form."""
        if member.shape == "array" and member.type in TYPED_ARRAYS:
            return TYPED_ARRAYS[member.type]
        text = self.of(owner, member).input_type
        if not names_dimensions:
            text = "VectorLike" if text == "V" else text.removesuffix("<V>")
        return f"readonly {text}[]" if member.shape == "array" else text

    def output_type(self, owner: Declaration, member: Member) -> str:
        if member.shape == "array" and member.type in TYPED_ARRAYS:
            return TYPED_ARRAYS[member.type]
        text = self.of(owner, member).output_type + ("[]" if member.shape == "array" else "")
        return f"{text} | null" if member.flag else text

    def first_dimensional(self, owner: Declaration, members: list[Member]) -> Member | None:
        candidates = (member for member in members if member.type not in self.model.callbacks)
        return next((member for member in candidates if self.of(owner, member).is_dimensional), None)

    def read(self, owner: Declaration, member: Member, places: tuple[str, str, str]) -> str:
        """An expression for the value, given the addresses of it, its count and its flag."""
        at, count_at, flag_at = places
        kind = self.of(owner, member)
        if member.shape == "array" and member.type in TYPED_ARRAYS:
            # The world's columns are shown in place. Whatever else is lent lasts only until the next call.
            copy = "" if owner.name in ("veer_world_column", "veer_world_interpolate") else ".slice()"
            return f"arrays.viewArray(call, {TYPED_ARRAYS[member.type]}, {at}, {count_at}){copy}"
        if member.shape == "array":
            return f"memory.getList(call, {at}, {count_at}, {self.model.size_of(member.type)}, {kind.get})"
        value = f"{kind.get}(call, {f'memory.getUint32(call, {at})' if member.shape == 'pointer' else at})"
        return f"memory.getBoolean(call, {flag_at}) ? {value} : null" if member.flag else value
