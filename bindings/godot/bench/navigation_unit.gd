extends Node2D
## A unit that Godot's own navigation moves, by its path and its avoidance.

var agent := NavigationAgent2D.new()


func _ready() -> void:
	agent.velocity_computed.connect(_move)
	add_child(agent)


func _physics_process(_delta: float) -> void:
	if agent.is_navigation_finished():
		agent.velocity = Vector2.ZERO
	else:
		agent.velocity = position.direction_to(agent.get_next_path_position()) * agent.max_speed


func _move(velocity: Vector2) -> void:
	position += velocity * get_physics_process_delta_time()
