"""Puts results into the docs, between `<!-- bench: NAME -->` and `<!-- end -->`."""

import re
from pathlib import Path

BLOCK = re.compile(r"(<!-- bench: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def rewrite_blocks(folder: Path, blocks: dict[str, str]) -> list[Path]:
    """Returns the pages that have blocks. Changes nothing unless blocks and places match one to one."""
    pages = {page: page.read_text(encoding="utf-8") for page in sorted(folder.glob("*.md"))}
    pages = {page: text for page, text in pages.items() if BLOCK.search(text)}
    places = [match[2] for text in pages.values() for match in BLOCK.finditer(text)]
    for name in {*places, *blocks}:
        if name not in blocks or places.count(name) != 1:
            raise ValueError(f'"{name}" needs one result and one "<!-- bench: {name} -->" in {folder}')
    for page, text in pages.items():
        filled = BLOCK.sub(lambda match: f"{match[1]}\n{blocks[match[2]]}\n\n{match[3]}", text)
        page.write_text(filled, encoding="utf-8")
    return list(pages)
