"""Runs clang-tidy at a fraction of its usual cost.

Most of clang-tidy's time goes into the system headers that every file includes again. So the files of a
part (src/world, tests/math) that share their flags are joined into one text and checked once. A file that
clashes with its neighbours joins another text. One with a finding is checked alone, and only that verdict is
reported. A file that has passed is skipped until it, one of its headers, its flags or the configuration changes.
"""

import argparse
import bisect
import concurrent.futures
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

TIDY = "clang-tidy-19"
COMPILER = "clang++-19"
ROOT = Path.cwd()
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "veer" / "tidy"


@dataclass
class Source:
    path: Path
    flags: tuple
    headers: set = frozenset()  # With the file itself; empty if one of them is missing.

    def stamp(self):
        """The file in the cache that says that exactly this input has passed."""
        text = [configuration(self.path.parent), *self.flags]
        text += [f"{header} {digest(header)}" for header in sorted(self.headers)]
        return CACHE / hashlib.sha256("\n".join(text).replace(str(ROOT), "").encode()).hexdigest()


def run(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")


real_path = functools.cache(os.path.realpath)


@functools.cache
def digest(path):
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


@functools.cache
def configuration_file(folder):
    return next(place / ".clang-tidy" for place in (folder, *folder.parents) if (place / ".clang-tidy").exists())


@functools.cache
def configuration(folder):
    return run(TIDY, "--version").stdout.splitlines()[0] + digest(configuration_file(folder)) + digest(__file__)


def flags_of(entry):
    """A compile command without its compiler, input and output. Warnings are left to the build."""
    words = shlex.split(entry["command"])[1:]
    del words[words.index("-o") : words.index("-o") + 2]
    return tuple(word for word in words if word not in ("-c", entry["file"]) and not word.startswith("-W"))


def read_sources(build, jobs):
    """Every translation unit of the build, with the headers that it includes."""
    database = build / "compile_commands.json"
    scan = ["clang-scan-deps-19", "-compilation-database", database, "-j", str(jobs)]
    rules = subprocess.run(scan, capture_output=True, text=True).stdout.replace("\\\n", " ")
    headers = defaultdict(set)
    for rule in rules.splitlines():
        paths = [path.replace("\\ ", " ") for path in re.findall(r"(?:\\ |\S)+", rule.partition(": ")[2])]
        headers[paths[0]].update(map(real_path, filter(os.path.exists, paths)))
    entries = json.loads(database.read_text())
    return [Source(Path(entry["file"]).resolve(), flags_of(entry), headers[entry["file"]]) for entry in entries]


def flags_for(sources):
    """A joined text lies elsewhere, so it must be told where its parts' neighbours are."""
    return [*sources[0].flags, "-w", *sorted({f"-iquote{source.path.parent}" for source in sources})]


def tidy(path, sources):
    config = f"--config-file={configuration_file(sources[0].path.parent)}"
    return run(TIDY, "--quiet", config, path, "--", *flags_for(sources))


def parse(path, sources):
    return run(COMPILER, "-fsyntax-only", "-ferror-limit=0", path, *flags_for(sources))


def suspects(check, sources):
    """Runs `check` on the joined sources. Gives those at fault, or all if the fault is in a header."""
    with tempfile.NamedTemporaryFile("w", suffix=sources[0].path.suffix, encoding="utf-8") as joined:
        first_lines = [1]
        for source in sources:
            text = source.path.read_text(encoding="utf-8") + "\n"
            joined.write(text)
            first_lines.append(first_lines[-1] + text.count("\n"))
        joined.flush()
        result = check(joined.name, sources)
    if result.returncode == 0:
        return []
    places = re.findall(r"^(.+?):(\d+):\d+: (?:fatal )?error", result.stdout, re.MULTILINE)
    if not places or any(file != joined.name for file, _ in places):
        return sources
    indices = {bisect.bisect(first_lines, int(line)) - 1 for _, line in places}
    return [source for index, source in enumerate(sources) if index in indices]


def remember(sources):
    for source in sources:
        if source.headers:
            source.stamp().touch()


def check_group(group):
    """Checks sources that share their flags. Gives the findings and the groups still to check."""
    if len(group) == 1:
        result = tidy(group[0].path, group)
        if result.returncode != 0:
            return result.stdout or f"{group[0].path}: {TIDY} failed\n", []
        remember(group)
        return "", []

    # Parsing is cheap, and finds the files that define a private name of an earlier file again.
    if clashing := suspects(parse, group):
        others = [source for source in group if source not in clashing]
        half = len(group) // 2
        return "", [others, clashing] if others else [group[:half], group[half:]]

    faulty = suspects(tidy, group)
    remember(source for source in group if source not in faulty)
    return "", [[source] for source in faulty]


def check_all(sources, jobs):
    """Prints the findings, and gives the number of files that have some."""
    groups = defaultdict(list)
    for source in sources:
        part = source.path.relative_to(ROOT).parent.parts[:2]
        groups[part, configuration_file(source.path.parent), source.path.suffix, source.flags].append(source)
    failures = 0
    with concurrent.futures.ThreadPoolExecutor(jobs) as pool:
        running = {pool.submit(check_group, group) for group in sorted(groups.values(), key=len, reverse=True)}
        while running:
            done, running = concurrent.futures.wait(running, return_when=concurrent.futures.FIRST_COMPLETED)
            for task in done:
                findings, remaining = task.result()
                print(findings, end="", flush=True)
                failures += bool(findings)
                running |= {pool.submit(check_group, group) for group in remaining}
    return failures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="the folder of compile_commands.json")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", nargs="+", type=Path, help="sources, or headers to check through a source")
    arguments = parser.parse_args()

    wanted = {file.resolve() for file in arguments.files}
    known = read_sources(arguments.build, arguments.jobs)
    sources = [source for source in known if source.path in wanted]
    for file in sorted(wanted):
        if any(str(file) in source.headers or file == source.path for source in sources):
            continue
        users = [source for source in known if str(file) in source.headers and source.path.is_relative_to(ROOT)]
        if users:
            sources.append(min(users, key=lambda source: len(source.headers)))
        else:
            print(f"{file.relative_to(ROOT)}: not checked, as no target of this build compiles it")

    CACHE.mkdir(parents=True, exist_ok=True)
    changed = [source for source in sources if not (source.headers and source.stamp().exists())]
    print(f"{len(changed)} to check, {len(sources) - len(changed)} unchanged since they passed", flush=True)
    return 1 if check_all(changed, arguments.jobs) else 0


if __name__ == "__main__":
    sys.exit(main())
