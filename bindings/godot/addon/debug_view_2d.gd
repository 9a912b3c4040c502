extends Node2D
## Draws its parent's debug shapes above the scene.

const Link := preload("link.gd")
const FONT_SIZE := 12

var _link: Link


func _init(link: Link) -> void:
	_link = link
	top_level = true
	z_index = RenderingServer.CANVAS_ITEM_Z_MAX


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	_link.flush.call()
	var simulation := _link.simulation
	if get_parent().get(&"debug_draw"):
		for shape: Dictionary in simulation.debug_scenery():
			_draw_shape(shape)
		for figure: Dictionary in simulation.figures().figures:
			_draw_figure(figure)
	for entity: int in _link.explained.values():
		if simulation.alive(entity):
			for shape: Dictionary in simulation.debug_entity(entity):
				_draw_shape(shape)


func _draw_figure(figure: Dictionary) -> void:
	var color := Color.from_rgba8(figure.red, figure.green, figure.blue)
	var size: Vector2 = figure.size
	var forward: Vector2 = figure.forward
	draw_set_transform(figure.position, forward.angle())
	if figure.shape == Veer.FIGURE_SHAPE_BOX:
		draw_rect(Rect2(size / -2, size), color, false)
	else:
		draw_arc(Vector2.ZERO, maxf(size.x / 2, 1), 0, TAU, 17, color)
	draw_set_transform(Vector2.ZERO)


func _draw_shape(shape: Dictionary) -> void:
	var color := Color.hex(shape.color << 8 | 0xff)
	var from: Vector2 = shape.from
	var to: Vector2 = shape.to
	match shape.kind:
		Veer.DEBUG_KIND_LINE:
			draw_line(from, to, color)
		Veer.DEBUG_KIND_ARROW:
			var barb := (from - to).limit_length(6)
			draw_multiline([from, to, to, to + barb.rotated(0.5), to, to + barb.rotated(-0.5)], color)
		Veer.DEBUG_KIND_CIRCLE, Veer.DEBUG_KIND_SPHERE:
			draw_arc(from, shape.radius, 0, TAU, 49, color)
		Veer.DEBUG_KIND_BOX:
			var is_filled: bool = shape.topic in [Veer.DEBUG_TOPIC_WALL, Veer.DEBUG_TOPIC_COST]
			draw_rect(Rect2(from, to - from), Color(color, 0.4 if is_filled else 1.0), is_filled)
	if shape.label != "":
		draw_string(ThemeDB.fallback_font, to, shape.label, HORIZONTAL_ALIGNMENT_LEFT, -1, FONT_SIZE, color)
