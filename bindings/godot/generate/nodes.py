"""Writes a node for each component and a signal for each event.

Usage: nodes.py SHARED_LIBRARY EXTENSION_API_JSON FOLDER
"""

import json
import re
import sys
from pathlib import Path

import fields
import rules
from properties import SCALARS, Field, Property, doc_comment, properties_of, snake_case

BANNER = "# Generated from Veer's field tables.\n@tool\n"
ADDON = Path(__file__).resolve().parents[1] / "addon"


def taken_names(api_file: Path) -> set[str]:
    """What a property or a parameter may not be called."""
    api = json.loads(api_file.read_text())
    names = {function["name"] for function in api["utility_functions"]}
    names |= {"range", "load", "len", "char", "class", "signal"}
    for one in api["classes"]:
        if one["name"] in ("Object", "Node"):
            names |= {member["name"] for kind in ("properties", "methods", "signals") for member in one.get(kind, [])}
    return names | {"script"} | set(re.findall(r"^(?:@.* )?var (\w+)", (ADDON / "entity.gd").read_text(), re.M))


def record_text(properties: list[Property], depth: int = 0) -> str:
    """An expression for the fields as a scene nests them."""
    groups: dict[str, list[Property]] = {}
    for one in properties:
        groups.setdefault(f"{one.component}.{one.path}".split(".")[depth], []).append(one)
    items = []
    for key, group in groups.items():
        is_leaf = group[0].path.count(".") + 1 == depth
        items.append(f'"{key}": {group[0].names()[1] if is_leaf else record_text(group, depth + 1)}')
    return "{" + ", ".join(items) + "}"


def node_script(name: str, parent: str, doc: str, properties: list[Property], component: str) -> str:
    text = f"{BANNER}class_name {name}\nextends {parent}\n{doc_comment(doc)}\n"
    group = ""
    for one in properties:
        prefix = rules.AGENT_PARTS.get(one.component, ("",))[0] or "".join(one.path.rpartition(".")[:2])
        if snake_case(prefix) != group:
            group = snake_case(prefix)
            text += f'@export_group("{group.strip("_").title()}", "{group}")\n'
        text += one.declaration()
    stored = [one for one in properties if not one.field.is_state]
    record = record_text(stored) if stored else f'{{"{component}": {{}}}}'
    nullable = ", ".join(f'"{one.names()[0]}": TYPE_{one.type.upper()}' for one in stored if one.is_nullable)
    text += f"\n\nfunc _components() -> Dictionary:\n\treturn {record}\n"
    return text + f"\n\nfunc _nullable_types() -> Dictionary:\n\treturn {{{nullable}}}\n"


def node_scripts(components: dict[str, Field], dimensions: int, taken: set[str]) -> dict[str, str]:
    scripts = {}
    for name, component in components.items():
        if name == "Transform" or name in rules.AGENT_PARTS:
            continue
        class_name = f"Veer{name}{dimensions}D"
        doc = f"{component.help} Make it a child of a VeerEntity or of a VeerAgent{dimensions}D."
        exports = properties_of(component, dimensions, "", taken)
        scripts[name] = node_script(class_name, "VeerComponent", doc, exports, name)
    own = [
        one
        for name, (prefix, shown) in rules.AGENT_PARTS.items()
        for one in properties_of(components[name], dimensions, prefix, taken)
        if shown is None or one.path in shown
    ]
    doc = "Takes its parent to a target, round what is solid and past other agents. Its children add behaviors."
    scripts["Agent"] = node_script(f"VeerAgent{dimensions}D", "VeerEntity", doc, own, "Agent")
    return {f"{snake_case(name)}_{dimensions}d.gd": text for name, text in scripts.items()}


def signals_script(events: list[Field], class_name: str, parent: str, is_for_entity: bool) -> str:
    """An entity's signal has no argument if the event says no more than who it is."""
    text = f"{BANNER}class_name {class_name}\nextends {parent}\n"
    text += "## A signal for each event. It is only a base class.\n\n"
    table = ""
    for event in events:
        shown = [] if is_for_entity and len(event.fields) == 1 else event.fields
        typed = ", ".join(f"{snake_case(field.name)}: {SCALARS.get(field.type, 'Variant')}" for field in shown)
        about = "".join(f" `{snake_case(field.name)}`: {field.help}" for field in shown)
        name = snake_case(event.name)
        text += f'{doc_comment(event.help + about)}@warning_ignore("unused_signal")\nsignal {name}({typed})\n'
        table += f'\t"{event.name}": [&"{name}", {json.dumps([field.name for field in shown])}],\n'
    text += "\n## For each event: its signal, and the fields that are its arguments.\n"
    return f"{text}const SIGNALS: Dictionary = {{\n{table}}}\n"


def main(library: Path, api_file: Path, folder: Path) -> None:
    components = {component.name: component for component in fields.load(library, "components")}
    events = fields.load(library, "events")
    taken = taken_names(api_file)
    scripts = node_scripts(components, 2, taken) | node_scripts(components, 3, taken)
    scripts["entity_signals.gd"] = signals_script(events, "VeerEntitySignals", "VeerComponent", True)
    scripts["world_signals.gd"] = signals_script(events, "VeerWorldSignals", "Node", False)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in scripts.items():
        (folder / name).write_text(text)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
