"""What C# adds to the C headers. A function that is not named here appears by itself."""

# Types of src/ or of .NET that have the C type's layout.
SAME_LAYOUT = {"veer_vec": "Vec3", "veer_vec2": "Vec2", "veer_float3": "Vector3", "veer_entity": "Entity"}

# src/ reads these structs itself.
RAW_STRUCTS = {"veer_field_place", "veer_rows", "veer_steered_agent", "veer_value"}

# A component is called Agent, and `event` is a keyword.
RENAMED_TYPES = {"veer_agent": "AgentState", "veer_event": "WorldEvent", "veer_status": "ErrorCode"}

# The public delegate of each callback that is needed only during its call. src/Callbacks.cs has the rest.
CALLBACKS = {"veer_cast_callback": "CastCallback", "veer_random_callback": "RandomCallback"}

# The structs that src/ converts for those.
CALLBACK_INPUTS = ["veer_hit"]
CALLBACK_RESULTS = ["veer_cast"]

# src/ calls these itself, as it does each object's destructor.
WRITTEN_OUT = {
    "veer_last_error",
    "veer_refuse",
    "veer_registry_add_behavior",
    "veer_registry_add_command",
    "veer_registry_add_system",
    "veer_world_edit_column",
    "veer_world_row_layout",
    "veer_world_rows",
    "veer_world_set_host_cast",
}

# The tasks of these would cross into managed code one by one.
LEFT_OUT = {"veer_executor_create_hosted", "veer_world_parallel_for"}

# The static class of a header's functions that take neither an object nor `dimensions`. Otherwise it is Steer.
CLASS_OF_HEADER = {"base": "Library", "machine": "Library", "math": "Trig", "scene": "Scenes", "value": "Library"}

STATIC_CLASSES = {
    "Library": "The native library's versions, self test, JSON and field tables.",
    "Scenes": "Loads and checks scenes and saves.",
    "SplitMix64": "Random numbers that are the same on every platform.",
    "Steer": "The steering functions that do not come in both two and three dimensions.",
    "Steer2D": "The steering functions in x and y. They do not read z, and give 0 for it.",
    "Steer3D": "The steering functions in three dimensions.",
    "Trig": "Trigonometry that gives the same bits on every platform, as System.Math does not.",
}

# The class and name of those that do not follow from their own.
MOVED = {
    "veer_builtin_scenes": ("Scenes", "Builtin"),
    "veer_bulletml_scene": ("Scenes", "FromBulletML"),
    "veer_check_scene": ("Scenes", "Check"),
    "veer_find_builtin_scene": ("Scenes", "FindBuiltin"),
    "veer_load_scene": ("Scenes", "Load"),
    "veer_moving_ai_scene": ("Scenes", "FromMovingAi"),
    "veer_random_next": ("SplitMix64", "Next"),
    "veer_random_next_bits": ("SplitMix64", "NextBits"),
    "veer_save_world": ("World", "Save"),
    "veer_scene_schema": ("Scenes", "Schema"),
    "veer_world_create_entity": ("World", "Create"),
    "veer_world_destroy_entity": ("World", "Destroy"),
    "veer_world_get_settings": ("World", "Settings"),
}

PROPERTIES = {
    "veer_replay_hashes_apply",
    "veer_replay_last_tick",
    "veer_replica_tick",
    "veer_replica_tick_rate",
    "veer_rollback_oldest_tick",
    "veer_simulation_version",
    "veer_version",
    "veer_world_get_settings",
    "veer_world_size",
    "veer_world_snapshot_size",
    "veer_world_tick",
}

# Where the header's comment holds only for C.
DOCS = {
    "veer_load_scene_with": "Reads a scene. Throws its first error; `veer_check_scene` lists them all.",
    "veer_world_column": "A copy of a column: a vector for each slot, zero in free slots.",
    "veer_world_get_settings": "What was fixed when the world was made.",
}

# Arguments that may be left out, although C needs them.
DEFAULTED_ARGUMENTS = {
    ("veer_avoid_crowd", "walls"): "default",
    ("veer_executor_create", "threads"): "0",
    ("veer_recorder_create", "hash_every"): "1",
    ("veer_shot_direction", "volleys_before"): "0",
    ("veer_world_random", "index"): "0",
}

# Commands that take a `value` which their table does not list.
WITH_VALUE = {"addComponent", "set", "setAll"}
