"""The types of components, commands and events.

They are read from the field reference, which a test holds equal to the field tables. So the types can be checked
without a compiled library.
"""

import re
from dataclasses import dataclass

from typescript import BANNER, block, comment, union

# What a field takes, and what reading it gives.
TYPES = {
    "boolean": ("boolean", "boolean"),
    "number": ("number", "number"),
    "whole number": ("number", "number"),
    "name": ("string", "string"),
    "text": ("string", "string"),
    "id": ("EntityLike", "string"),
    "vector": ("VectorLike", "Triple"),
    "rotation": ("VectorLike | number", "Triple"),
    "id or point": ("EntityLike | VectorLike", "EntityLike | Triple"),
    "script": ("BulletScript", "BulletScript"),
    "color": ("ColorLike", "string"),
    "the field's": ("unknown", "unknown"),
}


@dataclass
class Record:
    name: str
    help: str
    rows: list[dict[str, str]]

    def fields(self, prefix: str) -> list[dict[str, str]]:
        """The rows directly below a path such as "missile."."""
        return [row for row in self.rows if re.fullmatch(re.escape(prefix) + r"\w+", row["Field"])]


def read_record(section: str) -> Record:
    name, help_text, table = (section.strip().split("\n\n") + [""])[:3]
    lines = [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()]
    rows = [dict(zip(lines[0], [cells[0].strip("`"), *cells[1:]])) for cells in lines[2:]]
    return Record(name, help_text, rows)


def read_chapter(reference: str, title: str) -> list[Record]:
    chapter = reference.split(f"\n## {title}\n")[1].split("\n## ")[0]
    return [read_record(section) for section in chapter.split("\n### ")[1:]]


def describe(row: dict[str, str]) -> str:
    facts = [f"{title}: {row[title]}." for title in ("Unit", "Range") if row.get(title)]
    if row.get("Default", "").startswith("`"):
        facts.append(f"Default: {row['Default']}.")
    return comment(" ".join([row["Meaning"], *facts]))


def type_of(record: Record, row: dict[str, str], is_input: bool) -> str:
    item = row["Type"].removesuffix(" list")
    is_list = item != row["Type"]
    if item == "object":
        prefix = row["Field"] + ("[]." if is_list else ".")
        text = block("", members(record, is_input, prefix)).lstrip()
    elif item.startswith("`"):
        text = union(re.findall(r"`(\w+)`", item))
    else:
        text = TYPES[item][0 if is_input else 1]
    if not is_list:
        return text
    return f"ReadonlyArray<{text}>" if is_input else f"Array<{text}>"


def members(record: Record, is_input: bool, prefix: str = "") -> list[str]:
    lines = []
    for row in record.fields(prefix):
        name, default, text = row["Field"].removeprefix(prefix), row["Default"], type_of(record, row, is_input)
        if not is_input:
            may_be_null = default == "none" or (default == "read only" and row["Type"] == "id")
            lines.append(f"{describe(row)}{name}: {text}{' | null' if may_be_null else ''};")
        elif default == "required":
            lines.append(f"{describe(row)}{name}: {text};")
        elif default != "read only":
            lines.append(f"{describe(row)}{name}?: {text} | null;")
    return lines


def event_members(event: Record) -> list[str]:
    lines = [f'name: "{event.name}";', comment("The tick whose step it happened in.") + "tick: number;"]
    for row in event.rows:
        text = "Vec3" if row["Type"] == "vector" else type_of(event, row, is_input=False)
        may_be_null = row["Type"] == "id" and ", if " in row["Meaning"]
        lines.append(f"{describe(row)}{row['Field']}: {text}{' | null' if may_be_null else ''};")
    return lines


def interface(name: str, help_text: str, entries: list[tuple[Record, list[str]]]) -> str:
    lines = [comment(record.help) + block(f'"{record.name}":', fields, "};") for record, fields in entries]
    return comment(help_text) + block(f"export interface {name}", lines)


def scene_types(reference: str) -> str:
    components, commands, events = (read_chapter(reference, title) for title in ("Components", "Commands", "Events"))
    parts = [
        BANNER + 'import type { EntityLike } from "../entity.js";',
        'import type { BulletScript } from "../bullets.js";',
        'import type { ColorLike, Triple, Vec3, VectorLike } from "../vectors.js";',
        interface(
            "Components",
            "What each component takes, as a scene writes it. A field that is left out or null has its default.",
            [(record, members(record, is_input=True)) for record in components],
        ),
        interface(
            "ComponentValues",
            "What reading each component gives.",
            [(record, members(record, is_input=False)) for record in components],
        ),
        interface(
            "Commands",
            "Each command by its name, as a scene's timeline writes it.",
            [(record, [f'command: "{record.name}";', *members(record, is_input=True)]) for record in commands],
        ),
        interface("Events", "Each event by its name.", [(record, event_members(record)) for record in events]),
    ]
    return "\n\n".join(parts) + "\n"
