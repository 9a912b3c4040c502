"""What Godot adds to the C headers and the field tables. Whatever is not named here follows from those."""

# Shorthands for C, raw memory, threads that would have to call scripts, and what is written out below. Each object's
# destructor is left out too.
LEFT_OUT = {
    "veer_check_scene",
    "veer_executor_create_hosted",
    "veer_last_error",
    "veer_load_scene",
    "veer_load_world",
    "veer_refuse",
    "veer_world_add_json",
    "veer_world_create",
    "veer_world_edit_column",
    "veer_world_get",
    "veer_world_get_number",
    "veer_world_parallel_for",
    "veer_world_row_layout",
    "veer_world_rows",
    "veer_world_send_json",
    "veer_world_set_number",
    "veer_world_snapshot",
    "veer_world_snapshot_size",
}

RENAMED = {
    "veer_check_scene_with": "check_scene",
    "veer_load_scene_with": "load_scene",
    "veer_load_world_with": "load_save",
    "veer_save_world": "save",
    "veer_world_create_with": "create",
    "veer_world_set": "set_field",
}

# VeerWorld is the node.
CLASS_NAMES = {"veer_world": "VeerSimulation"}

# Arguments that may be left out, although C needs them.
DEFAULTED = {
    ("veer_avoid_crowd", "walls"),
    ("veer_executor_create", "threads"),
    ("veer_world_get_settings", "settings"),
    ("veer_world_random", "index"),
}

# Members that a script does not see. A behavior gets its fields and its state as dictionaries.
HIDDEN = {"veer_steered_agent": {"behavior", "state", "desired_velocity"}}

# The methods that src/ has in full: their class, their signature in GDScript, and their help.
WRITTEN_OUT = [
    (
        "VeerSimulation",
        "get_field(entity: Variant, component: String, field: String =) -> Variant",
        "One field, such as missile.speed of MonsterAI, or with none the whole component as a Dictionary.",
    ),
    (
        "VeerSimulation",
        "snapshot() -> PackedByteArray",
        "The state, for restore(). Only the same build can read it; save() is for files.",
    ),
    (
        "VeerSimulation",
        "get_values(component: String, field: String) -> Array",
        "A number, boolean, choice or vector of a game's component, in the order of entities(component).",
    ),
    (
        "VeerSimulation",
        "set_values(component: String, field: String, values: Array) -> bool",
        "Writes what get_values() reads. Only a game's system or command may.",
    ),
    (
        "VeerSimulation",
        "fill_multimesh(multimesh: MultiMesh, share: float, component: String =, tag: String =, as_figures: bool =)"
        " -> int",
        "Gives each entity with the component and the tag an instance, where it was when that share of the last step"
        " had passed, and counts them. As figures they have their own sizes and colors.",
    ),
    (
        "VeerSimulation",
        "attach_node(entity: Variant, node: Node, moves: bool, turns: bool) -> bool",
        "Ties a Node2D or Node3D to the entity, for read_nodes() and write_nodes().",
    ),
    ("VeerSimulation", "detach_node(id: String) -> bool", "Undoes attach_node(). False if there was no node."),
    ("VeerSimulation", "read_nodes() -> bool", "Puts each entity where a script or the physics has moved its node."),
    ("VeerSimulation", "write_nodes() -> bool", "Moves and turns the nodes that were attached for that."),
    (
        "VeerSimulation",
        "events_of_nodes(names: PackedStringArray) -> Array",
        "The last step's events that name an entity with a node, or have one of these names.",
    ),
    ("Veer", "last_error() -> String", "Why the latest call that failed on this thread did so, as place: cause."),
    (
        "Veer",
        "tile_rows(tile_map_data: PackedByteArray, letter_of: Callable) -> Dictionary",
        "A TileMapLayer's cells as the map of a TileMap, with its first cell. letter_of is asked about one cell of"
        " each kind of tile. Cells whose letter is ? are listed under outlined.",
    ),
]

# Godot's own methods that src/nodes.cpp calls.
ENGINE_METHODS = [
    (node, method)
    for node in ("Node2D", "Node3D")
    for method in ("get_global_position", "set_global_position", "set_global_rotation")
]

# The nodes

# Makes the default agent as large and as fast as a NavigationAgent2D.
PIXELS_PER_UNIT = 20

# Components whose defaults are in pixels already.
IN_PIXELS = {"BulletPattern", "Missile", "MonsterAI", "MovementPattern", "PlayArea", "Spawner", "Weapon"}

# Where the library's own fallback, half a unit, would be half a pixel.
# The stop radius is that of Arrive, which stands in for Navigate in free flight.
NODE_DEFAULTS = {"Agent.radius": 0.5, "Hitbox.radius": 0.5, "Navigate.stopRadius": 0.01}

# The components that an agent node stands for: the prefix of their properties, and their fields if not all.
AGENT_PARTS = {"Navigate": ("", {"target", "stopRadius"}), "Agent": ("", None), "CrowdAvoidance": ("avoidance_", None)}

BIT_MASKS = {"CrowdAvoidance.layer", "CrowdAvoidance.mask"}
