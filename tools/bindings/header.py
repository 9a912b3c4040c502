"""Reads the C interface's headers into a model from which bindings can be generated.

Import it and call `load()`, or run it to print the model as JSON: header.py [INCLUDE_FOLDER]
It knows only the forms that veer/c/base.h describes, and fails on any other.
"""

import json
import os
import re
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Iterator, Literal

INCLUDE_FOLDER = Path(__file__).resolve().parents[2] / "include"

# The bytes of each number type; size_t is as wide as a pointer.
NUMBER_SIZES = {
    "uint8_t": 1,
    "int32_t": 4,
    "uint32_t": 4,
    "float": 4,
    "veer_bool": 4,
    "int64_t": 8,
    "uint64_t": 8,
    "double": 8,
}

# Fields that are the library's alone, and the only ones that may be arrays of a fixed length.
PRIVATE_FIELDS = ("reserved", "opaque")


@dataclass
class Variable:
    """One field or parameter, as C declares it."""

    name: str
    c_type: str  # Such as "const veer_vec*".
    type: str  # Without const and stars: "veer_vec".
    pointers: int
    is_const: bool
    is_nullable: bool  # Marked VEER_OPTIONAL.
    doc: str = ""
    offset: int = 0  # Of a field, for the model's pointer size.
    length: int = 1  # Of a field such as `reserved[4]`.


@dataclass
class Member:
    """What a binding shows as one argument, result or property: a variable and those that go with it."""

    name: str  # Without "out_" or "inout_".
    type: str  # A number type, "text", or the name of an enum, handle, struct or callback.
    # value: the thing itself, or for an output the place to write it. pointer: to one struct.
    # array: pointer and count. Text with a count is a value.
    shape: Literal["value", "pointer", "array"]
    direction: Literal["in", "out", "inout"]
    is_optional: bool  # It may be null, or it has a flag.
    is_lent: bool  # An output that points into the library's memory. Other output arrays are the caller's.
    variable: Variable
    count: Variable | None = None
    flag: Variable | None = None  # "has_x"
    context: Variable | None = None  # Of a callback.


@dataclass
class Declaration:
    name: str
    doc: str
    header: str  # Such as "steering".


@dataclass
class Enumerator:
    name: str
    short_name: str  # Without the prefix that all share, in snake_case.
    value: int
    doc: str


@dataclass
class Enum(Declaration):
    values: list[Enumerator]


@dataclass
class Handle(Declaration):
    """A uint64_t. All but veer_entity are objects, with a function `<name>_destroy`."""


@dataclass
class Constant(Declaration):
    value: int


@dataclass
class Struct(Declaration):
    fields: list[Variable]
    members: list[Member]  # Without `size` and the private fields.
    is_sized: bool
    size: int = 0
    alignment: int = 1
    defaults: str | None = None  # The function `(T*, size_t)` that fills it. Without one, zeros do.


@dataclass
class Function(Declaration):
    """A function, or the type of a callback."""

    returns: str
    parameters: list[Variable]
    members: list[Member]


@dataclass
class Model:
    """Each dictionary is in the order of declaration."""

    pointer_size: int
    headers: dict[str, str] = field(default_factory=dict)  # The comment that each begins with.
    constants: dict[str, Constant] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    handles: dict[str, Handle] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)  # Without the structs' `defaults`.

    def size_of(self, type_name: str) -> int:
        if type_name in self.structs:
            return self.structs[type_name].size
        if type_name in ("size_t", "text") or type_name in self.callbacks:
            return self.pointer_size
        if type_name in self.enums:
            return 4
        return 8 if type_name in self.handles else NUMBER_SIZES[type_name]

    def alignment_of(self, type_name: str) -> int:
        struct = self.structs.get(type_name)
        return struct.alignment if struct else self.size_of(type_name)


def camel_case(name: str) -> str:
    """maxSpeed for max_speed, and solveInterceptTime for veer_solve_intercept_time."""
    return re.sub(r"_(.)", lambda letter: letter[1].upper(), name.removeprefix("veer_"))


