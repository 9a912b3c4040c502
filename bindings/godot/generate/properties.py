"""A component's fields as the exported properties of a node."""

import json
import re
from dataclasses import dataclass
from types import SimpleNamespace as Field

import rules

NO_LIMIT = 1e9

SCALARS = {"boolean": "bool", "integer": "int", "number": "float", "color": "Color", "rotation": "Vector3"}
SCALARS |= dict.fromkeys(("choice", "line", "name", "entity", "tree"), "String")
PACKED = {"float": "Float32", "int": "Int64", "String": "String", "Vector2": "Vector2", "Vector3": "Vector3"}


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|\.", "_", name).lower()


def doc_comment(text: str) -> str:
    return "## " + re.sub(r"`(.*?)`", r"[code]\1[/code]", text.replace("[", "[lb]")) + "\n"


def number_text(number: float) -> str:
    """Without the digits that a 32-bit float has added."""
    return repr(float(f"{number:.7g}"))


@dataclass
class Property:
    """One field, as a node with so many dimensions shows it."""

    component: str
    path: str
    name: str
    field: Field
    dimensions: int

    @property
    def type(self) -> str:
        field = self.field
        if field.type == "entity" and not field.is_list and not field.is_state:
            return "Node"
        item = f"Vector{self.dimensions}" if field.type in ("vector", "target") else SCALARS.get(field.type)
        if not field.is_list:
            return item or ("Dictionary" if field.type == "record" else "Array")
        if field.type in ("entity", "target"):
            return "Array"
        return f"Packed{PACKED[item]}Array" if item in PACKED else "Array[Dictionary]"

    @property
    def scale(self) -> float:
        if not self.field.unit.startswith("units"):
            return 1
        pixels = rules.PIXELS_PER_UNIT
        return (pixels if self.dimensions == 2 else 1) / (pixels if self.component in rules.IN_PIXELS else 1)

    @property
    def is_nullable(self) -> bool:
        """Whether it has a tick box. A Node, a String and an Array have an empty value of their own."""
        is_optional = self.field.is_optional or self.field.type == "target"
        has_empty = self.type in ("Node", "String") and self.field.type != "choice" or "Array" in self.type
        return is_optional and not has_empty and f"{self.component}.{self.path}" not in rules.NODE_DEFAULTS

    @property
    def default(self) -> str:
        value = rules.NODE_DEFAULTS.get(f"{self.component}.{self.path}", self.field.default_value)
        if self.type == "Node" or self.is_nullable and value is None:
            return "null"
        if "Array" in self.type or self.type == "Dictionary":
            return "[]" if self.type.startswith("Array") else f"{self.type}()"
        if self.type.startswith("Vector"):
            assert not isinstance(value, float)
            axes = value[: int(self.type[-1])]
            return f"{self.type}({', '.join(number_text(x * self.scale) for x in axes)})"
        if self.field.type == "tree":
            return '""'
        if self.type == "float":
            return number_text(value * self.scale)
        if self.type == "Color":
            return f'Color("{value}")'
        return json.dumps(int(value) if self.type == "int" else "" if value is None else value)

    def hint(self) -> str:
        field = self.field
        unit = field.unit.replace("units", "px" if self.dimensions == 2 else "m")
        is_angle = unit == "radians"
        suffix = ["radians_as_degrees"] if is_angle else [f"suffix:{unit}"] if unit else []
        if f"{self.component}.{self.path}" in rules.BIT_MASKS:
            return 'PROPERTY_HINT_LAYERS_AVOIDANCE, ""'
        if field.type == "tree":
            return 'PROPERTY_HINT_MULTILINE_TEXT, ""'
        if field.type == "choice" and not field.is_list:
            return f'PROPERTY_HINT_ENUM, "{",".join(field.choices)}"'
        if self.type not in ("int", "float", "Vector2", "Vector3") or field.lowest <= -NO_LIMIT and not is_angle:
            return f'PROPERTY_HINT_NONE, "{",".join(suffix)}"'
        step = 1 if self.type == "int" else 0.001
        shown = 57.29577951308232 if is_angle else 1
        reach = 360 if is_angle else 1000 if self.dimensions == 2 else 100
        is_open_below, is_open_above = field.lowest <= -NO_LIMIT, field.highest >= NO_LIMIT / 100
        lowest = -reach if is_open_below else field.lowest * shown + (step if field.excludes_lowest else 0)
        parts = [f"{lowest:.7g}", f"{reach if is_open_above else field.highest * shown:.7g}", str(step)]
        parts += ["or_less"] * is_open_below + ["or_greater"] * is_open_above
        return f'PROPERTY_HINT_RANGE, "{",".join(parts + suffix)}"'

    def help(self) -> str:
        keys = [f"`{item.name}`: {item.help}" for item in self.field.fields]
        has_default = f"{self.component}.{self.path}" in rules.NODE_DEFAULTS
        own = self.field.help.partition(" None:")[0] if has_default else self.field.help
        return " ".join([own] + ["As JSON."] * (self.field.type == "tree") + ["Its keys:"] * bool(keys) + keys)

    def declaration(self) -> str:
        name, place = self.name, f'"{self.component}", "{self.path}"'
        type_name = "Variant" if self.is_nullable else self.type
        head = f"var {name}: {type_name}"
        if self.field.is_state:
            return f"{doc_comment(self.help())}{head}:\n\tget:\n\t\treturn _read({place}, {self.default})\n"
        if self.field.type == "target" and not self.field.is_list:
            return self.target_declaration(place)
        export = "@export" if self.type == "Node" else f"@export_custom({self.hint()})"
        # What a script gave is not read back if the world holds it in another form.
        is_live = self.type in ("bool", "int", "float", "Vector2", "Vector3") or self.field.type == "choice"
        getter = f"\tget:\n\t\treturn _read({place}, {name})\n" if is_live else ""
        setter = f"\tset(value):\n\t\tif _write({place}, {self.given('value')}):\n\t\t\t{name} = value\n"
        return f"{doc_comment(self.help())}{export} {head} = {self.default}:\n{getter}{setter}"

    def target_declaration(self, place: str) -> str:
        """A node and a point, of which the one that was set last counts."""
        node, point = self.name, f"{self.name}_position"
        about = re.sub("[Aa]n entity's id or a point", "the node that it heeds", self.field.help)
        about = about[0].upper() + about[1:]

        def setter(own: str, other: str) -> str:
            return (
                f"\tset(value):\n\t\tif _write({place}, value if value != null else {other}):\n\t\t\t{own} = value\n"
                f"\t\t\tif value != null and {other} != null:\n\t\t\t\t{other} = null\n"
            )

        return (
            f"{doc_comment(about)}@export var {node}: Node = null:\n{setter(node, point)}"
            f"## A point in place of [member {node}]. Setting either clears the other.\n"
            f"@export_custom({self.hint()}) var {point}: Variant = null:\n{setter(point, node)}"
        )

    def names(self) -> tuple[str, str]:
        """The property that has the tick box, and an expression for the field's value."""
        if self.field.type == "target" and not self.field.is_list:
            return f"{self.name}_position", f"{self.name} if {self.name} != null else {self.name}_position"
        return self.name, self.given(self.name)

    def given(self, variable: str) -> str:
        return f"_parsed({variable})" if self.field.type == "tree" else variable


def properties_of(component: Field, dimensions: int, prefix: str, taken: set[str]) -> list[Property]:
    """The fields of a record within the component stand beside its own, as `missile_speed` does."""

    def flat(fields: list[Field], above: str) -> list[Property]:
        found = []
        for field in fields:
            path = above + field.name
            if field.type == "record" and field.fields and not field.is_list and not field.is_optional:
                found += flat(field.fields, f"{path}.")
                continue
            name = prefix + snake_case(path)
            if name in taken:
                name = f"{snake_case(component.name)}_{name}"
            found.append(Property(component.name, path, name, field, dimensions))
        return found

    return flat(component.fields, "")
