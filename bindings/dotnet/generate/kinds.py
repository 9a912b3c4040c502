"""What each C type is in C#, and the expressions that convert it. Those to C use the `Call call` in scope."""

import re
from xml.sax.saxutils import escape

import header
import rules
from header import Member, Variable, camel_case, pascal_case

MODEL = header.load(pointer_size=8)

NUMBERS = {
    "uint8_t": "byte",
    "int32_t": "int",
    "uint32_t": "uint",
    "int64_t": "long",
    "uint64_t": "ulong",
    "float": "float",
    "double": "double",
}
KEYWORDS = {"base", "event", "fixed", "in", "lock", "object", "out", "params", "ref", "string"}


def type_name(kind: str) -> str:
    return rules.RENAMED_TYPES.get(kind) or pascal_case(kind)


def enumerator_name(short_name: str) -> str:
    return short_name.upper() if re.fullmatch("[xyz]+", short_name) else pascal_case(short_name)


def identifier(name: str) -> str:
    return f"@{name}" if name in KEYWORDS else name


def is_object(kind: str) -> bool:
    return kind in MODEL.handles and kind != "veer_entity"


def is_opaque(kind: str) -> bool:
    return kind in MODEL.structs and not MODEL.structs[kind].members


def is_plain(kind: str) -> bool:
    """Whether C and C# can share its bytes."""
    return kind in NUMBERS or kind in MODEL.enums or kind in rules.SAME_LAYOUT or is_opaque(kind)


def is_converted(kind: str) -> bool:
    """Whether it is a struct with a generated counterpart."""
    return kind in MODEL.structs and not is_plain(kind) and kind not in rules.RAW_STRUCTS


def has_spans(kind: str) -> bool:
    """Whether it is a batch call's struct, whose arrays are used in place."""
    return kind in MODEL.structs and any(member.name == "stride" for member in MODEL.structs[kind].members)


def has_storage(member: Member) -> bool:
    """Whether a result holds an array that a later one could use again."""
    if member.shape == "array" or member.type == "veer_value":
        return True
    return is_converted(member.type) and any(map(has_storage, MODEL.structs[member.type].members))


def public_type(kind: str) -> str:
    simple = NUMBERS | rules.SAME_LAYOUT | rules.CALLBACKS | {"veer_bool": "bool", "size_t": "int", "text": "string"}
    return simple.get(kind) or type_name(kind)


def raw_type(kind: str) -> str:
    if kind in MODEL.handles:
        return "ulong"
    if kind in MODEL.callbacks:
        return "IntPtr"
    simple = {"veer_bool": "int", "size_t": "nuint", "char": "byte", "text": "byte*", "void": "void"}
    return public_type(kind) if is_plain(kind) else simple.get(kind, kind)


def declared_type(variable: Variable) -> str:
    return raw_type(variable.type) + "*" * variable.pointers


def value_type(member: Member) -> str:
    """The public type of a member that is no array. An optional struct is its own default."""
    is_class = member.type == "text" or is_object(member.type) or member.type in MODEL.callbacks
    return public_type(member.type) + ("?" if member.flag or (member.is_optional and is_class) else "")


def to_c(kind: str, value: str, place: str) -> str:
    if kind == "veer_bool":
        return f"{value} ? 1 : 0"
    if kind == "veer_entity":
        return f"{value}.Number"
    if kind == "size_t":
        return f'Call.Unsigned({value}, "{place}")'
    if kind == "text":
        return f'call.Text({value}, "{place}")'
    if is_object(kind):
        return f"call.Hold({value})"
    return value if is_plain(kind) else f"{value}.ToC(call)"


def array_to_c(kind: str, span: str, place: str) -> str:
    """A copy that lasts as long as the call."""
    if is_plain(kind):
        return f"({raw_type(kind)}*)call.Copy({span})"
    if kind == "text":
        return f'call.Texts({span}, "{place}")'
    item = f"in {public_type(kind)} item"
    return f"call.Copy({span}, static ({item}, Call call) => {to_c(kind, 'item', place)})"


def from_c(kind: str, value: str, old: str = "default") -> str:
    """`old` is an earlier result whose arrays may be used again."""
    if kind == "veer_bool":
        return f"{value} != 0"
    if kind == "veer_entity":
        return f"new Entity({value})"
    if kind == "size_t":
        return f"Lent.Count({value})"
    if kind == "text":
        return f"Lent.Text({value})"
    if is_object(kind):
        return f"new {type_name(kind)}({value}, Call.Current)"
    return value if is_plain(kind) else f"new {type_name(kind)}({value}, {old})"


def array_from_c(kind: str, items: str, count: str, old: str = "default") -> str:
    if is_plain(kind):
        return f"Lent.Copy(({public_type(kind)}*){items}, {count}, {old})"
    if kind == "text":
        return f"Lent.Texts({items}, {count}, {old})"
    convert = f"static (in {raw_type(kind)} item, in {public_type(kind)} old) => {from_c(kind, 'item', 'old')}"
    return f"Lent.Copy<{raw_type(kind)}, {public_type(kind)}>({items}, {count}, {old}, {convert})"


def optional(member: Member, is_there: str, value: str) -> str:
    return f"{is_there} != 0 ? {value} : default({value_type(member)})"


def home_of(name: str) -> tuple[str, str]:
    """The class and the name of a function's method. With `dimensions` the class also ends in 2D or 3D."""
    function = MODEL.functions[name]
    name = name.removesuffix("_with")
    if name in rules.MOVED:
        return rules.MOVED[name]
    owner = next((kind for kind in MODEL.handles if name == f"{kind}_create"), None)
    first = function.members[0] if function.members else None
    if not owner and first and is_object(first.type):
        owner = first.type
    if owner:
        return type_name(owner), pascal_case(name.removeprefix(f"{owner}_"))
    if first and first.name == "dimensions":
        return "Steer", pascal_case(name)
    return rules.CLASS_OF_HEADER.get(function.header, "Steer"), pascal_case(name)


def respelled(code: str) -> str:
    """A name of the C interface, as C# has it."""
    if code in MODEL.functions:
        return home_of(code)[1]
    if code.startswith("VEER_"):
        values = {value.name: value.short_name for enum in MODEL.enums.values() for value in enum.values}
        return enumerator_name(values.get(code, code.lower()))
    return public_type(code)


def summary(text: str, spell=camel_case) -> str:
    """A header's comment as XML documentation, with `spell` for the names of members."""
    text = escape(text).replace(", or 0.", ", or Entity.None.").replace("Fails", "Throws")
    text = re.sub(r"`([a-z_]+)`", lambda name: f"`{spell(re.sub('^(in)?out_', '', name[1]))}`", text)
    text = re.sub(r"\b(veer_\w+|VEER_\w+)(\(\))?", lambda name: f"`{respelled(name[1])}`", text)
    return "/// <summary>" + re.sub("`+(.*?)`+", r"<c>\1</c>", text) + "</summary>"


def words(name: str) -> str:
    """The comment of something that has none but its name."""
    return name.removeprefix("veer_").replace("_", " ").capitalize() + "."


def block(head: str, lines: list[str]) -> list[str]:
    return [head, "{", *(f"    {line}" if line else "" for line in lines), "}"]
