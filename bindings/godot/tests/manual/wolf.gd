extends Sprite2D

@onready var agent: VeerAgent2D = $VeerAgent2D


func _ready() -> void:
	agent.target_position = Vector2(400, 300)  # Or agent.target = a node, or either in the inspector.
	await agent.agent_arrived
	modulate = Color.GREEN
