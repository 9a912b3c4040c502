"""The fields that a caller must give in any binding, since a default would hide a slip."""

REQUIRED_EVERYWHERE = {"position", "positions", "velocities", "preferred_velocities", "kinds", "points"}
REQUIRED = {
    "veer_cast": {"origin", "direction", "max_distance"},
    "veer_cell_grid": {"columns", "rows"},
    "veer_cost_disc": {"center", "radius", "extra_cost"},
    "veer_crowd_agent": {"preferred_velocity"},
    "veer_crowd_input": {"space", "time_step"},
    "veer_field": {"name"},
    "veer_flock_input": {"space", "species"},
    "veer_hit": {"distance", "normal"},
    "veer_match": {"ball", "goal"},
    "veer_motion": {"space"},
    "veer_moving_ball": {"from", "to"},
    "veer_pitch": {"player", "target_goals"},
    "veer_record_table": {"name"},
    "veer_route_outline": {"id"},
    "veer_target_candidate": {"id"},
    "veer_wall_segment": {"from", "to"},
    "veer_weighted": {"acceleration"},
    "veer_zone": {"center"},
}


def required_fields(struct_name: str) -> set[str]:
    return REQUIRED_EVERYWHERE | REQUIRED.get(struct_name, set())
