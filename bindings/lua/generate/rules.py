"""What Lua adds to the C headers: where each call goes, and which arguments and fields it takes."""

# Lua does not see these. The functions of src/ call the generated ones.
WRAPPED = {
    "veer_check_scene_with",
    "veer_load_scene_with",
    "veer_load_world_with",
    "veer_find_builtin_scene",
    "veer_neighbor_grid_nearest",
    "veer_rollback_resimulate",
    "veer_rollback_step",
    "veer_solve_intercept_time",
    "veer_to_json",
    "veer_world_cast",
    "veer_world_create_entity",
    "veer_world_create_prefab",
    "veer_world_create_with",
    "veer_world_entities",
    "veer_world_row_layout",
    "veer_world_set_executor",
    "veer_world_step",
}

# These keep their names and arguments, and only take more forms of them.
WRAPPED_IN_PLACE = {"veer_solve_intercept_time"}

# src/ calls these itself, as it does the boid forces and each object's destructor.
WRITTEN_OUT = {
    "veer_assign_roles",
    "veer_build_flow_field",
    "veer_crowd_avoid",
    "veer_flock_steer",
    "veer_integrate_batch",
    "veer_last_error",
    "veer_neighbor_grid_build",
    "veer_random_next",
    "veer_random_next_bits",
    "veer_refuse",
    "veer_simulation_version",
    "veer_version",
    "veer_world_alive",
    "veer_world_check_components",
    "veer_world_column",
    "veer_world_get_settings",
    "veer_world_interpolate",
    "veer_world_rows",
    "veer_world_snapshot",
    "veer_world_set_host_cast",
    "veer_world_snapshot_size",
}

# Shorthands for C, threads that would have to call Lua, JSON, and a choice of instructions that changes no result.
LEFT_OUT = {
    "veer_agent_id",
    "veer_check_scene",
    "veer_executor_create_hosted",
    "veer_from_json",
    "veer_load_scene",
    "veer_load_world",
    "veer_resolve_simd",
    "veer_world_add_json",
    "veer_world_create",
    "veer_world_edit_column",
    "veer_world_get_number",
    "veer_world_parallel_for",
    "veer_world_send_json",
    "veer_world_set_number",
    "veer_world_set_simd",
}

# The class and name of those that do not follow from their own.
MOVED = {
    "veer_first_difference": ("veer_world", "firstDifference"),
    "veer_save_world": ("veer_world", "save"),
    "veer_world_create_with": ("veer_world", "new"),
    "veer_world_destroy_entity": ("veer_world", "destroy"),
}

# Classes whose objects are made for one world, and keep it.
OF_A_WORLD = {"veer_recorder", "veer_replay", "veer_replicator", "veer_rollback"}

# The structs that src/ converts for the functions that it calls itself.
EXTRA_INPUTS = [
    "veer_batch_options",
    "veer_bounds",
    "veer_crowd_input",
    "veer_field",
    "veer_flock_input",
    "veer_flow_options",
    "veer_hit",
    "veer_leader",
    "veer_motion",
    "veer_threat",
]
EXTRA_RESULTS = [
    "veer_batch_report",
    "veer_cast",
    "veer_flow_report",
    "veer_occurrence",
    "veer_team_memory",
    "veer_world_settings",
]

# Lists are packed and have a length of their own. The host is asked where a predator or a leader is.
HIDDEN = {
    "veer_crowd_input": {"count", "stride"},
    "veer_figure": {"slot", "generation"},
    "veer_flock_input": {"count", "stride"},
    "veer_leader": {"position"},
    "veer_motion": {"count", "stride", "accelerations_stride"},
    "veer_threat": {"position"},
    "veer_world_figures": {"runs"},
}

# Further fields of results: the name, the converter, and the C field that it reads.
DERIVED = {"veer_figure": [("entity", "entity_halves", "slot")]}

# Members that have another name than in C.
RENAMED = {("veer_warning", "status"): "code"}

# Members that are converted otherwise than their C type says. An index counts from 1.
CONVERTERS = {
    ("veer_agent", "id"): "id",
    ("veer_assign_slots", "assignment"): "uint32_index",
    ("veer_batch_report", "first_rejected"): "size_index",
    ("veer_crowd_agent", "id"): "id",
    ("veer_crowd_input", "goal_flags"): "flag",
    ("veer_crowd_input", "ids"): "id",
    ("veer_crowd_input", "kind_indices"): "uint32_index",
    ("veer_figure", "has_mesh_color"): "flag",
    ("veer_flock_input", "ids"): "id",
    ("veer_flock_input", "species_indices"): "uint32_index",
    ("veer_goal_steering", "target"): "size_index",
    ("veer_missile_launch", "owner"): "id",
    ("veer_missile_launch", "rotation"): "rotation",
    ("veer_motion", "species_indices"): "uint32_index",
    ("veer_near_point", "index"): "uint32_index",
    ("veer_nearest_target", "id"): "id",
    ("veer_path_progress", "point"): "int32_index",
    ("veer_play_role", "player"): "size_index",
    ("veer_queuer", "id"): "id",
    ("veer_record_table", "fields"): "declared_field",
    ("veer_retarget_options", "current"): "id",
    ("veer_shooter", "id"): "id",
    ("veer_shooter", "rotation"): "rotation",
    ("veer_shot_direction", "index"): "int32_index",
    ("veer_target_candidate", "id"): "id",
    ("veer_wave_offset", "index"): "int32_index",
    ("veer_world_entity_at", "slot"): "uint32_index",
    ("veer_world_hash", "hash"): "hash",
    ("veer_world_spawn", "original"): "original",
}

# Arrays of bytes that are lists of numbers, where the others are strings.
BYTE_LISTS = {"tiles"}

# Arguments that may be left out, although C needs them.
DEFAULTED_ARGUMENTS = {
    ("veer_avoid_crowd", "walls"),
    ("veer_executor_create", "threads"),
    ("veer_follow_path", "progress"),
    ("veer_shot_direction", "volleys_before"),
    ("veer_wander", "state"),
    ("veer_world_random", "index"),
    ("veer_world_set", "value"),
}

# Like options, these refuse unknown fields. An agent does not, since it is often the game's own object.
CLOSED = {"veer_flock_rule", "veer_record_table", "veer_wander_state"}