def pascal_case(name: str) -> str:
    """ArriveOptions for veer_arrive_options."""
    camel = camel_case(name)
    return camel[0].upper() + camel[1:]


def comment_text(comments: str) -> str:
    return " ".join(re.sub(r"^\s*/+<? ?", "", line) for line in comments.strip().splitlines())


def documented(body: str, separator: str) -> Iterator[tuple[str, str]]:
    """The code and comment of each line of a struct or enum. The comment stands above it or behind it."""
    pattern = rf"((?:\s*/// .*)*)\s*([^/\s][^{separator}/]*){separator}?((?:\s*///<.*)*)"
    for above, code, behind in re.findall(pattern, body):
        yield code.strip(), comment_text(above or behind)


def parse_variable(code: str, doc: str = "") -> Variable:
    words = [word for word in re.findall(r"\w+|\S", code) if word != "struct"]
    *type_words, name = [word for word in words if word != "VEER_OPTIONAL"]
    bare = [word for word in type_words if word not in ("const", "*")]
    if len(bare) != 1 or not name.isidentifier():
        raise ValueError(f"cannot read the declaration '{code}'")
    c_type = " ".join(type_words).replace(" *", "*")
    return Variable(name, c_type, bare[0], words.count("*"), "const" in words, "VEER_OPTIONAL" in words, doc)


def parse_field(code: str, doc: str) -> Variable:
    array = re.fullmatch(r"(.*)\[(\d+)\]", code)
    variable = parse_variable(array[1] if array else code, doc)
    if array:
        if variable.name not in PRIVATE_FIELDS:
            raise ValueError(f"'{code}' cannot have a fixed length; use a pointer and a count")
        variable.length = int(array[2])
    return variable


DIRECTIONS: dict[str, Literal["in", "out", "inout"]] = {"out_": "out", "inout_": "inout", "": "in"}


def member_of(variable: Variable, named: dict[str, Variable]) -> Member:
    prefix = next(filter(variable.name.startswith, DIRECTIONS))
    name = variable.name.removeprefix(prefix)
    count = named.get(f"{variable.name}_count")
    flag = named.get(f"{prefix}has_{name}")
    is_text = variable.type == "char"
    is_lent = prefix == "out_" and variable.is_const
    depth = variable.pointers - is_text - (bool(prefix) and (is_lent or count is None))
    return Member(
        name=name,
        type="text" if is_text else variable.type,
        shape="value" if depth == 0 else "array" if count else "pointer",
        direction=DIRECTIONS[prefix],
        is_optional=variable.is_nullable or flag is not None,
        is_lent=is_lent,
        variable=variable,
        count=count,
        flag=flag,
        context=named.get(f"{variable.name}_context"),
    )


def group(variables: list[Variable]) -> list[Member]:
    named = {variable.name: variable for variable in variables}
    members = [member_of(variable, named) for variable in variables]
    attached = {part.name for m in members for part in (m.count, m.flag, m.context) if part}
    return [member for member in members if member.variable.name not in attached]


def add_constant(model: Model, found: re.Match[str], about: tuple[str, str, str]) -> None:
    model.constants[found["name"]] = Constant(*about, int(found["value"], 0))


def add_enum(model: Model, found: re.Match[str], about: tuple[str, str, str]) -> None:
    lines = [(*code.split(" = "), doc) for code, doc in documented(found["body"], ",")]
    shared = os.path.commonprefix([name for name, _, _ in lines]).rfind("_") + 1
    values = [Enumerator(name, name[shared:].lower(), int(value, 0), doc) for name, value, doc in lines]
    model.enums[found["name"]] = Enum(*about, values)


def add_handle(model: Model, found: re.Match[str], about: tuple[str, str, str]) -> None:
    model.handles[found["name"]] = Handle(*about)


