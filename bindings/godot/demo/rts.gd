extends Node2D
## Two armies of nodes among tiles, a static body and a polygon.

const Tiles := preload("tile_set.gd")
const UNIT := preload("unit.tscn")
const SIDE := 24
const FIELD := Rect2i(0, 0, 48, 27)
const WALLS: Array[Rect2i] = [
	Rect2i(14, 1, 1, 5), Rect2i(14, 9, 1, 10), Rect2i(14, 22, 1, 4), Rect2i(33, 1, 1, 7), Rect2i(33, 11, 1, 6), Rect2i(33, 20, 1, 6)
]
const SWAMP := Rect2i(20, 19, 8, 4)
const CAMPS: Array[Vector2] = [Vector2(170, 330), Vector2(980, 330)]
const COLORS: Array[Color] = [Color("5ab4ff"), Color("ff8a5a")]

var arrivals: int = 0

var _agents: Array[VeerAgent2D] = []
var _selected: Array[VeerAgent2D] = []
var _drag_start: Variant = null

@onready var _world: VeerWorld2D = $World
@onready var _ground: TileMapLayer = $Ground


func _ready() -> void:
	_ground.tile_set = Tiles.make(SIDE)
	_paint(FIELD, Tiles.WALL)
	_paint(FIELD.grow(-1), Tiles.GRASS)
	_paint(SWAMP, Tiles.SWAMP)
	for wall in WALLS:
		_paint(wall, Tiles.WALL)
	for army in 2:
		for column in 10:
			for row in 15:
				_recruit(army, Vector2(column - 4.5, row - 7) * 18)
	_world.agent_arrived.connect(func(_id: String) -> void: arrivals += 1)


func _unhandled_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key != null and key.pressed and key.keycode == KEY_D:
		_world.debug_draw = not _world.debug_draw
		(_agents if _selected.is_empty() else _selected)[0].debug_draw = _world.debug_draw
	var click := make_input_local(event) as InputEventMouseButton
	if click == null:
		return
	if click.button_index == MOUSE_BUTTON_LEFT:
		if not click.pressed and _drag_start != null:
			_select(Rect2(_drag_start, Vector2.ZERO).expand(click.position).grow(6))
		_drag_start = null
		if click.pressed:
			_drag_start = click.position
	elif click.pressed and click.button_index == MOUSE_BUTTON_RIGHT:
		for agent in _selected:
			agent.target_position = click.position
	elif click.pressed and click.button_index == MOUSE_BUTTON_MIDDLE:
		var cell := _ground.local_to_map(click.position)
		_ground.set_cell(cell, 0, Tiles.GRASS if _ground.get_cell_atlas_coords(cell) == Tiles.WALL else Tiles.WALL)


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	for agent in _selected:
		draw_circle((agent.get_parent() as Node2D).position, 7, Color.WHITE, false)
	if _drag_start != null:
		draw_rect(Rect2(_drag_start, Vector2.ZERO).expand(get_local_mouse_position()), Color.WHITE, false)


func status() -> String:
	return "Drag to select, right-click to order, middle-click to build, D to see why. %d arrivals" % arrivals


func _paint(cells: Rect2i, tile: Vector2i) -> void:
	for x in range(cells.position.x, cells.end.x):
		for y in range(cells.position.y, cells.end.y):
			_ground.set_cell(Vector2i(x, y), 0, tile)


func _recruit(army: int, offset: Vector2) -> void:
	var unit: Polygon2D = UNIT.instantiate()
	unit.position = CAMPS[army] + offset
	unit.color = COLORS[army]
	add_child(unit)
	var agent: VeerAgent2D = unit.get_node("Agent")
	agent.target_position = CAMPS[1 - army]
	_agents.append(agent)


func _select(box: Rect2) -> void:
	_selected = _agents.filter(func(agent: VeerAgent2D) -> bool: return box.has_point((agent.get_parent() as Node2D).position))
