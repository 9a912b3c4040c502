"""The editor's help for the extension's classes, from the comments in the C headers."""

import re
from xml.etree.ElementTree import Element, SubElement, tostring

from interface import MODEL, PLAIN, Method, all_classes, header


def marked_up(doc: str) -> str:
    return re.sub(r"`(.*?)`", r"[code]\1[/code]", doc.replace("[", "[lb]"))


def dictionaries_of(method: Method) -> str:
    """The keys of each Dictionary that the method takes or gives."""
    lines = []
    for member in method.function.members if method.function else []:
        if member.type in MODEL.structs and member.type not in PLAIN:
            lines.append(f"[b]{member.name}[/b] has the keys:")
            lines += [marked_up(f"- `{m.name}` {m.variable.doc}") for m in MODEL.structs[member.type].members]
    return "".join(f"\n{line}" for line in lines)


def typed(name: str) -> dict[str, str]:
    return {"type": "int", "enum": name} if "." in name else {"type": name}


def help_page(class_name: str, methods: list[Method]) -> str:
    parent, doc = all_classes()[class_name]
    page = Element("class", name=class_name, inherits=parent)
    SubElement(page, "brief_description").text = marked_up(doc)
    listed = SubElement(page, "methods")
    for method in methods:
        if method.class_name != class_name:
            continue
        entry = SubElement(listed, "method", name=method.name, qualifiers="static" if method.is_static else "")
        SubElement(entry, "return", typed(method.result))
        for index, (name, type_name) in enumerate(method.parameters):
            SubElement(entry, "param", typed(type_name), index=str(index), name=name)
        SubElement(entry, "description").text = marked_up(method.doc) + dictionaries_of(method)
    constants = SubElement(page, "constants")
    for enum in MODEL.enums.values() if class_name == "Veer" else []:
        for value in enum.values:
            about = {"name": value.name.removeprefix("VEER_"), "value": str(value.value)}
            SubElement(constants, "constant", about, enum=header.pascal_case(enum.name)).text = marked_up(value.doc)
    return tostring(page, encoding="unicode", short_empty_elements=False)
