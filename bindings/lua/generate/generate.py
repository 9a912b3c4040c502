"""Writes the Lua module's tables and annotations. Usage: generate.py FOLDER"""

import sys
from pathlib import Path
from typing import Iterable

BINDING = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(BINDING.parents[1] / "tools" / "bindings"))

import header
from annotations import annotations
from interface import Interface
from shortcuts import Shortcuts
from tables import declarations, definitions


def write(path: Path, lines: Iterable[str]) -> None:
    """Leaves an equal file alone, so that nothing is compiled again."""
    text = "\n".join(lines) + "\n"
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def main(folder: Path) -> None:
    interface = Interface(header.load(pointer_size=8))
    write(folder / "generated.h", declarations(interface))
    shortcuts = Shortcuts(interface, (BINDING / "src" / "shortcuts.lua").read_text(encoding="utf-8"))
    write(folder / "generated.c", [*definitions(interface), *shortcuts.in_c()])
    written_out = (BINDING / "generate" / "written-out.lua").read_text(encoding="utf-8")
    write(folder / "types" / "veer.lua", annotations(interface, written_out.split("local veer = {}\n\n")[1]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
