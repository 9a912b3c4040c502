"""For each function of the C interface: a function that checks and stores the arguments, calls and reads."""

import re
from dataclasses import dataclass, field

import rules
from header import Function, Member, camel_case, pascal_case
from kinds import TYPED_ARRAYS, Kinds
from typescript import block, comment, from_c

CALLBACK_TYPES = {"veer_random_callback": "RandomSource", "veer_cast_callback": "ObstacleQuery<VecOf<V>>"}


@dataclass
class Body:
    statements: list[str] = field(default_factory=list)
    arguments: dict[str, str] = field(default_factory=dict)  # An expression for each C parameter.
    results: list[tuple[str, str]] = field(default_factory=list)  # The type and the expression of each.
    reserved: int = 0  # Bytes at `room`, which are taken all at once.

    def place(self, size: int, is_filled: bool) -> str:
        """An expression for the address of new memory, which is zeros unless all of it will be written."""
        if not is_filled:
            return f"call.allocate({size})"
        offset = self.reserved
        self.reserved += (size + 7) & ~7
        return f"room + {offset}"


def is_argument(function: Function, member: Member) -> bool:
    """An output array that the caller owns is an argument too."""
    is_buffer = member.shape == "array" and not member.is_lent
    is_settings = function.name == "veer_world_get_settings" and member.direction == "inout"
    return member.name != "dimensions" and not is_settings and (member.direction != "out" or is_buffer)


def arguments_of(function: Function) -> list[Member]:
    """Options come last, even where C has an output array after them."""
    members = [member for member in function.members if is_argument(function, member)]
    return sorted(members, key=lambda member: member.name == "options")


def is_result(member: Member) -> bool:
    return member.direction == "inout" or member.direction == "out" and (member.shape != "array" or member.is_lent)


def pass_array(kinds: Kinds, function: Function, member: Member, body: Body) -> None:
    assert member.count
    key = camel_case(member.name)
    body.statements.append(f"const {key}At = call.allocate(8);")
    if member.type in TYPED_ARRAYS:
        share = "lendArray" if member.direction == "in" else "shareArray"
        body.statements.append(f'arrays.{share}(call, {TYPED_ARRAYS[member.type]}, {key}At, {key}, "{key}");')
    elif member.type == "text":
        body.statements.append(f'arrays.lendText(call, {key}At, {key}, "{key}");')
    else:
        size, put = kinds.model.size_of(member.type), kinds.of(function, member).put
        body.statements.append(f'memory.putList(call, {key}At, {size}, {put}, {key}, "{key}");')
    body.arguments[member.variable.name] = f"memory.getUint32(call, {key}At)"
    body.arguments[member.count.name] = f"memory.getUint32(call, {key}At + 4)"


def pass_pointer(kinds: Kinds, function: Function, member: Member, body: Body) -> None:
    key, struct = camel_case(member.name), kinds.model.structs.get(member.type)
    # Defaults cover all of a struct, so it needs no zeros.
    room = body.place(kinds.model.size_of(member.type), bool(struct and struct.defaults))
    put = f'{kinds.of(function, member).put}(call, {key}At, {key}, "{key}");'
    if member.is_optional:
        room, put = f"checks.isGiven({key}) ? {room} : 0", f"if ({key}At !== 0) {put}"
    body.statements += [f"const {key}At = {room};", put]
    body.arguments[member.variable.name] = f"{key}At"


def pass_argument(kinds: Kinds, function: Function, member: Member, body: Body) -> None:
    key = camel_case(member.name)
    if member.count:
        pass_array(kinds, function, member, body)
        return
    if not member.context and member.type != "text" and (member.shape == "pointer" or member.direction == "inout"):
        pass_pointer(kinds, function, member, body)
        return
    if member.context:
        name = pascal_case(member.type) if member.type in CALLBACK_TYPES else "GameCallback"
        value = f'callbacks.pass{name}(call, {key}, "{key}")'
        body.arguments[member.context.name] = f"{key}At"
        body.arguments[member.variable.name] = f"{key}At && engine.exports.veer_js_{member.type[5:]}()"
    else:
        kind = kinds.of(function, member)
        body.arguments[member.variable.name] = f"{key}At"
        if member.type == "text":
            value = f'memory.storeText(call, {key}, "{key}")'
        else:
            value = f'{kind.take}({key}, "{key}")'
    if member.is_optional:
        value = f"checks.isGiven({key}) ? {value} : {'0n' if member.type in kinds.model.handles else '0'}"
    body.statements.append(f"const {key}At = {value};")


