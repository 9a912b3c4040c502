class_name VeerMultiMesh2D
extends MultiMeshInstance2D
## Draws the entities of the nearest [VeerWorld2D], which need no nodes, in one call a frame and between ticks.
##
## Each instance's +x is turned the way that its entity faces. Without a [MultiMesh] of yours it draws plain shapes.

## Only entities with this component are drawn, such as "Missile". Empty: any.
@export var component: String = "Agent"
## Only entities with this tag are drawn. Empty: any.
@export var tag: String = ""
## Scales a mesh of size 1 to each entity's size, and gives it the entity's color if the [MultiMesh] uses colors.
## It is several times slower. The plain shapes are always drawn so.
@export var as_figures: bool = false


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			# The instances are in global coordinates, and are interpolated already.
			top_level = true
			transform = Transform2D()
			physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
			if multimesh == null:
				multimesh = _plain_multimesh()
				as_figures = true
			set_process(true)
		NOTIFICATION_PROCESS:
			var world := VeerWorld.Link.find_world(self) as VeerWorld2D
			if world != null:
				world.simulation.fill_multimesh(multimesh, world.tick_share(), component, tag, as_figures)
				queue_redraw()  # Godot culls a canvas item by the bounds that it had when it was last drawn.


func _plain_multimesh() -> MultiMesh:
	var plain := MultiMesh.new()
	plain.use_colors = true
	plain.mesh = QuadMesh.new()
	if texture == null:
		var disc := GradientTexture2D.new()
		disc.fill = GradientTexture2D.FILL_RADIAL
		disc.fill_from = Vector2(0.5, 0.5)
		disc.fill_to = Vector2(1, 0.5)
		disc.gradient = Gradient.new()
		disc.gradient.offsets = [0.9, 1.0]
		disc.gradient.colors = [Color.WHITE, Color(Color.WHITE, 0)]
		texture = disc
	return plain
