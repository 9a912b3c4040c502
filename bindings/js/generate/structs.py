"""For each struct and enum of the C interface: its type, and the functions that store and read it."""

from itertools import groupby
from typing import Sequence

import rules
from header import Enum, Member, Struct, Variable, camel_case, pascal_case
from kinds import HOST_ID, PLAIN_KINDS, TYPED_ARRAYS, VECTOR, WORLD_VECTOR, Kinds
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


def double_at(member: Member, axis: int = 0) -> str:
    return f"call.engine.doubles[(at >> 3) + {member.variable.offset // 8 + axis}]"


def store_vector(member: Member, otherwise: str) -> str:
    """The usual vector is written out. An engine inlines only so many calls, and learns a shape for each place."""
    field = f"{camel_case(member.name)}Field"
    stores = [f"{double_at(member, axis)} = {value};" for axis, value in enumerate(("x", "y", "z ?? 0"))]
    fits = '(z === undefined ? (call.dimensions ||= 2) === 2 : typeof z === "number" && (call.dimensions ||= 3) === 3)'
    usual = [
        f"const {{ x, y, z }} = {field} as Partial<Vec3>;",
        block(f'if (typeof x === "number" && typeof y === "number" && {fits})', stores) + f" else {otherwise}",
    ]
    return block(f'if (typeof {field} === "object" && {field} !== null)', usual) + f" else {otherwise}"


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
    statement = f'{kind.put}(call, {at}, {key}Field, "{key}");'
    return store_vector(member, statement) if kind is VECTOR else statement


def is_stored_whole(kinds: Kinds, struct: Struct, member: Member) -> bool:
    """Such a member needs its default only when it is left out."""
    is_plain = kinds.of(struct, member) in (PLAIN_KINDS["double"], VECTOR, WORLD_VECTOR, HOST_ID)
    return is_plain and member.shape == "value" and not member.flag


def words_of(kinds: Kinds, member: Member) -> range:
    return range(member.variable.offset // 4, (member.variable.offset + kinds.model.size_of(member.type)) // 4)


def put_defaults(words: Sequence[int]) -> str:
    """A few are written out, like vectors."""
    if len(words) > 6:
        return f"memory.putDefaults(call, at, defaults, {words[0]}, {words[-1] + 1});"
    return " ".join(f"call.engine.words[(at >> 2) + {word}] = defaults[{word}] as number;" for word in words)


def start_with_defaults(kinds: Kinds, struct: Struct) -> list[str]:
    index = list(kinds.inputs).index(struct.name)
    learn = f'memory.learnDefaults(call, at, {struct.size}, {index}, "{struct.defaults}")'
    members = [member for member in kinds.members(struct) if is_stored_whole(kinds, struct, member)]
    stored = {word for member in members for word in words_of(kinds, member)}
    runs = groupby(range(struct.size // 4), stored.__contains__)
    copies = [put_defaults(list(words)) for is_stored, words in runs if not is_stored]
    return [f"const defaults = call.engine.defaults[{index}] ?? {learn};", *copies]


def store_member(kinds: Kinds, struct: Struct, member: Member) -> str:
    kind, key, at = kinds.of(struct, member), camel_case(member.name), place_of(member.variable)
    statement = store_statement(kinds, struct, member)
    if rules.is_required(struct, member):
        return statement
    flagging = [f"call.engine.words[({place_of(member.flag)}) >> 2] = 1;"] if member.flag else []
    branches = [block(f"if (checks.isGiven({key}Field))", [*flagging, statement])]
    if kind is PLAIN_KINDS["double"] and member.shape == "value":
        # Written out, for a JavaScript engine would box a number that it passes to a function.
        storing = f"{double_at(member)} = {key}Field;"
        branches.insert(0, block(f'if (typeof {key}Field === "number")', [*flagging, storing]))
    if kind is HOST_ID and not member.flag:
        branches.append(f"ids.putMissingId(call, {at}, value, key);")
    elif struct.defaults and is_stored_whole(kinds, struct, member):
        branches.append(f"{{ {put_defaults(words_of(kinds, member))} }}")
    return " else ".join(branches)


def put_function(kinds: Kinds, struct: Struct) -> str:
    name, members = pascal_case(struct.name), kinds.members(struct)
    keys = [camel_case(member.name) for member in members]
    lines = ["const record = checks.takeRecord(value, key);"]
    if struct.defaults:
        lines += start_with_defaults(kinds, struct)
    body = [f"const {key}Field = record.{key};" for key in keys]
    body += [store_member(kinds, struct, member) for member in members]
    if struct.name in rules.FURTHER_CHECKS:
        body.append(f"checks.{rules.FURTHER_CHECKS[struct.name]}(record);")
    if rules.refuses_unknown_fields(struct):
        is_other = " && ".join(f'name !== "{key}"' for key in keys)
        body.insert(0, f"for (const name in record) if ({is_other}) checks.refuseOthers(record, {keys});")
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
