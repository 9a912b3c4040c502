"""The Lua interface that follows from the C headers and the rules."""

from dataclasses import dataclass, field

import header
import rules
from required import required_fields

# The converters in src/ for C's own types.
BUILT_IN = {
    "double": "double",
    "float": "float",
    "int32_t": "int32",
    "int64_t": "int64",
    "size_t": "size",
    "text": "text",
    "uint32_t": "uint32",
    "uint64_t": "uint64",
    "uint8_t": "uint8",
    "veer_behavior_callback": "behavior_callback",
    "veer_bool": "boolean",
    "veer_cast_callback": "cast_callback",
    "veer_command_callback": "command_callback",
    "veer_crowd_memory": "crowd_memory",
    "veer_entity": "entity",
    "veer_event": "event",
    "veer_float3": "float3",
    "veer_random_callback": "random_callback",
    "veer_system_callback": "system_callback",
    "veer_value": "value",
    "veer_vec": "vec",
    "veer_vec2": "vec2",
}


@dataclass
class Item:
    """A field, an argument or a result."""

    name: str  # In Lua.
    converter: str  # `converter`_type converts it. That of a generated type is its C name without "veer_".
    field: str  # In C.
    doc: str = ""
    shape: str = "value"  # Or pointer, array or bytes.
    when_nil: str = "skipped"  # Or error or default.
    may_be_absent: bool = False  # As a result.
    count: str | None = None
    flag: str | None = None


@dataclass
class Record:
    struct: header.Struct
    items: list[Item]
    is_input: bool = False
    is_result: bool = False


@dataclass
class Routine:
    function: header.Function
    owner: str | None  # A handle's name.
    name: str
    arguments: list[Item] = field(default_factory=list)
    results: list[Item] = field(default_factory=list)
    supplied: dict[str, str] = field(default_factory=dict)  # C expressions for the parameters that Lua lacks.

    @property
    def is_public(self) -> bool:
        return self.function.name not in rules.WRAPPED


def short(c_name: str) -> str:
    return c_name.removeprefix("veer_")


def make_item(holder: str, member: header.Member) -> Item:
    converter = rules.CONVERTERS.get((holder, member.name)) or BUILT_IN.get(member.type) or short(member.type)
    is_string = converter == "uint8" and member.name not in rules.BYTE_LISTS
    is_bytes = member.count is not None and (is_string or member.shape == "value")
    return Item(
        name=rules.RENAMED.get((holder, member.name)) or header.camel_case(member.name),
        converter=converter,
        field=member.variable.name,
        doc=member.variable.doc,
        shape="bytes" if is_bytes else member.shape,
        may_be_absent=member.is_optional,
        count=member.count.name if member.count else None,
        flag=member.flag.name if member.flag else None,
    )


def visible(holder: header.Struct | header.Function) -> list[header.Member]:
    return [member for member in holder.members if member.name not in rules.HIDDEN.get(holder.name, ())]


def make_record(struct: header.Struct) -> Record:
    required = required_fields(struct.name)
    items = []
    for member in visible(struct):
        items.append(make_item(struct.name, member))
        if member.name in required and not member.is_optional:
            items[-1].when_nil = "error"
    return Record(struct, items + [Item(*derived) for derived in rules.DERIVED.get(struct.name, [])])


def make_argument(function: header.Function, member: header.Member) -> Item:
    item = make_item(function.name, member)
    if (function.name, member.name) in rules.DEFAULTED_ARGUMENTS:
        item.when_nil = "default" if member.shape == "pointer" else "skipped"
    elif not member.is_optional:
        item.when_nil = "error"
    return item


class Interface:
    def __init__(self, model: header.Model) -> None:
        self.model = model
        self.classes = [name for name in model.handles if name not in BUILT_IN]
        self.routines = [self.make_routine(function) for function in model.functions.values() if self.wants(function)]
        self.records: dict[str, Record] = {}
        self.enums: dict[str, header.Enum] = {}

        for name in rules.EXTRA_INPUTS:
            self.use(short(name), is_input=True)
        for name in rules.EXTRA_RESULTS:
            self.use(short(name), is_input=False)
        for routine in self.routines:
            for item in routine.arguments:
                self.use(item.converter, is_input=True)
            for item in routine.results:
                self.use(item.converter, is_input=False)

    def wants(self, function: header.Function) -> bool:
        is_destructor = function.name.removesuffix("_destroy") in self.classes
        return not (is_destructor or function.header == "boids" or function.name in rules.WRITTEN_OUT | rules.LEFT_OUT)

    def locate(self, function: header.Function) -> tuple[str | None, str]:
        """The function's class and its name there."""
        if function.name in rules.MOVED:
            return rules.MOVED[function.name]
        owners = [name for name in self.classes if function.name.startswith(f"{name}_")]
        if not owners:
            return None, header.camel_case(function.name)
        owner = max(owners, key=len)
        name = header.camel_case(function.name.removeprefix(f"{owner}_"))
        return owner, "new" if name == "create" else name

    def make_routine(self, function: header.Function) -> Routine:
        routine = Routine(function, *self.locate(function))
        is_method = routine.owner is not None and routine.name != "new"
        for member in visible(function):
            if member.direction == "inout" or (member.direction == "out" and member.count and not member.is_lent):
                raise ValueError(f"{function.name} writes into the caller's memory: list it in {rules.__file__}")
            if member.direction == "out":
                routine.results.append(make_item(function.name, member))
            elif member.name == "dimensions":
                routine.supplied[member.name] = "call->dimensions"
            elif is_method and member.type == "veer_world" and routine.owner in rules.OF_A_WORLD:
                routine.supplied[member.name] = "call->world->handle"
            else:
                routine.arguments.append(make_argument(function, member))
            if member.context:
                routine.supplied[member.context.name] = "call->context" if function.header == "game" else "call"
        if is_method:
            routine.arguments[0].name = "self"
        if routine.name == "new" and routine.owner in rules.OF_A_WORLD and not routine.arguments:
            routine.arguments.append(Item("world", "world", "world", when_nil="error"))
        return routine

    def use(self, converter: str, is_input: bool) -> None:
        """Notes that a type and all within it are needed."""
        name = f"veer_{converter}"
        if name in self.model.enums:
            self.enums[name] = self.model.enums[name]
        if name not in self.model.structs or name in BUILT_IN:
            return
        record = self.records.setdefault(name, make_record(self.model.structs[name]))
        if record.is_input if is_input else record.is_result:
            return
        record.is_input |= is_input
        record.is_result |= not is_input
        for item in record.items:
            self.use(item.converter, is_input)

    def holds_id(self, items: list[Item], depth: int = 3) -> bool:
        records = (self.records.get(f"veer_{item.converter}") for item in items)
        return any(item.converter == "id" for item in items) or any(
            record and depth > 0 and self.holds_id(record.items, depth - 1) for record in records
        )
