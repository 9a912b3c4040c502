"""Completes src/shortcuts.lua: a shortcut for each function whose arguments and results it can convert."""

import re
from dataclasses import dataclass
from typing import Iterable, Iterator

import header
import rules
from interface import Interface, Item, Record, Routine
from tables import has_pointers

# The view of the memory from which a parameter of each C type is passed.
VIEWS = {"double": "doubles", "float": "floats", "int32_t": "int32s", "int64_t": "int64s", "void*": "pointers"}


@dataclass(frozen=True)
class Place:
    """`offset` bytes into the memory, or past the double whose index is in the Lua variable `base`."""

    offset: int
    base: str = ""

    def __add__(self, offset: int) -> "Place":
        return Place(self.offset + offset, self.base)

    def index(self, unit: int = 8) -> str:
        start = "" if not self.base else f"{self.base} + " if unit == 8 else f"2 * {self.base} + "
        return f"{start}{self.offset // unit}"

    @property
    def address(self) -> str:
        return f"doubles + ({self.index()})" if self.offset % 8 == 0 else f"int32s + ({self.index(4)})"


# The place and C's declaration of each field of a struct, or each parameter of a function.
Layout = dict[str, tuple[Place, header.Variable]]


def indented(lines: Iterable[str]) -> Iterator[str]:
    return (f"  {line}" for line in lines)


def unless(condition: str) -> str:
    return f"if not ({condition}) then goto refused end"


def fields_of(struct: header.Struct, place: Place) -> Layout:
    return {field.name: (place + field.offset, field) for field in struct.fields}


