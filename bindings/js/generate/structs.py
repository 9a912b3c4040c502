"""For each struct and enum of the C interface: its type, and the functions that store and read it."""

import rules
from header import Enum, Member, Struct, Variable, camel_case, pascal_case
from kinds import HOST_ID, TYPED_ARRAYS, Kinds
from typescript import block, comment, from_c


def place_of(variable: Variable | None) -> str:
    return f"at + {variable.offset}" if variable else ""


def enum_type(enum: Enum) -> str:
    lines = [f'{comment(from_c(value.doc))}| "{camel_case(value.short_name)}"' for value in enum.values]
    return f"{comment(from_c(enum.doc))}export type {pascal_case(enum.name)} =\n" + "\n".join(lines) + ";"


def enum_choices(enum: Enum) -> str:
    numbers = ", ".join(f"{camel_case(value.short_name)}: {value.value}" for value in enum.values)
    name = camel_case(enum.name)
    return f"export const {name}Choices = /* @__PURE__ */ memory.choices({{ {numbers} }});"


def input_interface(kinds: Kinds, struct: Struct) -> str:
    first = kinds.first_dimensional(struct, kinds.members(struct))
    lines = []
    for member in kinds.members(struct):
        text = kinds.input_type(struct, member, member is first)
        declaration = f": {text}" if rules.is_required(struct, member) else f"?: {text} | null | undefined"
        lines.append(f"{comment(from_c(member.variable.doc))}readonly {camel_case(member.name)}{declaration};")
    name = pascal_case(struct.name) + ("<V extends VectorLike = VectorLike>" if first else "")
    return comment(from_c(struct.doc)) + block(f"export interface {name}", lines)


def output_interface(kinds: Kinds, struct: Struct) -> str:
    lines = []
    for member in kinds.members(struct):
        text = kinds.output_type(struct, member) + (" | null" if kinds.of(struct, member) is HOST_ID else "")
        lines.append(f"{comment(from_c(member.variable.doc))}{camel_case(member.name)}: {text};")
    name = kinds.struct_kind(struct, struct).output_type.removeprefix("types.").replace("<V>", "<V = Vec2>")
    return comment(from_c(struct.doc)) + block(f"export interface {name}", lines)


def store_statement(kinds: Kinds, struct: Struct, member: Member) -> str:
    kind, at, key = kinds.of(struct, member), place_of(member.variable), camel_case(member.name)
    size = kinds.model.size_of(member.type)
    if member.shape == "array" and member.type in TYPED_ARRAYS:
        share = "lendArray" if member.variable.is_const else "shareArray"
        return f'arrays.{share}(call, {TYPED_ARRAYS[member.type]}, {at}, {key}Field, "{key}");'
    if member.shape == "array":
        return f'memory.putList(call, {at}, {size}, {kind.put}, {key}Field, "{key}");'
    if member.shape == "pointer":
        return f'memory.putAddress(call, {at}, memory.store(call, {size}, {kind.put}, {key}Field, "{key}"));'
    return f'{kind.put}(call, {at}, {key}Field, "{key}");'


def store_member(kinds: Kinds, struct: Struct, member: Member) -> str:
    statement = store_statement(kinds, struct, member)
    if rules.is_required(struct, member):
        return statement
    condition = f"if (checks.isGiven({camel_case(member.name)}Field))"
    if member.flag:
        return block(condition, [f"memory.putAddress(call, {place_of(member.flag)}, 1);", statement])
    if kinds.of(struct, member) is HOST_ID:
        return f"{condition} {statement}\nelse ids.putMissingId(call, {place_of(member.variable)}, value, key);"
    return f"{condition} {statement}"


def put_function(kinds: Kinds, struct: Struct) -> str:
    name, members = pascal_case(struct.name), kinds.members(struct)
    keys = [camel_case(member.name) for member in members]
    lines = ["const record = checks.takeRecord(value, key);"]
    if struct.defaults:
        lines.append(f"call.engine.exports.{struct.defaults}(at, {struct.size});")
    body = [f"const {key}Field = record.{key};" for key in keys]
    body += [store_member(kinds, struct, member) for member in members]
    if struct.name in rules.FURTHER_CHECKS:
        body.append(f"checks.{rules.FURTHER_CHECKS[struct.name]}(record);")
    if rules.refuses_unknown_fields(struct):
        body.insert(0, f"checks.refuseOthers(record, {keys});")
    lines.append(block("try", body) + block(" catch (error)", ["throw within(key, error);"]))
    return block(f"export function put{name}(call: Call, at: number, value: unknown, key: Key): void", lines)


def get_function(kinds: Kinds, struct: Struct) -> str:
    lines = []
    for member in kinds.members(struct):
        places = (place_of(member.variable), place_of(member.count), place_of(member.flag))
        lines.append(f"{camel_case(member.name)}: {kinds.read(struct, member, places)},")
    result = kinds.struct_kind(struct, struct).output_type.replace("<V>", "<AnyVec>")
    returned = block("return", lines, f"}} as {result};")
    return block(f"export function get{pascal_case(struct.name)}(call: Call, at: number): {result}", [returned])


def types(kinds: Kinds) -> list[str]:
    parts = [enum_type(enum) for enum in kinds.model.enums.values() if enum.name in kinds.enums]
    parts += [input_interface(kinds, struct) for struct in kinds.inputs.values()]
    parts += [output_interface(kinds, struct) for struct in kinds.outputs.values()]
    return [part.replace("types.", "") for part in parts]


def codecs(kinds: Kinds) -> list[str]:
    parts = [enum_choices(enum) for enum in kinds.model.enums.values() if enum.name in kinds.enums]
    parts += [put_function(kinds, struct) for struct in kinds.inputs.values()]
    parts += [get_function(kinds, struct) for struct in kinds.outputs.values()]
    return [part.replace("structs.", "") for part in parts]
