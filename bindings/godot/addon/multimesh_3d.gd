class_name VeerMultiMesh3D
extends MultiMeshInstance3D
## Draws the entities of the nearest [VeerWorld3D], which need no nodes, in one call a frame and between ticks.
##
## Each instance's -z is turned the way that its entity faces. Without a [MultiMesh] of yours it draws plain shapes.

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
			transform = Transform3D()
			physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
			if multimesh == null:
				multimesh = _plain_multimesh()
				as_figures = true
			set_process(true)
		NOTIFICATION_PROCESS:
			var world := VeerWorld.Link.find_world(self) as VeerWorld3D
			if world != null:
				world.simulation.fill_multimesh(multimesh, world.tick_share(), component, tag, as_figures)


func _plain_multimesh() -> MultiMesh:
	var material := StandardMaterial3D.new()
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	var ball := SphereMesh.new()
	ball.radial_segments = 6
	ball.rings = 2
	ball.material = material
	var plain := MultiMesh.new()
	plain.transform_format = MultiMesh.TRANSFORM_3D
	plain.use_colors = true
	plain.mesh = ball
	return plain
