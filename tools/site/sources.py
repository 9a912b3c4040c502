"""Gives each file and folder of the repository that the manual links to a place in the site."""

import functools
import posixpath
import re
import subprocess
from pathlib import Path
from urllib.parse import quote, unquote

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"

# Code is matched first, so that a lambda in it is not taken for a link.
LINK = re.compile(r"(?P<ticks>`+).*?(?P=ticks)|\]\((?!\w+:)(?P<path>[^)#\s]+)", re.DOTALL)


@functools.cache
def repository() -> frozenset[Path]:
    """The files that git does not ignore, and their folders."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, cwd=ROOT, encoding="utf-8").split("\0")
    files = [Path(name) for name in names if (ROOT / name).is_file()]
    return frozenset(ROOT / path for file in files for path in (file, *file.parents))


def is_page(source: Path) -> bool:
    """Pictures and other binary files are copied as they are."""
    if source.is_dir() or source.suffix == ".md":
        return True
    return not source.is_relative_to(DOCS) and source.suffix != ".svg" and b"\0" not in source.read_bytes()


def place_of(source: Path) -> str:
    """Its name among the files of MkDocs, which start at docs/."""
    if source in (ROOT, DOCS, ROOT / "README.md"):
        return "index.md"
    if source.is_relative_to(DOCS) and source.is_file():
        return source.relative_to(DOCS).as_posix()
    name = source.relative_to(ROOT).as_posix()
    if source.suffix == ".md":
        return name if source.parent == ROOT else f"source/{name}"
    return f"source/{name}.md" if is_page(source) else f"source/{name}"


def markdown_of(source: Path) -> str:
    """A folder is a list of its files, and a file of code is one block."""
    title = f"# `{source.relative_to(ROOT).as_posix()}`\n\n"
    if source.is_dir():
        names = sorted(path.name for path in repository() if path.parent == source)
        return title + "".join(f"- [`{name}`]({quote(f'{source.name}/{name}')})\n" for name in names)
    text = source.read_text(encoding="utf-8-sig")
    if source.suffix == ".md":
        return text
    fence = "```" + max(re.findall("`+", text), key=len, default="")
    return f"{title}{fence}{source.suffix[1:]}\n{text.rstrip()}\n{fence}\n"


def relink(source: Path) -> tuple[str, set[Path]]:
    """The page with its links led to their places, and what they name. MkDocs reports a link to nothing."""
    linked = set()

    def lead(match: re.Match[str]) -> str:
        target = match["path"] and (source.parent / unquote(match["path"])).resolve()
        if not isinstance(target, Path) or target not in repository():
            return match[0]
        linked.add(target)
        return "](" + quote(posixpath.relpath(place_of(target), posixpath.dirname(place_of(source)) or "."))

    return LINK.sub(lead, markdown_of(source)), linked
