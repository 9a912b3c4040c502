"""Checks the JSON Schema with a real validator. Usage: schema_test.py VEER_PROGRAM SCENES_FOLDER"""

import json
import pathlib
import subprocess
import sys

try:
    import jsonschema
except ImportError:
    print("skipped: Python's jsonschema is not installed")
    sys.exit(77)


def entity_with(**components):
    return {"entities": {"A": {"components": components}}}


GOOD = [
    {},
    {"$schema": "veer.json", "name": "bare", "A": {"tags": ["a"]}},
    {"clearColor": [0, 0, 0], **entity_with(ArcCamera={}, MeshPrimitive={"primitive": "ground", "material": {}})},
    entity_with(Agent={"radius": None, "velocity": {"x": 1, "z": 2}}, Seek={"target": [1, 2]}),
]

BAD = [
    {"version": 2},
    {"A": {"component": {}}},
    {"settings": {"space": "yz"}},
    {"entities": {"A": {"scatter": {"speed": 1}}}},
    {"timeline": [{"command": "despawn", "entityId": "A"}]},
    {"timeline": [{"tick": 1, "command": "explode"}]},
    entity_with(Agent={"maxSpeed": -1}),
    entity_with(Agent={"maxspeed": 1}),
    entity_with(Transform={"position": [1, 2, 3, 4]}),
]


def main(program, folder):
    schema = json.loads(subprocess.check_output([program, "schema"]))
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    scenes = [json.loads(path.read_text(encoding="utf-8")) for path in pathlib.Path(folder).glob("*.json")]
    assert scenes, f"no scene in {folder}"
    for scene in scenes + GOOD:
        validator.validate(scene)
    for scene in BAD:
        assert not validator.is_valid(scene), f"the schema accepts {scene}"


if __name__ == "__main__":
    main(*sys.argv[1:])
