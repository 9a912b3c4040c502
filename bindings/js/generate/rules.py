"""What JavaScript adds to the C headers: which calls it has, where, and what a caller must give."""

from header import Function, Member, Struct
from required import required_fields

# Their functions are exported as they are.
PUBLIC_HEADERS = {"math", "steering", "boids", "ball", "formation", "navigation", "shooter", "tactics"}
PUBLIC_FUNCTIONS = {"veer_avoid_crowd"}
# But these are reached through the package's own source.
WRAPPED_FUNCTIONS = {
    "veer_agent_id",
    "veer_wander",
    "veer_solve_intercept_time",
    "veer_assign_roles",
    "veer_random_next",
    "veer_random_next_bits",
}
# And these are called without generated code, since what they are given or give outlasts the call.
UNWRAPPED_FUNCTIONS = {"veer_world_set_host_cast", "veer_world_figures"}
# Likewise these, whose structs have no codec either.
RAW_FUNCTIONS = {"veer_refuse", "veer_world_rows"}

# They make up the core, whose modules have one engine each. The others have one for each world or map.
CORE_HEADERS = PUBLIC_HEADERS | {"base", "batch", "crowd"}
# A bundler keeps or drops a WebAssembly module whole, so what a game may use alone has its own. These are the
# beginnings of their functions' names. The rest of the core is in "functions", and all else in "world".
MODULES = {
    "basics": ("veer_integrate_batch", "veer_random_", "veer_simulation_version", "veer_version"),
    "crowd": ("veer_crowd_",),
    "flock": ("veer_flock_",),
    "grid": ("veer_neighbor_grid_",),
    "routes": ("veer_route_map_",),
}

# There are no threads, JavaScript has its own JSON, some calls are only shorthands, and worlds go with their engines.
LEFT_OUT_HEADERS = {"machine"}
LEFT_OUT_FUNCTIONS = {
    "veer_check_scene",
    "veer_from_json",
    "veer_last_error",
    "veer_load_scene",
    "veer_load_world",
    "veer_replica_destroy",
    "veer_route_map_destroy",
    "veer_to_json",
    "veer_world_add_json",
    "veer_world_create",
    "veer_world_destroy",
    "veer_world_edit_column",
    "veer_world_get_number",
    "veer_world_parallel_for",
    "veer_world_send_json",
    "veer_world_set_executor",
    "veer_world_set_number",
    "veer_world_set_simd",
}
LEFT_OUT_TYPES = {"veer_executor"}
# Users meet these only in another form, which the package's own source declares.
PRIVATE_TYPES = {
    "Column",
    "CrowdInput",
    "Event",
    "FieldPlace",
    "Figure",
    "Found",
    "FullTeamPlayer",
    "FullWanderState",
    "LoadedWorld",
    "Query",
    "Scene",
    "Status",
    "WanderState",
    "WanderSteering",
    "Warning",
    "WorldHit",
}

DEFAULT_ARGUMENTS = {
    ("veer_avoid_crowd", "walls"): "[]",
    ("veer_follow_path", "progress"): "{}",
    ("veer_shot_direction", "volleys_before"): "0",
}

# Fields that a caller must give, beyond those of every binding.
ALSO_REQUIRED = {"veer_crowd_output": {"memories"}}
# The functions of src/runtime/checks.ts for structs in which one field decides which others are required.
FURTHER_CHECKS = {"veer_bounds": "requireBoundarySize"}

# In these, a 64-bit id is the host's own: a number, a bigint or text.
HOST_ID_HEADERS = PUBLIC_HEADERS | {"crowd"}
HOST_ID_NAMES = {"id", "owner", "current"}
# Other 64-bit integers are numbers, except in these, which use all of the bits.
BIGINT_FUNCTIONS = {"veer_agent_id", "veer_random_next", "veer_random_next_bits", "veer_world_hash"}


def is_wanted(function: Function) -> bool:
    return function.header not in LEFT_OUT_HEADERS and function.name not in LEFT_OUT_FUNCTIONS


def is_core(function: Function) -> bool:
    """The self-test steps a world."""
    return function.header in CORE_HEADERS and function.name != "veer_self_test"


def module_of(function: Function) -> str:
    named = (module for module, beginnings in MODULES.items() if function.name.startswith(beginnings))
    return next(named, "functions" if is_core(function) else "world")


def is_public(function: Function) -> bool:
    listed = function.header in PUBLIC_HEADERS or function.name in PUBLIC_FUNCTIONS
    return listed and function.name not in WRAPPED_FUNCTIONS


def is_required(struct: Struct, member: Member) -> bool:
    required = required_fields(struct.name) | ALSO_REQUIRED.get(struct.name, set())
    return not member.is_optional and member.name in required


def refuses_unknown_fields(struct: Struct) -> bool:
    """Options do. An agent does not, since it is often the game's own object."""
    return struct.is_sized or struct.name in ("veer_flock_rule", "veer_record_table")
