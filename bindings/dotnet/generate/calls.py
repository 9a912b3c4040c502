"""A method for each C function, in the class of its object or in a static one."""

from collections import defaultdict
from dataclasses import dataclass, field

import rules
from header import Function, Member, camel_case, pascal_case
from kinds import (
    MODEL,
    array_from_c,
    array_to_c,
    block,
    from_c,
    has_storage,
    home_of,
    identifier,
    is_converted,
    is_object,
    is_plain,
    optional,
    public_type,
    raw_type,
    summary,
    to_c,
    type_name,
    value_type,
)
from structs import is_pinned, property_name

REUSE = "Pass the last result as `reuse` to have its arrays overwritten, and make no garbage."


@dataclass
class Method:
    """A method as it is put together. A parameter is its declaration and its default, if it may have one."""

    function: Function
    takes_typed_commands: bool = False
    parameters: list[tuple[str, str | None]] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    pins: list[str] = field(default_factory=list)
    pinned: list[str] = field(default_factory=list)
    arguments: dict[str, str] = field(default_factory=dict)  # By the name in C.
    after: list[str] = field(default_factory=list)
    results: list[tuple[str, str, str]] = field(default_factory=list)  # Type, name and expression.
    reuses: bool = False

    def declare(self, member: Member, kind: str) -> str:
        name = identifier(camel_case(member.name))
        default = rules.DEFAULTED_ARGUMENTS.get((self.function.name, member.name))
        self.parameters.append((f"{kind} {name}", default or ("default" if member.is_optional else None)))
        return name

    def pin(self, item: str, span: str) -> str:
        # Mono 6 throws on `fixed (T* p = span)`.
        self.pins.append(f"fixed ({item}* pin{len(self.pins)} = &MemoryMarshal.GetReference({span}))")
        return f"pin{len(self.pins) - 1}"

    def is_vectors(self, member: Member) -> bool:
        """A world's arrays of floats have three to a slot."""
        return member.type == "float" and self.function.name.startswith("veer_world_")

    def is_command(self, member: Member) -> bool:
        return member.type == "veer_value" and member.name in ("command", "commands")


def add_array(method: Method, member: Member) -> None:
    assert member.count
    is_typed = method.takes_typed_commands and method.is_command(member)
    item = "Vector3" if method.is_vectors(member) else "T" if is_typed else public_type(member.type)
    name = method.declare(member, f"{'ReadOnlySpan' if member.direction == 'in' else 'Span'}<{item}>")
    method.arguments[member.count.name] = f"{'3 * ' if method.is_vectors(member) else ''}(nuint){name}.Length"
    if is_plain(member.type):
        method.arguments[member.variable.name] = f"({raw_type(member.type)}*){method.pin(item, name)}"
        return
    raw, span = f"raw_{member.name}", f"(ReadOnlySpan<{item}>){name}"
    copy = array_to_c(member.type, span, name)
    if is_typed:
        copy = f"call.Copy({span}, static (in T item, Call call) => Records.CommandToC(item, call))"
    method.before.append(f"var {raw} = {copy};")
    method.arguments[member.variable.name] = raw
    if member.direction != "in":
        method.after.append(f"for (int i = 0; i < {name}.Length; ++i) {name}[i] = {from_c(member.type, f'{raw}[i]')};")


def add_pointer(method: Method, member: Member) -> None:
    is_typed = method.takes_typed_commands and method.is_command(member)
    kind = "T" if is_typed else public_type(member.type)
    name, raw = method.declare(member, f"in {kind}" if is_converted(member.type) else kind), f"raw_{member.name}"
    value = f"Records.CommandToC({name}, call)" if is_typed else to_c(member.type, name, name)
    method.before.append(f"var {raw} = {value};")
    may_be_null = member.type == "veer_value" and member.is_optional
    method.arguments[member.variable.name] = f"{name}.IsNull ? null : &{raw}" if may_be_null else f"&{raw}"
    struct = MODEL.structs[member.type]
    for part in struct.members:
        if is_pinned(struct, part):
            pin = method.pin(public_type(part.type), f"{name}.{property_name(struct, part)}")
            method.pinned.append(f"{raw}.{part.variable.name} = {pin};")


