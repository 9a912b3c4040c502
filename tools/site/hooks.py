"""MkDocs' hooks: they add files outside docs/, the reference and the playground, and free the site of a server."""

import html
import json
import logging
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from mkdocs.structure.files import File

sys.path.insert(0, str(Path(__file__).parent))

import reference
from sources import DOCS, ROOT, is_page, place_of, relink

log = logging.getLogger("mkdocs")
log.setLevel(logging.WARNING)  # Its --quiet would hide warnings too, also from the strict mode.

BUILT = {"reference": reference.FOLDER / "html", "playground": ROOT / "build/playground"}

pages: dict[str, str] = {}


def on_files(files, config):
    def add(place: str, source: Path) -> None:
        if files.get_file_from_path(place) is None:
            file = File(place, str(ROOT), config.site_dir, config.use_directory_urls)
            file.abs_src_path = str(source)
            files.append(file)

    pages.clear()
    waiting = [*ROOT.glob("*.md"), *DOCS.rglob("*.md")]
    while waiting:
        source = waiting.pop()
        place = place_of(source)
        add(place, source)
        if is_page(source) and place not in pages and source not in (ROOT, DOCS):
            pages[place], linked = relink(source)
            waiting += linked

    add("icon.svg", ROOT / "playground/src/icon.svg")
    for name, folder in BUILT.items():
        add(f"{name}/index.html", folder / "index.html")
    return files


def on_nav(nav, config, files):
    for file in files.documentation_pages():
        if (DOCS / file.src_uri).is_file() and file.page not in nav.pages:
            log.warning(f"docs/{file.src_uri} is missing from the list in mkdocs.yml")


def on_page_read_source(page, config):
    return pages[page.file.src_uri]


def reference_entries() -> Iterator[dict[str, str]]:
    for symbol in reference.read_symbols():
        location = f"reference/{symbol.page}"
        # The words of a name, so that "world step" finds veer_world_step.
        words = symbol.name.replace("_", " ") if symbol.declaration and "_" in symbol.name else ""
        text = " · ".join(filter(None, (symbol.description, symbol.declaration, words)))
        entry = {"title": html.escape(symbol.name, quote=False), "text": text}
        if not symbol.anchor:
            # The theme takes a page's first section for the page itself.
            yield {"location": location, **entry}
        yield {"location": f"{location}#{symbol.anchor or 'details'}", **entry}


def write_search(site: Path) -> None:
    """A page that is opened as a file may fetch neither the index nor the worker, so a script holds both."""
    index_file = site / "search/search_index.json"
    index = json.loads(index_file.read_text(encoding="utf-8"))
    manual = [entry for entry in index["docs"] if not entry["location"].startswith("source/")]
    index["docs"] = [*manual, *reference_entries()]
    (worker,) = site.glob("assets/javascripts/workers/search.*.js")
    data = {"index": index, "worker": worker.read_text(encoding="utf-8")}
    (site / "search/data.js").write_text(f"const searchData = {json.dumps(data)};\n", encoding="utf-8")
    index_file.unlink()


def adapt_playground(folder: Path) -> None:
    """A page that is opened as a file may not load a module. This one has no imports, so it can run as a function."""
    page = folder / "index.html"
    text = page.read_text(encoding="utf-8")
    for name in re.findall(r'<script type="module" crossorigin src="([^"]+)"', text):
        code = (folder / name).read_text(encoding="utf-8")
        (folder / name).write_text(f'(async () => {{ "use strict";\n{code}\n}})();\n', encoding="utf-8")
    text = text.replace(' type="module"', " defer").replace(" crossorigin", "")
    page.write_text(text.replace(" data-site-href=", " href="), encoding="utf-8")


def on_post_build(config):
    site = Path(config.site_dir)
    for name, folder in BUILT.items():
        shutil.copytree(folder, site / name, dirs_exist_ok=True)
    for page in site.glob("reference/*.html"):  # Doxygen 1.9 has no setting for an icon.
        page.write_bytes(page.read_bytes().replace(b"</head>", b'<link rel="icon" href="../icon.svg"/></head>'))
    write_search(site)
    adapt_playground(site / "playground")
    (site / "404.html").unlink()  # Its links hold only at a server's root.
