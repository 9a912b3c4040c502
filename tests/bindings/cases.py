"""The corpus's inputs: seeded values for every function and field of the C headers."""

import random

from header import camel_case

PURE_HEADERS = ("math", "steering", "boids", "tactics", "navigation", "formation", "ball", "shooter")
# Their 64-bit results do not fit in a JSON number; tests/capi checks them.
LEFT_OUT = ("veer_random_next", "veer_random_next_bits", "veer_agent_id")

SHARES = """share min_pace right_of_way max_angle push_alignment_threshold avoidance_alignment_threshold
    min_force_length stop_radius dead_zone dt time_step response_time x""".split()
WHOLE_NUMBERS = {"side_preference": -1, "count": 5, "point": -1, "flags": 0, "layer": 3, "mask": 7}

SCENES = {"chase": 120, "doorway": 60, "match": 120, "maze": 60, "pitch": 240, "school": 10, "shooter": 300}


class Inputs:
    """Values for arguments. With `is_full` false, all that is optional is left out."""

    def __init__(self, model, seed, dimensions, is_full):
        self.model = model
        self.random = random.Random(seed).random
        self.dimensions = dimensions
        self.is_full = is_full
        self.last_id = 0

    def number(self, low, high):
        return round(low + (high - low) * self.random(), 3)

    def numbers(self, count, low=-2, high=2):
        return [self.number(low, high) for _ in range(count)]

    def item(self, name, kind):
        if kind in ("veer_vec", "veer_vec2"):
            low, high = {"min": (-4, -2), "max": (2, 4)}.get(name, (-2, 2))
            return self.numbers(2 if kind == "veer_vec2" else self.dimensions, low, high)
        if kind == "veer_crowd_memory":
            return None  # A fresh one.
        if kind in self.model.structs:
            fields = self.members(self.model.structs[kind].members)
            if self.dimensions == 2:
                fields.pop("rotation", None)  # An angle, which is z in C and a number in C++.
            return {key: value for key, value in fields.items() if value is not None}
        if kind in self.model.enums:
            values = self.model.enums[kind].values
            return camel_case(values[int(self.random() * len(values))].short_name)
        if kind == "veer_cast_callback":
            return {"distance": self.number(0, 0.4), "normal": self.numbers(self.dimensions)}
        if kind == "veer_random_callback" or name in SHARES:
            return self.number(0.05, 0.45)
        if kind in ("float", "double"):
            return self.number(0.5, 4)
        if kind == "veer_bool":
            return self.is_full
        if name == "id":
            self.last_id += 1
            return self.last_id
        return WHOLE_NUMBERS.get(name, 2 if self.is_full else 0)

    def members(self, members):
        values = {}
        for member in members:
            if member.direction == "out" or member.name == "dimensions":
                continue
            if member.is_optional and not self.is_full:
                value = None
            elif member.shape == "array":
                value = [self.item(member.name, member.type) for _ in range(3)]
            else:
                value = self.item(member.name, member.type)
            values[camel_case(member.name)] = value
        return values


def adjust(name, args, inputs):
    """Meets what one argument demands of another."""
    grid = {"origin": [-3, -2], "cellSize": 1.5, "columns": 4, "rows": 3}
    if name == "followFlowField":
        args.update(grid=grid, directions=inputs.numbers(24, -1, 1))
    if name == "buildFlowField":
        args.update(
            grid=grid, costs=[1, 2, 1, 1, 1, 0, 0, 1, 3, 1, 1, 1], goals=[[-2, -1]], directions=[0] * 24
        )
    if name == "solveInterceptTime":
        args["speed"] += 3


def call(name, dimensions, args):
    return {"function": name, **({"dimensions": dimensions} if dimensions else {}), "args": args}


def calls_of(model, function):
    name = camel_case(function.name)
    choices = (2, 3) if function.parameters[0].name == "dimensions" else (None,)
    for dimensions in (2,) if name == "followFlowField" else choices:
        for variant in ("bare", "full", "other", "not finite"):
            inputs = Inputs(model, f"{name} {dimensions} {variant}", dimensions or 3, variant != "bare")
            args = inputs.members(function.members)
            adjust(name, args, inputs)
            case = call(name, dimensions, args)
            if variant == "not finite":
                spoil(args["members"] if name == "leaderSpeed" else args)  # It reads only the leader's speed.
                case["error"] = {"status": "invalidArgument"}
            yield case


def spoil(value):
    """Makes the first fraction in a tree NaN."""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(item, float):
            value[key] = "NaN"
            return True
        if isinstance(item, (dict, list)) and spoil(item):
            return True
    return False