def add_value(method: Method, member: Member) -> None:
    is_count = member.type == "uint32_t"
    name = method.declare(member, "int" if is_count else value_type(member))
    raw = f"raw_{member.name}"
    if member.type in MODEL.callbacks:
        if member.type not in rules.CALLBACKS:
            raise ValueError(f"{method.function.name} has a new kind of callback; see rules.py")
        method.before.append(f"call.Callback = {name};")
        value = f"{name} is null ? default : Callbacks.{public_type(member.type)}Pointer"
        assert member.context
        method.arguments[member.context.name] = "null"
    elif member.count:
        value = f"call.Text({name}, out nuint {member.count.name})"
        method.arguments[member.count.name] = member.count.name
    elif member.flag:
        value = to_c(member.type, f"{name}.GetValueOrDefault()", name)
        method.arguments[member.flag.name] = f"{name}.HasValue ? 1 : 0"
    else:
        value = to_c("size_t" if is_count else member.type, name, name)
    method.before.append(f"var {raw} = {value};")
    method.arguments[member.variable.name] = raw


def add_reference(method: Method, member: Member) -> None:
    name, raw = method.declare(member, f"ref {public_type(member.type)}"), f"raw_{member.name}"
    method.before.append(f"var {raw} = {to_c(member.type, name, name)};")
    method.arguments[member.variable.name] = f"&{raw}"
    method.after.append(f"{name} = {from_c(member.type, raw)};")


def add_result(method: Method, member: Member, old: str) -> None:
    raw = member.variable.name
    is_pointer = member.is_lent and member.type != "text" or member.shape == "array"
    start = "default" if member.direction == "out" else f"default({public_type(member.type)}).ToC(call)"
    method.before.append(f"{raw_type(member.type)}{'*' if is_pointer else ''} {raw} = {start};")
    method.arguments[member.variable.name] = f"&{raw}"
    for part in filter(None, (member.count, member.flag)):
        method.before.append(f"{raw_type(part.type)} {part.name} = 0;")
        method.arguments[part.name] = f"&{part.name}"

    is_bytes = member.shape == "array" and member.type == "uint8_t"
    is_whole = is_bytes or member.flag or (member.shape != "array" and member.type == "veer_value")
    if has_storage(member) and not is_whole:
        method.reuses = True
    else:
        old = "default"
    if is_bytes:
        assert member.count
        kind, value = "byte[]", f"new ReadOnlySpan<byte>({raw}, checked((int){member.count.name})).ToArray()"
    elif member.shape == "array":
        assert member.count
        item, per_item = ("veer_float3", " / 3") if method.is_vectors(member) else (member.type, "")
        kind, value = f"ArraySegment<{public_type(item)}>", array_from_c(item, raw, member.count.name + per_item, old)
    else:
        kind, value = value_type(member), from_c(member.type, f"*{raw}" if is_pointer else raw, old)
    if member.flag:
        value = optional(member, member.flag.name, value)
    method.results.append((kind, pascal_case(member.name), value))


def is_result(member: Member) -> bool:
    """A struct that is read and written needs only its size from the caller."""
    if member.direction == "inout":
        return member.shape != "array" and member.type in MODEL.structs and MODEL.structs[member.type].is_sized
    return member.direction == "out" and (member.is_lent or member.shape != "array")


def plan(function: Function, members: list[Member], takes_typed_commands: bool) -> Method:
    method = Method(function, takes_typed_commands)
    result_count = sum(map(is_result, members))
    for member in members:
        if is_result(member):
            add_result(method, member, "reuse" if result_count == 1 else f"reuse.{pascal_case(member.name)}")
        elif member.shape == "array":
            add_array(method, member)
        elif member.direction == "inout":
            add_reference(method, member)
        elif member.shape == "pointer":
            add_pointer(method, member)
        else:
            add_value(method, member)
    return method


def parameter_list(parameters: list[tuple[str, str | None]]) -> str:
    """Only those at the end can be left out."""
    first = max((index + 1 for index, (_, default) in enumerate(parameters) if default is None), default=0)
    optional_ones = [f"{text} = {default}" for text, default in parameters[first:]]
    return ", ".join([text for text, _ in parameters[:first]] + optional_ones)