class Shortcuts:
    """`interface` has the layouts of 64-bit pointers."""

    def __init__(self, interface: Interface, runtime: str) -> None:
        self.interface = interface
        self.model = interface.model
        self.runtime = runtime
        self.converters = re.findall(r"^function (put|get)\.(\w+)", runtime, re.MULTILINE)
        self.addresses = {"veer_agent_id"}
        self.constants: dict[str, str] = {}  # Those of the function that is being written, by name.
        self.frame_size = 0  # The bytes that it has placed so far.

    def record_of(self, item: Item) -> Record | None:
        return self.interface.records.get(f"veer_{item.converter}")

    def can_convert(self, way: str, item: Item, holder: header.Struct | header.Function) -> bool:
        c_type = next(member.type for member in holder.members if member.variable.name == item.field)
        if item.shape == "bytes" or (item.shape == "array" and self.model.size_of(c_type) % 8 != 0):
            return False
        if record := self.record_of(item):
            return all(self.can_convert(way, inner, record.struct) for inner in record.items)
        return c_type in self.interface.enums or item.converter == "double" or (way, item.converter) in self.converters

    def can_take(self, routine: Routine) -> bool:
        """A result that points into the library's memory would need the care of src/invoke.c."""
        function = routine.function
        outputs = [member for member in function.members if member.direction == "out"]
        return (
            routine.owner is None
            and (routine.is_public or function.name in rules.WRAPPED_IN_PLACE)
            and len(outputs) > 0
            and not any(member.is_lent or has_pointers(self.model, member.type) for member in outputs)
            and all(self.can_convert("put", item, function) for item in routine.arguments)
            and all(self.can_convert("get", item, function) for item in routine.results)
        )

    def constant(self, name: str, expression: str) -> str:
        self.constants[name] = expression
        return name

    def reserve(self, size: int) -> Place:
        place = Place(self.frame_size)
        self.frame_size += size + -size % 8
        return place

    def choices(self, c_type: str, entry: str) -> str:
        values = self.interface.enums[c_type].values
        return "{" + ", ".join(entry.format(name=header.camel_case(v.short_name), number=v.value) for v in values) + "}"

    def put_value(self, item: Item, c_type: str, place: Place, value: str, index: str = "nil") -> Iterator[str]:
        if record := self.record_of(item):
            yield from self.put_record(record, place, value, index)
        elif item.converter == "double":
            yield unless(f'type({value}) == "number"')
            yield f"doubles[{place.index()}] = {value}"
        elif c_type in self.interface.enums:
            numbers = self.constant(f"{item.converter}_numbers", self.choices(c_type, '["{name}"] = {number}'))
            yield unless(f"{numbers}[{value}]")
            yield f"int32s[{place.index(4)}] = {numbers}[{value}]"
        else:
            put = self.constant(f"put_{item.converter}", f"put.{item.converter}")
            yield unless(f"{put}({place.index(self.model.alignment_of(c_type))}, {value})")

    def put_record(self, record: Record, place: Place, value: str, index: str) -> Iterator[str]:
        struct, layout = record.struct, fields_of(record.struct, place)
        yield unless(f'type({value}) == "table"')
        if struct.is_sized or struct.name in rules.CLOSED:
            names = ", ".join(f'["{item.name}"] = true' for item in record.items)
            known = self.constant(f"{struct.name}_fields", f"{{{names}}}")
            # Not a loop, which would need a trace of its own.
            yield f"local key = next({value})"
            yield from [f"if {known}[key] then key = next({value}, key) end"] * len(record.items)
            yield unless("key == nil")
        if struct.defaults:
            self.addresses.add(struct.defaults)
            defaults = self.constant(struct.defaults, f'askForDefaults("{struct.defaults}", {struct.size})')
            yield f"copy({place.address}, {defaults}, {struct.size})"
        else:
            yield f"fill({place.address}, {struct.size})"
        for item in record.items:
            otherwise = ""
            if item.converter == "id" and item.name == "id":
                otherwise = f"makeUpId({layout[item.field][0].index()}, {value}, {index})"
            field = f"{value}_{item.name}"
            yield f'do local {field} = {value}["{item.name}"]'
            yield from indented(self.put_member(item, layout, field, otherwise))
            yield "end"

    def put_pointed(self, item: Item, layout: Layout, value: str) -> Iterator[str]:
        """What is pointed to lies in the frame if there is just one, and otherwise beyond it."""
        place, variable = layout[item.field]
        size = self.model.size_of(variable.type)
        if item.shape == "pointer" and not place.base:
            target = self.reserve(size)
            yield f"pointers[{place.index()}] = {target.address}"
            yield from self.put_value(item, variable.type, target, value)
            return
        start, count, index, entry = (f"{value}_{name}" for name in ("start", "count", "index", "item"))
        if item.shape == "array":
            yield unless(f"isList({value})")
        yield f"local {start}, {count} = used, {f'#{value}' if item.shape == 'array' else 1}"
        yield f"used = used + {count} * {-(-size // 8)}"
        yield unless("used <= capacity")
        yield f"pointers[{place.index()}] = doubles + {start}"
        if item.shape == "pointer":
            yield from self.put_value(item, variable.type, Place(0, start), value)
            return
        assert item.count
        yield f"int64s[{layout[item.count][0].index()}] = {count}"
        yield f"for {index} = 1, {count} do"
        yield f"  local {entry}, {entry}_at = {value}[{index}], {start} + ({index} - 1) * {size // 8}"
        yield from indented(self.put_value(item, variable.type, Place(0, f"{entry}_at"), entry, index))
        yield "end"

    def put_member(self, item: Item, layout: Layout, value: str, otherwise: str) -> Iterator[str]:
        """`otherwise` is what to do if it may be left out, and is."""
        place, variable = layout[item.field]
        lines = [f"int32s[{layout[item.flag][0].index(4)}] = 1"] if item.flag else []
        if item.shape == "value":
            lines += self.put_value(item, variable.type, place, value)
        else:
            lines += self.put_pointed(item, layout, value)
        if item.when_nil == "skipped":
            yield from [f"if {value} ~= nil then", *indented(lines), f"else {otherwise} end" if otherwise else "end"]
        else:
            yield from ["do", *indented(lines), "end"]

    def put_argument(self, item: Item, layout: Layout) -> Iterator[str]:
        value = f"{item.name}_argument"
        if item.when_nil == "default":
            yield f"do local {value} = {value} == nil and empty or {value}"
            yield from indented(self.put_member(item, layout, value, ""))
            yield "end"
        else:
            parts = (layout[name][0].index() for name in (item.field, item.count, item.flag) if name)
            yield from self.put_member(item, layout, value, " ".join(f"fill(doubles + {at}, 8)" for at in parts))

    def get(self, item: Item, layout: Layout) -> str:
        place, variable = layout[item.field]
        if record := self.record_of(item):
            fields = fields_of(record.struct, place)
            value = "{" + ", ".join(f'["{inner.name}"] = {self.get(inner, fields)}' for inner in record.items) + "}"
        elif item.converter == "double":
            value = f"doubles[{place.index()}]"
        elif variable.type in self.interface.enums:
            names = self.constant(f"{item.converter}_names", self.choices(variable.type, '[{number}] = "{name}"'))
            value = f"{names}[int32s[{place.index(4)}]]"
        else:
            get = self.constant(f"get_{item.converter}", f"get.{item.converter}")
            value = f"{get}({place.index(self.model.alignment_of(variable.type))})"
        return f"ifGiven({layout[item.flag][0].index(4)}, {value})" if item.flag else value

    def passed(self, place: Place, parameter: header.Variable) -> tuple[str, str]:
        """Its type for the FFI, and an expression for it."""
        if parameter.name == "dimensions":
            return "int32_t", "dimensions"
        if parameter.name.startswith("out_"):
            return "void*", place.address
        c_type = "void*" if parameter.pointers else parameter.type
        size = 8 if parameter.pointers else self.model.size_of(c_type)
        if c_type == "uint32_t":
            return c_type, f"uint32s[{place.index(4)}]"
        c_type = c_type if c_type in VIEWS else f"int{8 * size}_t"
        return c_type, f"{VIEWS[c_type]}[{place.index(size)}]"

    def function(self, routine: Routine) -> Iterator[str]:
        self.constants, self.frame_size = {}, 0
        self.addresses.add(routine.function.name)
        layout = {
            each.name: (self.reserve(self.model.size_of(each.type) if each.name.startswith("out_") else 8), each)
            for each in routine.function.parameters
        }
        c_types, passed = zip(*(self.passed(*each) for each in layout.values()))
        arguments = ", ".join(f"{item.name}_argument" for item in routine.arguments)
        results = ", ".join(f"{item.name}_result" for item in routine.results)
        body = [line for item in routine.arguments for line in self.put_argument(item, layout)]
        body += [
            f"if hold(ownTurn) and run({', '.join(passed)}) == 0 then",
            f"  local {results} = {', '.join(self.get(item, layout) for item in routine.results)}",
            "  isHeld = false",
            f"  if turn == ownTurn then return {results} end",
            "end",
        ]
        yield "do"
        yield from (f"local {name} = {expression}" for name, expression in self.constants.items())
        yield f'local run, checked = link("{routine.function.name}", "{", ".join(c_types)}"), veer.{routine.name}'
        yield f"function veer.{routine.name}({arguments})"
        yield f"  if isHeld then return checked({arguments}) end"
        yield f"  local ownTurn, used = begin({0 if 'dimensions' in routine.supplied else 3}), {self.frame_size // 8}"
        # The last is a tail call, so that an error names the caller's line.
        yield from indented([*body, "::refused::", "giveUp()", f"return checked({arguments})"])
        yield from ["end", "end"]

    def in_c(self) -> Iterator[str]:
        """By lines, since a C compiler need not take a long string."""
        functions = (self.function(routine) for routine in self.interface.routines if self.can_take(routine))
        lines = [*self.runtime.splitlines(), *(line for function in functions for line in function)]
        yield "#if LUA_VERSION_NUM == 501\nconst char* const shortcut_lines[] = {"
        yield from ('    "' + re.sub(r'[\\"?]', r"\\\g<0>", line) + '\\n",' for line in lines)
        yield "    NULL,\n};\n\nconst Address shortcut_addresses[] = {"
        yield from (f'    {{"{name}", (void (*)(void)){name}}},' for name in sorted(self.addresses))
        yield "    {NULL},\n};\n#endif"
