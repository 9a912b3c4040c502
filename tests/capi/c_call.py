"""Writes the C statements that set up one call, and notes each way in which its input could be spoilt."""

from dataclasses import dataclass

from header import NUMBER_SIZES, camel_case

INVALID = "VEER_INVALID_ARGUMENT"


class Code(str):
    """A C expression, in place of a value."""


@dataclass
class Fault:
    name: str  # What the error must mention.
    statement: str
    status: str = INVALID


def c_text(text):
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def coordinates(vector):
    return dict(zip("xyz", vector)) if isinstance(vector, list) else vector


class CallWriter:
    """Each parameter becomes a variable of its own name. `args` is as in the corpus."""

    def __init__(self, model, function, args):
        self.model = model
        self.function = function
        self.lines = []
        self.faults = []
        self.options = []  # Pairs of an optional pointer to a struct that can grow, and that struct.
        self.storage = {}  # By the C expression of a pointer: what it points to.
        self.outputs = []
        for parameter in function.parameters:
            self.lines.append(f"{parameter.c_type} {parameter.name} = 0;")
        for member in function.members:
            value = args.get(camel_case(member.name))
            if member.direction == "out" and (member.is_lent or member.shape != "array"):
                self.add_output(member)
            else:
                self.assign("", member, value)

    def call(self):
        return f"{self.function.name}({', '.join(parameter.name for parameter in self.function.parameters)})"

    def literal(self, kind, value):
        if isinstance(value, Code):
            return value
        if kind in self.model.enums:
            return next(
                item.name for item in self.model.enums[kind].values if camel_case(item.short_name) == value
            )
        if kind == "text":
            return c_text(value)
        if kind in ("float", "double"):
            return {"NaN": "NAN", "Infinity": "INFINITY"}.get(value) or f"({kind}){float(value).hex()}"
        return f"{int(value)}{'u' if kind.startswith('u') else ''}"

    def declare(self, pointer, kind, count=1):
        name = f"stored{len(self.storage)}"
        self.storage[pointer] = name
        c_type = "const char*" if kind == "text" else kind
        self.lines += [
            f"{c_type} {name}[{max(count, 1)}];",
            f"memset({name}, 0, sizeof {name});",
            f"{pointer} = {name};",
        ]
        return name

    def add_output(self, member):
        for variable in filter(None, (member.variable, member.count, member.flag)):
            name = self.declare(variable.name, variable.c_type.removesuffix("*"))
            self.outputs.append(name)
            self.faults.append(Fault(variable.name, f"{variable.name} = NULL;"))

    def fill(self, place, name, kind, value):
        """Gives the C expression `place` a value."""
        struct = self.model.structs.get(kind)
        if struct is None:
            self.lines.append(f"{place} = {self.literal(kind, value)};")
            if kind in self.model.enums:
                self.faults += [Fault(name, f"{place} = {wrong};") for wrong in (-1, 99)]
            return
        if struct.defaults:
            self.lines.append(f"MUST({struct.defaults}(&{place}, sizeof {place}));")
        if struct.is_sized:
            self.faults += [Fault("size", f"{place}.size = {wrong};") for wrong in (0, 6)]
            if place.endswith("[0]"):
                self.faults.append(Fault("size", f"{place}.size += 8;", "VEER_UNSUPPORTED"))
        for member in struct.members:
            self.assign(f"{place}.", member, coordinates(value).get(camel_case(member.name)))

    def assign(self, owner, member, value):
        place = owner + member.variable.name
        if member.type in self.model.callbacks:
            self.assign_callback(member, value)
        elif value is None:
            return
        elif member.shape == "value" and member.direction == "in":
            self.assign_value(owner, member, value)
        else:
            items = value if member.shape == "array" else [value]
            if isinstance(value, Code) and member.shape == "array":
                self.lines.append(f"{place} = {value};")
                count = f"{value}_count"
            else:
                count = len(items)
                name = self.declare(place, member.type, count)
                for index, item in enumerate(items):
                    self.fill(f"{name}[{index}]", member.name, member.type, item)
            if member.count:
                self.lines.append(f"{place}_count = {count};")
            if items:
                self.note_pointer(place, member)

    def assign_value(self, owner, member, value):
        place = owner + member.variable.name
        self.fill(place, member.name, member.type, value)
        if member.flag:
            self.lines.append(f"{owner}{member.flag.name} = 1;")
        if member.count:
            self.lines.append(f"{place}_count = strlen({place});")
        is_pointer_or_object = member.type == "text" or (
            member.type in self.model.handles and member.type != "veer_entity"
        )
        if is_pointer_or_object and not member.is_optional:
            self.faults.append(Fault(member.name, f"{place} = 0;"))

    def assign_callback(self, member, value):
        name = member.variable.name
        self.lines.append(f"{name} = constant_{member.type.removeprefix('veer_')};")
        if value is not None:
            kind = "double" if member.type == "veer_random_callback" else "veer_hit"
            self.fill(self.declare(member.context.name, kind) + "[0]", member.name, kind, value)
        if not member.is_optional:
            self.faults.append(Fault(name, f"{name} = NULL;"))

    def note_pointer(self, place, member):
        if member.count or not member.is_optional:
            self.faults.append(Fault(member.name, f"{place} = NULL;"))
        if member.count:
            self.faults.append(Fault(member.name, f"{place}_count = (size_t)-1;"))
        if member.count and member.type in NUMBER_SIZES and place in self.storage:
            self.faults.append(
                Fault("", f"{place}_count -= 1;")
            )  # Another argument says how long it must be.
        if member.type != "uint8_t":
            self.faults.append(Fault(member.name, f"{place} = misaligned({place});"))
        struct = self.model.structs.get(member.type)
        if struct and struct.is_sized and member.is_optional and not member.count:
            self.options.append((place, f"{self.storage[place]}[0]"))
