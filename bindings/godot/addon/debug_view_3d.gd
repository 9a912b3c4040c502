extends MeshInstance3D
## Draws its parent's debug shapes as lines that nothing hides.

const Link := preload("link.gd")
const CIRCLE_CORNERS := 24

var _ends: PackedVector3Array = []
var _colors: PackedColorArray = []
var _link: Link


func _init(link: Link) -> void:
	_link = link
	top_level = true
	mesh = ArrayMesh.new()
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.no_depth_test = true
	material_override = material


func _process(_delta: float) -> void:
	_link.flush.call()
	var simulation := _link.simulation
	var normal := Vector3.BACK if _link.settings.space == Veer.SPACE_XY else Vector3.UP
	_ends.clear()
	_colors.clear()
	if get_parent().get(&"debug_draw"):
		for shape: Dictionary in simulation.debug_scenery():
			_add_shape(shape, normal)
		for figure: Dictionary in simulation.figures().figures:
			_add_figure(figure, normal)
	for entity: int in _link.explained.values():
		if simulation.alive(entity):
			for shape: Dictionary in simulation.debug_entity(entity):
				_add_shape(shape, normal)

	var lines := mesh as ArrayMesh
	lines.clear_surfaces()
	if not _ends.is_empty():
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = _ends
		arrays[Mesh.ARRAY_COLOR] = _colors
		lines.add_surface_from_arrays(Mesh.PRIMITIVE_LINES, arrays)


func _add_figure(figure: Dictionary, normal: Vector3) -> void:
	var color := Color.from_rgba8(figure.red, figure.green, figure.blue)
	var size: Vector3 = figure.size
	if figure.shape == Veer.FIGURE_SHAPE_BOX:
		_add_box(AABB(size / -2, size), Transform3D(Basis.from_euler(figure.rotation), figure.position), color)
	else:
		_add_circle(figure.position, size.x / 2, normal, color)


func _add_shape(shape: Dictionary, normal: Vector3) -> void:
	var color := Color.hex(shape.color << 8 | 0xff)
	var from: Vector3 = shape.from
	var to: Vector3 = shape.to
	match shape.kind:
		Veer.DEBUG_KIND_LINE:
			_add_line(from, to, color)
		Veer.DEBUG_KIND_ARROW:
			_add_line(from, to, color)
			for angle: float in [-0.5, 0.5]:
				_add_line(to, to + (from - to).rotated(normal, angle) * 0.15, color)
		Veer.DEBUG_KIND_CIRCLE:
			_add_circle(from, shape.radius, normal, color)
		Veer.DEBUG_KIND_SPHERE:
			for axis: Vector3 in [Vector3.RIGHT, Vector3.UP, Vector3.BACK]:
				_add_circle(from, shape.radius, axis, color)
		Veer.DEBUG_KIND_BOX:
			_add_box(AABB(from, to - from), Transform3D(), color)


func _add_line(from: Vector3, to: Vector3, color: Color) -> void:
	_ends.append_array([from, to])
	_colors.append_array([color, color])


func _add_circle(center: Vector3, radius: float, axis: Vector3, color: Color) -> void:
	var spoke := Vector3(axis.y, axis.z, axis.x) * radius
	for corner in CIRCLE_CORNERS:
		var next := spoke.rotated(axis, TAU / CIRCLE_CORNERS)
		_add_line(center + spoke, center + next, color)
		spoke = next


func _add_box(box: AABB, placing: Transform3D, color: Color) -> void:
	for corner in 8:
		for axis: int in [1, 2, 4]:
			if corner & axis == 0:
				_add_line(placing * box.get_endpoint(corner), placing * box.get_endpoint(corner | axis), color)
