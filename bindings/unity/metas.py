"""Gives each asset of a staged package the .meta file without which Unity ignores it.

Usage: metas.py PACKAGE_FOLDER
"""

import sys
import uuid
from pathlib import Path

# The editor's system and the player's platform, by the folder of a native library.
PLATFORMS = {"Linux": ("Linux", "Linux64"), "Windows": ("Windows", "Win64")}


def platform_entry(key: str, enabled: int, **settings: str) -> str:
    listed = ", ".join(f"{name}: {value}" for name, value in settings.items())
    return f"  - first:\n      {key}\n    second:\n      enabled: {enabled}\n      settings: {{{listed}}}\n"


def importer_of(path: Path) -> str:
    if path.is_dir():
        return "folderAsset: yes\n"
    if path.suffix not in (".dll", ".so"):
        return ""
    head = "PluginImporter:\n  serializedVersion: 2\n  platformData:\n"
    if path.parent.name not in PLATFORMS:
        return head + platform_entry("Any: ", 1)
    system, player = PLATFORMS[path.parent.name]
    editor = platform_entry("Editor: Editor", 1, CPU="x86_64", OS=system)
    return head + platform_entry("Any: ", 0) + editor + platform_entry(f"Standalone: {player}", 1, CPU="x86_64")


def main(folder: Path) -> None:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if "~" not in name:
            # A user's scenes refer to scripts by this, so it is the same in every release.
            guid = uuid.uuid5(uuid.NAMESPACE_URL, f"veer-unity/{name}").hex
            Path(f"{path}.meta").write_text(f"fileFormatVersion: 2\nguid: {guid}\n{importer_of(path)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