def statements(method: Method) -> list[str]:
    arguments = ", ".join(method.arguments[parameter.name] for parameter in method.function.parameters)
    invoke = [*method.pinned, f"call.Check(Native.{method.function.name}({arguments}));"]
    if method.pins:
        invoke = method.pins[:-1] + block(method.pins[-1], invoke)
    return ["using Call call = Call.Begin();", *method.before, *invoke, *method.after]


def constructor(function: Function, name: str) -> list[str]:
    method = plan(function, function.members, False)
    made = method.arguments[function.parameters[-1].name].removeprefix("&")
    body = [*statements(method), f"Adopt({made}, &Native.{function.members[-1].type}_destroy, call);"]
    return [summary(function.doc), *block(f"public {name}({parameter_list(method.parameters)})", body)]


def method_lines(function: Function, dimensions: int | None, takes_typed_commands: bool = False) -> list[str]:
    name, members = home_of(function.name)[1], function.members
    is_instance = bool(members) and is_object(members[0].type)
    method = plan(function, members[1:] if is_instance or dimensions else members, takes_typed_commands)
    if is_instance:
        method.before.insert(0, "ulong self = call.Hold(this);")
    if is_instance or dimensions:
        method.arguments[members[0].name] = str(dimensions or "self")

    kinds = [kind for kind, _, _ in method.results] or ["void"]
    returns = kinds[0] if len(kinds) == 1 else f"({', '.join(f'{kind} {own}' for kind, own, _ in method.results)})"
    body = statements(method)
    if method.results:
        body.append(f"return ({', '.join(value for _, _, value in method.results)});")
    if function.returns != "veer_status":
        body = [f"return {from_c(function.returns.replace('const char*', 'text'), f'Native.{function.name}()')};"]
        returns = public_type(function.returns.replace("const char*", "text"))
    if method.reuses:
        method.parameters.append((f"{returns} reuse", "default"))

    head = f"public {'' if is_instance else 'static '}{returns} {name}"
    doc = summary(f"{function.doc} {REUSE}" if method.reuses else function.doc)
    if function.name in rules.PROPERTIES:
        return [doc, *block(head, block("get", body))]
    if takes_typed_commands:
        return [doc, *block(f"{head}<T>({parameter_list(method.parameters)}) where T : struct, ICommand", body)]
    lines = [doc, *block(f"{head}({parameter_list(method.parameters)})", body)]
    return lines + (method_lines(function, dimensions, True) if any(map(method.is_command, members)) else [])


def offered() -> list[Function]:
    """A function `x_with` stands in for `x`, whose comment it continues."""
    functions = []
    for name, function in MODEL.functions.items():
        is_destructor = name.removesuffix("_destroy") in MODEL.handles
        if is_destructor or name in rules.WRITTEN_OUT | rules.LEFT_OUT or f"{name}_with" in MODEL.functions:
            continue
        if name.endswith("_with"):
            function.doc = f"{MODEL.functions[name.removesuffix('_with')].doc} `registry` has a game's own rules."
        function.doc = rules.DOCS.get(name, function.doc).replace("three floats", "a vector")
        functions.append(function)
    return functions


def source() -> list[str]:
    classes: dict[str, list[str]] = defaultdict(list)
    for constant in MODEL.constants.values():
        declaration = f"public const int {pascal_case(constant.name.lower())} = {constant.value};"
        classes[rules.CLASS_OF_HEADER.get(constant.header, "Steer")] += [summary(constant.doc), declaration]
    for function in offered():
        owner = home_of(function.name)[0]
        if function.name.removesuffix("_with").removesuffix("_create") in MODEL.handles:
            classes[owner] += constructor(function, owner)
        elif function.members and function.members[0].name == "dimensions":
            for dimensions in (2, 3):
                classes[f"{owner}{dimensions}D"] += method_lines(function, dimensions)
        else:
            classes[owner] += method_lines(function, None)

    lines = []
    for handle in filter(lambda handle: is_object(handle.name), MODEL.handles.values()):
        name = type_name(handle.name)
        adopting = f"internal {name}(ulong number, Call call) => Adopt(number, &Native.{handle.name}_destroy, call);"
        head = f"public sealed unsafe partial class {name} : NativeObject"
        lines += [summary(handle.doc), *block(head, [adopting, *classes.pop(name)])]
    for name, body in classes.items():
        lines += [summary(rules.STATIC_CLASSES[name]), *block(f"public static unsafe partial class {name}", body)]
    return lines
