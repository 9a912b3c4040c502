"""Plans a unity build, which parses the headers once for a group of sources and not once for each.

Usage: unity.py BUILD_FOLDER PLAN. It reads the folder's compile_commands.json and writes PLAN, a CMake file
for VEER_UNITY_PLAN. Sources that define the same name go to different groups. Each group is then parsed, and a
source that still clashes is left to be compiled alone. So no source has to be written with this in mind.
"""

import concurrent.futures
import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

TARGETS = ("veer_core", "veer_scene", "veer_capi", "veer_hashes")
LARGEST_GROUP = 24

UNNAMED_NAMESPACE = re.compile(r"^namespace \{$(.*?)^\}  // namespace$", re.MULTILINE | re.DOTALL)
# Formatted code starts a definition in the first column. Its name comes before the first of these marks.
DEFINED_NAME = re.compile(r"^(?!template\b)[A-Za-z\[][^(={;\n]*?\b(\w+)(?:\[\w*\])*(?:\(| =| ?\{| : |;)", re.MULTILINE)


def private_names(source):
    parts = UNNAMED_NAMESPACE.findall(Path(source).read_text(encoding="utf-8"))
    return {name for part in parts for name in DEFINED_NAME.findall(part)}


def group_by_names(sources):
    groups = []
    for source in sorted(sources):
        names = private_names(source)
        fitting = (group for group in groups if len(group[0]) < LARGEST_GROUP and not group[1] & names)
        members, taken = next(fitting, None) or ([], set())
        if not members:
            groups.append((members, taken))
        members.append(source)
        taken |= names
    return [members for members, _ in groups]


def without_clashes(sources, flags):
    while len(sources) > 1:
        text = "".join(f'#include "{source}"\n' for source in sources)
        command = ["clang++-19", "-fsyntax-only", "-w", *flags, "-x", "c++", "-"]
        result = subprocess.run(command, input=text, capture_output=True, text=True)
        if result.returncode == 0:
            break
        # The compiler names the line of the joined text whenever it turns to another source.
        clashing, current = set(), sources[-1]
        for line in result.stderr.splitlines():
            if origin := re.match(r"In file included from <stdin>:(\d+)", line):
                current = sources[int(origin[1]) - 1]
            elif "error: " in line and not line.startswith("fatal"):
                clashing.add(current)
        sources = [source for source in sources if source not in (clashing or sources)]
    return sources


def read_targets(build):
    """The sources of each target, and the flags that parsing them needs."""
    sources, flags = defaultdict(list), {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        target = re.search(r"CMakeFiles/(\w+)\.dir/", entry["command"])[1]
        if target in TARGETS and "cmake_pch" not in entry["file"]:
            sources[target].append(entry["file"])
            words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
            flags[target] = [word for word in words if word.startswith(("-I", "-D", "-isystem", "-std"))]
    return sources, flags


def main():
    sources, flags = read_targets(Path(sys.argv[1]))
    jobs = [(target, group) for target in sources for group in group_by_names(sources[target])]
    with concurrent.futures.ThreadPoolExecutor(int(os.environ.get("JOBS", "1"))) as pool:
        groups = list(pool.map(lambda job: without_clashes(job[1], flags[job[0]]), jobs))
    lines = []
    for (target, _), group in zip(jobs, groups):
        if len(group) > 1:
            paths = " ".join(f'"{source}"' for source in group)
            lines.append(f"veer_unity_group({target} group{len(lines)} {paths})\n")
    Path(sys.argv[2]).write_text("".join(lines))
    joined = sum(len(group) for group in groups if len(group) > 1)
    print(f"{joined} of {sum(map(len, sources.values()))} sources are joined into {len(lines)} groups")


if __name__ == "__main__":
    main()
