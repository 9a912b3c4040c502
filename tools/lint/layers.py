"""Checks that includes point down the layers, and that the world names no feature. Usage: layers.py FILE..."""

import functools
import re
import sys
from pathlib import Path

# Each layer may include itself and those before it.
LAYERS = "math simd motion spatial reflect world features net scene capi top".split()
BELOW = {layer: set(LAYERS[:index]) for index, layer in enumerate(LAYERS)}

CORE = BELOW["scene"]

# The layer of each file and folder in include/veer.
PUBLIC = {
    "math": "api color float_guard function_ref list random result strided trig vec vector_math version",
    "simd": "executor simd thread_pool",
    "spatial": "cell_grid neighbor_grid shape",
    "motion": "boids facing steering",
    "reflect": "entity fields value",
    "world": "columns command components/body components/solids debug_draw difference events query registry "
    "rollback view world",
    "features": "ball_team components crowd crowd_avoidance flock formation goal_seek monster navigation self_test "
    "route_map shooting tactics",
    "net": "replication",
    "scene": "bulletml moving_ai recording save scene",
    "capi": "c",
    "top": "throwing veer",
}

# Programs are held to the public headers, as any host is.
CHECKED = ("include", "src", "apps")

# The public Event lists Veer's kinds, and one of them holds this feature's enum.
EXEMPT = {("include/veer/events.hpp", "veer/goal_seek.hpp")}

WORLD_EVENTS = {"AgentArrived", "AgentUnreachable", "EntityDestroyed"}

REGISTERED = re.compile(r"struct (\w+) \{\s*static constexpr std::string_view type_name")
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)[>"]')


def layer_of(path):
    """The layer of a path from the repository's root, or None."""
    parts = path.parts
    if parts[:2] == ("include", "veer"):
        names = (path.relative_to("include/veer").with_suffix("").as_posix(), Path(parts[2]).stem)
        return next((layer for name in names for layer, held in PUBLIC.items() if name in held.split()), None)
    return parts[1] if parts[0] == "src" and parts[1] in BELOW else None


def feature_of(path):
    """The feature in whose folder a file lies, or None."""
    return path.parts[2] if path.parts[:2] == ("src", "features") and len(path.parts) > 3 else None


def resolve(file, name):
    """The file of this repository that `file` includes as `name`, or None."""
    root = Path.cwd()
    for folder in (file.parent, Path("include"), Path("src")):
        found = (folder / name).resolve()
        if found.is_file() and found.is_relative_to(root):
            return found.relative_to(root)
    return None


def fault_of(file, name):
    """Why `file` may not include `name`, or None."""
    layer = layer_of(file)
    target = resolve(file, name)
    if target is None:
        is_library = re.match(r"(rapidjson|fmt|CLI|gtest|gmock|cairo|enet)\b", name)
        return "the core depends on nothing but Highway and xxHash" if layer in CORE and is_library else None
    if target.parts[0] == "src" and file.parts[0] != "src":
        return "only src/ may include private headers"
    if feature_of(file) and feature_of(target) not in (None, "basic", feature_of(file)):
        return "a feature may include no other but basic, since a build may leave the others out"
    if layer is None or layer_of(target) in BELOW[layer] | {layer} or (file.as_posix(), name) in EXEMPT:
        return None
    return f"{layer} may not include {layer_of(target) or 'a file that has no layer'}"


@functools.cache
def feature_names() -> frozenset[str]:
    """The components and events of the features."""
    headers = [path for path in Path("include/veer").rglob("*.hpp") if layer_of(path) == "features"]
    texts = [path.read_text(encoding="utf-8") for path in [*headers, *Path("include/veer").glob("events.hpp")]]
    return frozenset(name for text in texts for name in REGISTERED.findall(text)) - WORLD_EVENTS


def faults_in(file):
    if file.parts[0] != "apps" and layer_of(file) is None:
        yield f"{file}: has no layer; give it one in tools/lint/layers.py"
        return
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
        include = INCLUDE.match(line)
        if include and (fault := fault_of(file, include[2])):
            yield f"{file}:{number}: {include[2]}: {fault}"
        if file.is_relative_to("src/world"):
            for name in sorted(feature_names().intersection(re.findall(r"\w+", line.partition("//")[0]))):
                yield f"{file}:{number}: the world may not name {name}, which is a feature's"


def report(faults):
    """Prints the faults, and gives the exit status."""
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    files = [file for file in map(Path, sys.argv[1:]) if any(map(file.is_relative_to, CHECKED))]
    sys.exit(report([fault for file in files for fault in faults_in(file)]))
