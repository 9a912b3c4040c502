"""Checks that every link and anchor of a site leads somewhere inside it, and that no page loads from another host.

Usage: links.py FOLDER
"""

import sys
from collections.abc import Iterator
from html.parser import HTMLParser
from os.path import normpath
from pathlib import Path
from urllib.parse import unquote, urlsplit


class Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.anchors = {"", "top"}
        self.links: set[tuple[str, str]] = set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if value and (name == "id" or (tag, name) == ("a", "name")):
                self.anchors.add(value)
            elif value and name in ("href", "src"):
                self.links.add((tag, value))


def faults_in(site: Path) -> Iterator[str]:
    files = {path for path in site.rglob("*") if path.is_file()}
    pages = {path: Page(path) for path in sorted(files) if path.suffix == ".html"}
    if not pages:
        yield f"{site}: has no pages"
    for path, page in pages.items():
        for tag, link in sorted(page.links):
            url = urlsplit(link)
            if url.netloc and tag != "a":
                yield f"{path}: {link}: is loaded from another host"
            if url.scheme or url.netloc:
                continue
            target = Path(normpath(path.parent / unquote(url.path))) if url.path else path
            if target not in files:
                yield f"{path}: {link}: is no file of the site"
            elif target in pages and unquote(url.fragment) not in pages[target].anchors:
                yield f"{path}: {link}: that page has no such anchor"


if __name__ == "__main__":
    sys.exit("\n".join(faults_in(Path(sys.argv[1]))) or 0)
