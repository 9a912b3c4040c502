"""A struct for each component, command and event, from its field table."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import rules
import tables
from header import camel_case, pascal_case
from kinds import MODEL, block, summary, type_name

INTERFACES = {"components": "IComponent", "commands": "ICommand", "events": "IEvent"}

# The type of a field, and the expression that takes it out of the Value `{}`. Any other stays a Value.
SIMPLE = {
    "boolean": ("bool", "{}.AsBoolean()"),
    "number": ("double", "{}.AsNumber()"),
    "vector": ("Vec3", "{}.AsVector()"),
    "rotation": ("Vec3", "{}.AsVector()"),
    "color": ("string", "{}.AsText()"),
    "line": ("string", "{}.AsText()"),
    "name": ("string", "{}.AsText()"),
    "entity": ("Target", "new Target({})"),
    "target": ("Target", "new Target({})"),
}
NEVER_NULL = ("Target", "Id", "Value")

# Choices that the functions have too share their enum.
SHARED_ENUMS = {
    tuple(camel_case(value.short_name) for value in enum.values): type_name(enum.name)
    for enum in MODEL.enums.values()
    if [value.value for value in enum.values] == list(range(len(enum.values)))
}


@dataclass
class Form:
    kind: str
    read: str
    write: str = "{}"


def name_of(text: str) -> str:
    return pascal_case(re.sub(r"\W", "_", text))


def literal(text: str) -> str:
    return json.dumps(text)


def help_of(field: dict, is_input: bool) -> str:
    parts = [field["help"] or f"The field `{field['name']}`."]
    if field["unit"]:
        parts.append(f"In {field['unit']}.")
    if not is_input or field["is_state"]:
        return " ".join(parts)
    if field["type"] in ("number", "integer"):
        if field["lowest"] > -1e9:
            parts.append(f"{'Above' if field['excludes_lowest'] else 'At least'} {field['lowest']:.7g}.")
        if field["highest"] < 1e9:
            parts.append(f"At most {field['highest']:.7g}.")
    default = tables.plain(field["default_value"])
    if field["is_required"]:
        parts.append("It must be set.")
    elif default not in (None, [], "") and not isinstance(default, dict):
        parts.append(f"Default: {f'{default:.7g}' if isinstance(default, float) else tables.as_json(default)}.")
    return " ".join(parts)


class Namespace:
    """The structs of one kind of record, and the types of their fields."""

    def __init__(self, what: str):
        self.what = what
        self.lines: list[str] = []

    def choice(self, name: str, field: dict, body: list[str]) -> Form:
        kind = SHARED_ENUMS.get(tuple(field["choices"]))
        if not kind:
            kind = name
            values = [line for text in field["choices"] for line in (summary(f'"{text}"'), f"{name_of(text)},")]
            self.lines += [summary(field["help"] or name), *block(f"public enum {name}", values)]
        names = f"{name_of(field['name'])}Names"
        body.append(f"private static readonly string[] {names} = {{ {', '.join(map(literal, field['choices']))} }};")
        return Form(kind, f"({kind})Records.Choice({names}, {{}})", f"Records.Choice({names}, (int){{}})")

    def item_form(self, owner: str, field: dict, body: list[str]) -> Form:
        name = owner + name_of(field["name"].removesuffix("s") if field["is_list"] else field["name"])
        if field["type"] == "choice":
            return self.choice(name, field, body)
        if field["type"] == "record":
            self.add_struct(name, field, "IRecord", tables.plain(field["default_value"]))
            return Form(name, f"Records.Read<{name}>({{}})", "Records.ToValue({})")
        if field["type"] == "integer":
            kind = "int" if -(2**31) <= field["lowest"] and field["highest"] < 2**31 else "long"
            return Form(kind, f"({kind}){{}}.AsNumber()")
        if field["type"] == "entity" and self.what == "events":
            return Form("Id", "new Id({})")
        return Form(*SIMPLE.get(field["type"], ("Value", "{}")))

    def form(self, owner: str, field: dict, body: list[str]) -> Form:
        item = self.item_form(owner, field, body)
        if field["is_list"]:
            read = f"Records.Items({{}}, static item => {item.read.format('item')})"
            write = f"Records.List({{}}, static item => {item.write.format('item')})"
            return Form(f"IReadOnlyList<{item.kind}>", read, write)
        if item.kind in NEVER_NULL or tables.plain(field["default_value"]) is not None and not field["is_optional"]:
            return item
        if item.kind == "string":
            return Form("string?", "{0}.IsNull ? null : {0}.AsText()")
        read = "{0}.IsNull ? null : " + item.read.format("{0}")
        return Form(f"{item.kind}?", read, "{0} is null ? default(Value) : " + item.write.format("{0}.Value"))

    def property_of(self, owner: str, field: dict) -> list[str]:
        lines: list[str] = []
        form, name = self.form(owner, field, lines), name_of(field["name"])
        head = f"{form.kind} {name}{'Value' if name == owner else ''}"
        stored = f"_{name} ?? Defaults.All[{literal(field['name'])}]"
        getter = f"get {{ Value own = {stored}; return {form.read.format('own')}; }}"
        lines += [f"private Value? _{name};", summary(help_of(field, self.what != "events"), str)]
        if field["is_state"] or self.what == "events":
            return lines + block(f"public readonly {head}", [getter])
        setter = f"set => _{name} = {form.write.format('value')};"
        return lines + block(f"public {head}", [f"readonly {getter}", setter])

    def add_struct(self, name: str, table: dict, interface: str, own_defaults=None) -> None:
        defaults = {field["name"]: tables.plain(field["default_value"]) for field in table["fields"]}
        defaults |= own_defaults if isinstance(own_defaults, dict) else {}
        body, writes, reads = [], [], []
        for field in table["fields"]:
            key, store = literal(field["name"]), f"_{name_of(field['name'])}"
            body += self.property_of(name, field)
            reads.append(f"{store} = record[{key}];")
            if not field["is_state"]:
                writes.append(f"if ({store}.HasValue) fields.Add(({key}, {store}.GetValueOrDefault()));")
        body.append(f"readonly string IRecord.RecordName => {literal(table['name'])};")
        body += block("readonly void IRecord.WriteTo(ICollection<(string Key, Value Value)> fields)", writes)
        body += block("void IRecord.ReadFrom(Value record)", reads)
        body += ["/// <summary>The fields that are set, as JSON.</summary>"]
        body += ["public override readonly string ToString() => Records.ToValue(this).ToString();"]
        if interface == "ICommand":
            body += ["/// <summary>The command as a scene writes it.</summary>"]
            body += [f"public static implicit operator Value({name} command) => Records.CommandToValue(command);"]
        made = f"public static readonly Value All = Library.FromJson({literal(tables.as_json(defaults))});"
        body += block("private static class Defaults", [made])
        self.lines += [summary(table["help"] or name, str), *block(f"public struct {name} : {interface}", body)]


def with_value(table: dict) -> dict:
    if table["name"] not in rules.WITH_VALUE or any(field["name"] == "value" for field in table["fields"]):
        return table
    value = table["fields"][0] | {"name": "value", "type": "tree", "help": "As in a scene.", "is_required": False}
    return {**table, "fields": [*table["fields"], value]}


def source(library: Path, what: str) -> list[str]:
    namespace = Namespace(what)
    for table in tables.load(library, what):
        complete = with_value(table) if what == "commands" else table
        namespace.add_struct(name_of(table["name"]), complete, INTERFACES[what])
    return namespace.lines
