"""Reads Doxygen's XML. As a program it lists the public functions that have no description."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

FOLDER = Path(__file__).resolve().parents[2] / "build/reference"


@dataclass
class Symbol:
    name: str
    page: str
    anchor: str  # Empty for the page's own subject.
    description: str
    declaration: str = ""  # Of a function.
    header: str = ""


def text_of(element: Element, *tags: str) -> str:
    return " ".join(" ".join("".join(part.itertext()) for tag in tags for part in element.findall(tag)).split())


def description_of(element: Element) -> str:
    return text_of(element, "briefdescription", "detaileddescription")


def symbols_of(compound: Element) -> Iterator[Symbol]:
    """A header, namespace or type, and then its members."""
    page = compound.attrib["id"]
    is_header = compound.attrib["kind"] == "file"
    name = compound.findall("location")[0].attrib["file"] if is_header else text_of(compound, "compoundname")
    yield Symbol(name, f"{page}.html", "", description_of(compound))
    for member in compound.findall("sectiondef/memberdef[@prot='public']"):
        for element in (member, *member.findall("enumvalue")):
            owner, _, anchor = element.attrib["id"].rpartition("_1")
            arguments = text_of(element, "argsstring")
            if owner != page or (element.get("kind") == "friend" and not arguments):
                continue
            own_name = text_of(element, "name")
            is_function = element.get("kind") in ("function", "friend")
            yield Symbol(
                name=own_name if is_header else f"{name}::{own_name}",
                page=f"{page}.html",
                anchor=anchor,
                description=description_of(element),
                declaration=f"{text_of(element, 'type')} {own_name}{arguments}".strip() if is_function else "",
                header=member.findall("location")[0].attrib["file"],
            )


def read_symbols() -> Iterator[Symbol]:
    for entry in ElementTree.parse(FOLDER / "xml/index.xml").findall("compound"):
        if entry.attrib["kind"] in ("file", "namespace", "class", "struct", "union", "concept"):
            if (FOLDER / f"html/{entry.attrib['refid']}.html").is_file():
                yield from symbols_of(ElementTree.parse(FOLDER / f"xml/{entry.attrib['refid']}.xml").getroot()[0])


def needs_description(symbol: Symbol) -> bool:
    """Operators, destructors, and constructors that copy or move mean what they always do."""
    scope, _, name = symbol.name.rpartition("::")
    own_type = scope.rpartition("::")[2]
    copies = symbol.declaration.startswith((f"{own_type}(const {own_type} &", f"{own_type}({own_type} &&"))
    return bool(symbol.declaration) and not name.startswith(("operator", "~")) and not copies


if __name__ == "__main__":
    for symbol in sorted(read_symbols(), key=lambda symbol: symbol.header):
        if needs_description(symbol) and not symbol.description:
            print(f"{symbol.header}: {symbol.name}: {symbol.declaration}")