def edge_calls():
    agent = {"position": [0, 0], "velocity": [1, 0], "maxSpeed": 5, "maxAcceleration": 20}
    yield call("normalize", 2, {"v": [5e-324, -1e-323]})
    yield call("normalize", 3, {"v": [1.7e308, 1.7e308, -1e308]})
    yield call("normalize", 2, {"v": [0, 0]})
    yield call("sin", None, {"angle": 1e22})
    yield call("arrive", 2, {"agent": agent, "target": [1, 1], "options": {"slowRadius": 6}})
    yield call(
        "separation", 2, {"agent": {**agent, "id": 1}, "neighbors": [{**agent, "id": 2}], "options": None}
    )
    yield call("cohesion", 2, {"agent": agent, "neighbors": [], "options": None})
    yield call(
        "avoidObstacles", 2, {"agent": agent, "desiredVelocity": [5, 0], "query": None, "options": None}
    )
    fleeing = {"relativePosition": [1, 0], "targetVelocity": [9, 0], "speed": 1, "options": None}
    yield call("solveInterceptTime", 2, fleeing)

    far_hit = {"distance": 99, "normal": [-1, 0]}
    errors = [
        ("outOfRange", "add", {"a": [1e308, 0], "b": [1e308, 0]}),
        ("outOfRange", "length", {"v": [1.7e308, 1.7e308]}),
        ("invalidArgument", "seek", {"agent": agent, "target": [0, "Infinity"]}),
        ("invalidArgument", "seek", {"agent": {**agent, "maxSpeed": -1}, "target": [1, 1]}),
        (
            "invalidArgument",
            "wander",
            {"agent": agent, "state": {"direction": [0, 0]}, "random": 2, "options": None},
        ),
        (
            "invalidArgument",
            "avoidObstacles",
            {"agent": agent, "desiredVelocity": [5, 0], "query": far_hit, "options": None},
        ),
    ]
    for status, name, args in errors:
        yield {**call(name, 2, args), "error": {"status": status}}


def batches(model, space):
    inputs = Inputs(model, space, 3, True)
    count = 12
    floats = count * (2 if space == "xy" else 3)
    zeros = [0] * floats
    bodies = {
        "space": space,
        "count": count,
        "positions": inputs.numbers(floats, -4, 4),
        "velocities": inputs.numbers(floats),
    }
    species = [inputs.item("species", "veer_species") for _ in range(2)]
    indices = [index % 2 for index in range(count)]
    ids = [100 - 3 * index for index in range(count)]

    flock = {**bodies, "species": species, "speciesIndices": indices, "ids": ids}
    forces = dict.fromkeys(("acceleration", "separation", "alignment", "cohesion"), zeros)
    yield call("flockSteer", None, {"input": flock, "output": forces})

    motion = {
        **bodies,
        "accelerations": inputs.numbers(floats, -9, 9),
        "species": species,
        "speciesIndices": indices,
    }
    yield call("integrateBatch", None, {"motion": motion, "dt": 0.1})

    build = call(
        "neighborGridBuild",
        None,
        {"space": space, "count": count, "stride": 0, "positions": bodies["positions"], "typicalRadius": 2},
    )
    center = inputs.numbers(3)
    yield {**call("neighborGridWithin", None, {"center": center, "radius": 4}), "after": build}
    yield {**call("neighborGridNearest", None, {"center": center, "count": 3, "radius": 9}), "after": build}

    if space != "xyz":
        kinds = [{}, {**inputs.item("kind", "veer_crowd_kind"), "radius": 0.3, "immovable": False}]
        crowd = {
            **bodies,
            "preferredVelocities": inputs.numbers(floats),
            "goals": inputs.numbers(floats),
            "goalFlags": indices,
            "kinds": kinds,
            "kindIndices": indices,
            "ids": ids,
            "timeStep": 0.05,
        }
        memories = [0] * count * model.constants["VEER_CROWD_MEMORY_WORDS"].value
        yield call(
            "crowdAvoid", None, {"input": crowd, "output": {"velocities": zeros, "memories": memories}}
        )


def all_cases(model):
    pure = [
        function
        for function in model.functions.values()
        if (function.header in PURE_HEADERS or function.name == "veer_avoid_crowd")
        and function.name not in LEFT_OUT
    ]
    return {
        "calls": [case for function in pure for case in calls_of(model, function)] + list(edge_calls()),
        "batches": [case for space in ("xy", "xz", "xyz") for case in batches(model, space)],
        "scenes": [{"scene": name, "ticks": ticks} for name, ticks in SCENES.items()],
    }
