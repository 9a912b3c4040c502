"""The public counterparts of the C structs.

One that a caller fills remembers which properties were set. The others have the library's defaults, also in
`default` and in a new array.
"""

import rules
from header import Member, Struct, pascal_case
from kinds import (
    MODEL,
    array_from_c,
    array_to_c,
    block,
    from_c,
    has_spans,
    identifier,
    is_converted,
    is_object,
    is_plain,
    optional,
    public_type,
    summary,
    to_c,
    type_name,
    value_type,
    words,
)
from required import required_fields


def reached(kinds: list[str]) -> set[str]:
    """These structs, and those within them."""
    found: set[str] = set()
    while kinds:
        kind = kinds.pop()
        if is_converted(kind) and kind not in found:
            found.add(kind)
            kinds += [member.type for member in MODEL.structs[kind].members]
    return found


INPUTS = reached(
    [member.type for function in MODEL.functions.values() for member in function.members if member.direction != "out"]
    + rules.CALLBACK_INPUTS
    + rules.CALLBACK_RESULTS
)


def property_name(struct: Struct, member: Member) -> str:
    name = pascal_case(member.name)
    return f"{name}Value" if name == type_name(struct.name) else name


def property_type(struct: Struct, member: Member) -> str:
    if member.shape != "array":
        return value_type(member)
    if has_spans(struct.name):
        return f"{'ReadOnlySpan' if member.variable.is_const else 'Span'}<{public_type(member.type)}>"
    return f"{'ReadOnlyMemory' if struct.name in INPUTS else 'ArraySegment'}<{public_type(member.type)}>"


def is_pinned(struct: Struct, member: Member) -> bool:
    return has_spans(struct.name) and member.shape == "array" and is_plain(member.type)


def read(member: Member, raw: str, old: str = "default") -> str:
    value = f"{raw}.{identifier(member.variable.name)}"
    if member.shape == "array":
        assert member.count
        return array_from_c(member.type, value, f"{raw}.{member.count.name}", old)
    if member.count:
        return f"Lent.Text({value}, {raw}.{member.count.name})"
    converted = from_c(member.type, value, old)
    return optional(member, f"{raw}.{member.flag.name}", converted) if member.flag else converted


def result_struct(struct: Struct) -> list[str]:
    name = type_name(struct.name)
    assignments, properties = [], []
    for member in struct.members:
        own = property_name(struct, member)
        assignments.append(f"{own} = {read(member, 'raw', 'default' if member.flag else f'old.{own}')};")
        properties.append(summary(member.variable.doc or words(member.name), pascal_case))
        properties.append(f"public {property_type(struct, member)} {own} {{ get; }}")
    body = block(f"internal unsafe {name}(in {struct.name} raw, in {name} old)", assignments) + properties
    return block(f"public readonly partial record struct {name}", body)


def is_data(member: Member) -> bool:
    """Whether it can have another default than nothing."""
    return member.shape == "value" and member.type != "text" and not is_object(member.type)


def is_agent_count(struct: Struct, member: Member) -> bool:
    return has_spans(struct.name) and member.name == "count"


def default_of(struct: Struct, member: Member) -> str:
    if is_agent_count(struct, member):
        return "Batch.AgentsIn(Positions.Length, Stride, Space)"
    if is_data(member):
        return read(member, "Defaults.Raw")
    return '""' if property_type(struct, member) == "string" else "default"


def write(struct: Struct, member: Member, value: str) -> str:
    """The statements that store a member in `raw`."""
    target, place = f"raw.{identifier(member.variable.name)}", property_name(struct, member)
    if member.shape == "array":
        assert member.count
        span = value if has_spans(struct.name) else f"{value}.Span"
        count = f"raw.{member.count.name} = (nuint){value}.Length;"
        return count if is_pinned(struct, member) else f"{target} = {array_to_c(member.type, span, place)}; {count}"
    if member.shape == "pointer":
        return f"{target} = call.Copy({to_c(member.type, value, place)});"
    if member.flag:
        there = to_c(member.type, f"{value}.GetValueOrDefault()", place)
        return f"raw.{member.flag.name} = {value}.HasValue ? 1 : 0; if ({value}.HasValue) {target} = {there};"
    return f"{target} = {to_c(member.type, value, place)};"


def defaults_class(struct: Struct) -> list[str]:
    fill = [f"{struct.name} raw = default;"]
    if struct.defaults:
        fill.append(f"VeerException.Check(Native.{struct.defaults}(&raw, (nuint)sizeof({struct.name})));")
    made = block(f"private static {struct.name} Make()", [*fill, "return raw;"])
    return block("private static class Defaults", [f"public static readonly {struct.name} Raw = Make();", *made])


def input_struct(struct: Struct) -> list[str]:
    name = type_name(struct.name)
    body, stores, loads = ["private ulong _given;"], [f"{struct.name} raw = Defaults.Raw;"], ["this = default;"]
    for index, member in enumerate(struct.members):
        own, kind, field = property_name(struct, member), property_type(struct, member), f"_{member.name}"
        is_given, doc = f"(_given & {1 << index}UL) != 0", member.variable.doc or words(member.name)
        store = f"if ({is_given}) {{ {write(struct, member, field)} }}"
        if is_agent_count(struct, member):
            store, doc = write(struct, member, own), "Of agents. By default, as many as there are positions."
        elif member.name in required_fields(struct.name) and not member.flag:
            store, doc = f'{store} else throw VeerException.Missing("{name}.{own}");', f"{doc} It must be set."
        stores.append(store)
        if is_data(member):
            loads.append(f"{own} = {read(member, 'raw')};")
        accessors = [
            f"readonly get => {is_given} ? {field}! : {default_of(struct, member)};",
            f"set {{ {field} = value; _given |= {1 << index}UL; }}",
        ]
        body += [f"private {'string?' if kind == 'string' else kind} {field};", summary(doc, pascal_case)]
        body += block(f"public {kind} {own}", accessors)
    body += block(f"internal readonly {struct.name} ToC(Call call)", [*stores, "return raw;"])
    if not has_spans(struct.name):
        body += block(f"internal {name}(in {struct.name} raw, in {name} old)", loads)
    form = "ref partial struct" if has_spans(struct.name) else "partial record struct"
    return block(f"public unsafe {form} {name}", body + defaults_class(struct))


def source() -> list[str]:
    lines = []
    for struct in MODEL.structs.values():
        if is_converted(struct.name):
            lines.append(summary(struct.doc or words(struct.name), pascal_case))
            lines += input_struct(struct) if struct.name in INPUTS else result_struct(struct)
    return lines