def receive(kinds: Kinds, function: Function, member: Member, body: Body) -> None:
    key = camel_case(member.name)
    if is_argument(function, member):
        places = (f"{key}At", f"{key}At + 4", "")
    else:
        size = 4 if member.is_lent else kinds.model.size_of(member.type)
        places = (f"{key}Out", f"{key}Out + 4", f"{key}Out + {size}")
        is_filled = rules.is_core(function) and member.direction == "out" and not (member.count or member.flag)
        body.statements.append(f"const {key}Out = {body.place(size + 4, is_filled)};")
        if member.direction == "inout":
            body.statements.append(f"memory.putAddress(call, {key}Out, {size});")
        for variable, place in zip((member.variable, member.count, member.flag), places):
            if variable:
                body.arguments[variable.name] = place
    body.results.append((kinds.output_type(function, member), kinds.read(function, member, places)))


def parameter_type(kinds: Kinds, function: Function, member: Member, names_dimensions: bool) -> str:
    if member.context:
        return "host." + CALLBACK_TYPES[member.type] if member.type in CALLBACK_TYPES else "GameCallback"
    return "string" if member.type == "text" else kinds.input_type(function, member, names_dimensions)


def parameters(kinds: Kinds, function: Function, members: list[Member]) -> list[str]:
    first = kinds.first_dimensional(function, members)
    texts: list[str] = []
    may_omit = True
    for member in reversed(members):
        key, text = camel_case(member.name), parameter_type(kinds, function, member, member is first)
        default = rules.DEFAULT_ARGUMENTS.get((function.name, member.name))
        may_omit = may_omit and (member.is_optional or default is not None)
        if default:
            texts.insert(0, f"{key}: {text} = {default}")
        elif member.is_optional:
            texts.insert(0, f"{key}?: {text}" if may_omit else f"{key}: {text} | undefined")
        else:
            texts.insert(0, f"{key}: {text}")
    return texts


def body_of(kinds: Kinds, function: Function) -> Body:
    body = Body(arguments={"dimensions": "call.dimensions || 2"})
    has_dimensions = any(member.name == "dimensions" for member in function.members)
    if function.header not in rules.PUBLIC_HEADERS:
        body.statements.append("call.dimensions = vectors.anyDimensions;")
    elif not has_dimensions and any(member.type == "veer_vec" for member in function.members):
        body.statements.append("call.dimensions = 3;")
    if any(is_result(member) and kinds.holds_host_id(function, member) for member in function.members):
        body.statements.append("call.ids = [];")
    for member in function.members:
        if is_argument(function, member):
            pass_argument(kinds, function, member, body)
        if is_result(member):
            receive(kinds, function, member, body)
    if body.reserved:
        body.statements.insert(0, f"const room = call.reserve({body.reserved});")
    arguments = ", ".join(body.arguments[parameter.name] for parameter in function.parameters)
    body.statements += ["call.begin();", f"call.end(engine.exports.{function.name}({arguments}));"]
    return body


def wrapper(kinds: Kinds, function: Function) -> str:
    """A function of the core finds its module's one engine. Any other is given an engine."""
    body = body_of(kinds, function)
    result = "void"
    if body.results:
        listing = "{}" if len(body.results) == 1 else "[{}]"
        result, expression = (listing.format(", ".join(parts)) for parts in zip(*body.results))
        result = re.sub(r"\bV\b", "VecOf<V>", result)
        body.statements.append(f"return ({expression}) as {result};")
    listed = parameters(kinds, function, arguments_of(function))
    is_core = rules.is_core(function)
    if not is_core:
        listed.insert(0, "engine: Engine")
    is_generic = re.search(r"\bV\b", " ".join(listed))
    generic = f"<const V extends VectorLike = {'Vec2' if is_core else 'Vec3'}>" if is_generic else ""
    name = camel_case(function.name.removeprefix("veer_boids_"))
    lines = [f"const engine = engines.{rules.module_of(function)}Engine();"] if is_core else []
    lines += [
        "const call = engine.enter();",
        block("try", body.statements)
        + block(" catch (error)", ["throw engine.explain(call, error);"])
        + block(" finally", ["engine.leave(call);"]),
    ]
    return comment(from_c(function.doc)) + block(
        f"export function {name}{generic}({', '.join(listed)}): {result}", lines
    )
