"""Pieces of TypeScript text that the generators share."""

import re
import textwrap

from header import camel_case

BANNER = "// Written by bindings/js/generate. Do not edit.\n"


def from_c(doc: str) -> str:
    """A comment of the C headers, with the names that JavaScript has."""
    doc = re.sub(r"\b(?:in)?out_(?=[a-z])", "", doc).replace("Null:", "Without it:").replace("0xRRGGBB", "#rrggbb")
    doc = re.sub(r" In an array all have the same `size`\.", "", doc)
    return re.sub(r"\b[a-z]+(?:_[a-z0-9]+)+\b", lambda name: camel_case(name[0]), doc)


def comment(text: str) -> str:
    """A documentation comment with its line break, or nothing for no text."""
    lines = textwrap.wrap(text.replace("*/", "* /"), 104)
    if len(lines) <= 1:
        return "".join(f"/** {line} */\n" for line in lines)
    return "/**\n" + "".join(f" * {line}\n" for line in lines) + " */\n"


def block(opening: str, lines: list[str], closing: str = "}") -> str:
    body = "".join(textwrap.indent(line, "  ") + "\n" for line in lines)
    return f"{opening} {{\n{body}{closing}"


def union(choices: list[str]) -> str:
    return " | ".join(f'"{choice}"' for choice in choices)