def add_struct(model: Model, found: re.Match[str], about: tuple[str, str, str]) -> None:
    fields = [parse_field(code, doc) for code, doc in documented(found["body"], ";")]
    is_sized = fields[0].name == "size"
    public = [variable for variable in fields if variable.name not in PRIVATE_FIELDS]
    struct = Struct(*about, fields, group(public[1:] if is_sized else public), is_sized)
    for variable in fields:
        stored = "size_t" if variable.pointers else variable.type
        alignment = model.alignment_of(stored)
        variable.offset = struct.size + -struct.size % alignment
        struct.size = variable.offset + variable.length * model.size_of(stored)
        struct.alignment = max(struct.alignment, alignment)
    padding = -struct.size % struct.alignment
    if is_sized and padding:
        raise ValueError(
            f"{struct.name} ends in {padding} bytes of padding with {8 * model.pointer_size}-bit pointers, "
            "so a field that is appended might not change its size; end it with a wider field"
        )
    struct.size += padding
    model.structs[struct.name] = struct


def parse_function(found: re.Match[str], about: tuple[str, str, str]) -> Function:
    parameters = [parse_variable(code) for code in found["body"].split(",") if code != "void"]
    return Function(*about, found["returns"].strip(), parameters, group(parameters))


def add_callback(model: Model, found: re.Match[str], about: tuple[str, str, str]) -> None:
    model.callbacks[found["name"]] = parse_function(found, about)


def add_function(model: Model, found: re.Match[str], about: tuple[str, str, str]) -> None:
    name = found["name"]
    if name.endswith("_defaults"):
        model.structs[name.removesuffix("_defaults")].defaults = name
    else:
        model.functions[name] = parse_function(found, about)


FORMS = [
    (r"#define (?P<name>\w+) (?P<value>\w+)\n", add_constant),
    (r"typedef u?int32_t (?P<name>\w+);\s*enum \{(?P<body>.*?)\};", add_enum),
    (r"typedef uint64_t (?P<name>\w+);", add_handle),
    (r"typedef struct (?P<name>\w+) \{(?P<body>.*?)\n\} \w+;", add_struct),
    (r"typedef (?P<returns>\w+) \(\*(?P<name>\w+)\)\((?P<body>.*?)\);", add_callback),
    (r"VEER_API (?P<returns>[\w *]+?)\s(?P<name>\w+)\((?P<body>.*?)\);", add_function),
]

SKIPPED = re.compile(r'\s+|//.*|#.*|extern "C" \{|\}|typedef int32_t veer_bool;')


def comment_at(text: str, position: int, mark: str) -> str:
    """The lines from `position` on that begin with `mark`."""
    found = re.compile(f"({mark}.*\n)+").match(text, position)
    return found[0] if found else ""


def read_header(model: Model, folder: Path, path: Path) -> None:
    if path.stem in model.headers:
        return
    text = path.read_text(encoding="utf-8")
    model.headers[path.stem] = comment_text(comment_at(text, 0, "//"))
    for name in re.findall(r'#include "(veer/c/\w+\.h)"', text):
        read_header(model, folder, folder / name)

    position = 0
    while position < len(text):
        doc = comment_at(text, position, "///")
        position += len(doc)
        for pattern, add in FORMS:
            if found := re.compile(pattern, re.DOTALL).match(text, position):
                add(model, found, (found["name"], comment_text(doc), path.stem))
                break
        else:
            found = SKIPPED.match(text, position)
        if found is None:
            line = text.count("\n", 0, position) + 1
            raise ValueError(f"{path}:{line}: not a form that bindings can be generated from")
        position = found.end()


def load(folder: Path = INCLUDE_FOLDER, pointer_size: int = 4) -> Model:
    """The model of veer/veer.h and all that it includes. The layouts are wasm32's by default.

    The headers are laid out for both widths of pointer, so that a fault in either is found on any machine.
    """
    models = {size: Model(size) for size in (4, 8)}
    for model in models.values():
        read_header(model, folder, folder / "veer" / "veer.h")
    return models[pointer_size]


if __name__ == "__main__":
    json.dump(asdict(load(Path(sys.argv[1]) if sys.argv[1:] else INCLUDE_FOLDER)), sys.stdout, indent=1)
