"""Doxygen's input filter: prints a header with its plain comments marked up. Usage: comments.py HEADER"""

import re
import sys

# Plain comments with a blank line, or the include guard, below them.
PARAGRAPH = re.compile(r"(?:\A|(?<=\n\n))(?P<lines>(?: *//(?!/).*\n)+)(?=\n|#ifndef)")


def mark_paragraph(paragraph: re.Match[str]) -> str:
    """One above all declarations describes the header. A later one heads a section, with its first words as title."""
    text = re.sub(r"(?m)^ *// ?", "", paragraph["lines"])
    if not re.search(r"(?m)^(namespace|extern)\b", paragraph.string[: paragraph.start()]):
        return f"/** @file\n@brief {text}*/\n"
    title, *rest = re.split(r"[.:]\s", text, maxsplit=1)
    return f"/** @name {' '.join(title.split())}\n{''.join(part[:1].upper() + part[1:] for part in rest)}*/\n"


def mark_up(header: str) -> str:
    # Doxygen would list private friends, and link to private classes.
    header = re.sub(r"(?ms)^( *)private:\n.*?(?=^\1(\};|public:))", "", header)
    header = PARAGRAPH.sub(mark_paragraph, header)
    # In C a set of constants is an integer type with a nameless enum below it.
    header = re.sub(r"typedef (\w+) (\w+);\nenum \{", r"enum \2 : \1 {", header)
    # veer/c/base.h describes these once for all.
    return re.sub(
        r"(?m)(?<=;\n)^VEER_API veer_status (\w+)_defaults\(",
        r"/// Fills a #\1 with its defaults. `size` is the `sizeof` of that struct.\n\g<0>",
        header,
    )


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as file:
        sys.stdout.buffer.write(mark_up(file.read()).encode())
