extends Node
## 2,000 units, each a node with a goal of its own, cross a field of buildings: with Veer, and with NavigationAgent2D.

const NavigationUnit := preload("navigation_unit.gd")

const COLUMNS := 40
const ROWS := 50
const SPACING := 36.0
const RADIUS := 10.0
const SPEED := 150.0
const NEIGHBOR_DISTANCE := 100.0
const JOURNEY := Vector2(3000, 0)
const FIELD := Rect2(-200, -200, 4850, 2200)
## Frames are timed while all are on their way, and arrivals are counted at the end.
const TIMED_SECONDS := 20
const SECONDS := 60

var _buildings: Array[Rect2] = []
var _arrivals: Dictionary = {}


func _ready() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 19
	for column in 4:
		for row in 6:
			var corner := Vector2(1600 + 330 * column, 330 * row - 165 * (column % 2))
			_buildings.append(Rect2(corner, Vector2(random.randi_range(80, 170), random.randi_range(80, 170))))

	print("| | ms a frame | Reported arrival | At its goal | Overlapping pairs: mean, most |\n|---|--:|--:|--:|--:|")
	var theirs := await _measure("`NavigationAgent2D`", _set_up_godot)
	var nodes := await _measure("`VeerAgent2D`", _set_up_veer.bind(true))
	var bare := await _measure("Entities in a `VeerMultiMesh2D`", _set_up_veer.bind(false))
	print("\nVeer is %.1f times as fast a frame with nodes, and %.1f times without." % [theirs / nodes, theirs / bare])
	get_tree().quit()


func _starts() -> PackedVector2Array:
	var starts: PackedVector2Array = []
	for column in COLUMNS:
		for row in ROWS:
			starts.append(Vector2(column, row) * SPACING)
	return starts


static func _corners(box: Rect2) -> PackedVector2Array:
	return [box.position, Vector2(box.end.x, box.position.y), box.end, Vector2(box.position.x, box.end.y)]


## Like the next, it gives a function for the units' places.
func _set_up_veer(scene: Node, has_nodes: bool) -> Callable:
	var world := VeerWorld2D.new()
	world.agent_arrived.connect(_note_arrival)
	scene.add_child(world)
	for building in _buildings:
		var body := StaticBody2D.new()
		var outline := CollisionPolygon2D.new()
		outline.polygon = _corners(building)
		body.add_child(outline)
		scene.add_child(body)
	if not has_nodes:
		var prefab := _make_agent()
		prefab.id = "Unit"
		prefab.is_prefab = true
		scene.add_child(prefab)
		var drawn := VeerMultiMesh2D.new()
		drawn.multimesh = MultiMesh.new()
		drawn.multimesh.mesh = QuadMesh.new()
		scene.add_child(drawn)
		var entities := []
		for start in _starts():
			entities.append(world.simulation.spawn("Unit"))
			world.simulation.set_position(entities.back(), start)
			world.simulation.set_field(entities.back(), "Navigate", "target", start + JOURNEY)
		return func() -> Array: return entities.map(world.simulation.position)

	var units: Array[Node2D] = []
	for start in _starts():
		var unit := Node2D.new()
		var agent := _make_agent()
		agent.target_position = start + JOURNEY
		unit.position = start
		unit.add_child(agent)
		scene.add_child(unit)
		units.append(unit)
	return _places_of.bind(units)


func _make_agent() -> VeerAgent2D:
	var agent := VeerAgent2D.new()
	agent.radius = RADIUS
	agent.max_speed = SPEED
	agent.avoidance_neighbor_distance = NEIGHBOR_DISTANCE
	return agent


func _set_up_godot(scene: Node) -> Callable:
	var geometry := NavigationMeshSourceGeometryData2D.new()
	geometry.add_traversable_outline(_corners(FIELD))
	for building in _buildings:
		geometry.add_obstruction_outline(_corners(building))
		var obstacle := NavigationObstacle2D.new()
		obstacle.vertices = _corners(building)
		scene.add_child(obstacle)
	var polygon := NavigationPolygon.new()
	polygon.agent_radius = RADIUS
	NavigationServer2D.bake_from_source_geometry_data(polygon, geometry)
	var region := NavigationRegion2D.new()
	region.navigation_polygon = polygon
	scene.add_child(region)
	# The map is built on another thread.
	var map := region.get_navigation_map()
	while NavigationServer2D.map_get_iteration_id(map) == 0 or NavigationServer2D.map_get_closest_point(map, JOURNEY) != JOURNEY:
		await get_tree().physics_frame

	var units: Array[Node2D] = []
	for start in _starts():
		var unit := NavigationUnit.new()
		unit.position = start
		unit.agent.radius = RADIUS
		unit.agent.max_speed = SPEED
		unit.agent.neighbor_distance = NEIGHBOR_DISTANCE
		unit.agent.target_reached.connect(_note_arrival.bind(units.size()))
		unit.agent.time_horizon_obstacles = 0.5
		unit.agent.avoidance_enabled = true
		scene.add_child(unit)
		unit.agent.target_position = start + JOURNEY
		units.append(unit)
	return _places_of.bind(units)


func _places_of(units: Array[Node2D]) -> Array:
	return units.map(func(unit: Node2D) -> Vector2: return unit.position)


func _note_arrival(who: Variant) -> void:
	_arrivals[who] = true


## Prints a row, and gives the milliseconds a frame.
func _measure(title: String, set_up: Callable) -> float:
	var scene := Node.new()
	add_child(scene)
	_arrivals.clear()
	var locate: Callable = await set_up.call(scene)
	var spent := 0.0
	var overlaps: Array[int] = []
	for second in SECONDS:
		var before := _processor_seconds()
		for frame in 60:
			await get_tree().physics_frame
		if second < TIMED_SECONDS:
			spent += _processor_seconds() - before
		overlaps.append(_count_overlaps(PackedVector2Array(locate.call())))

	var starts := _starts()
	var ends := PackedVector2Array(locate.call())
	var at_goal := 0
	for index in starts.size():
		at_goal += int(ends[index].distance_to(starts[index] + JOURNEY) <= 2 * RADIUS)
	scene.free()
	var milliseconds := 1000 * spent / (60 * TIMED_SECONDS)
	var mean: float = overlaps.reduce(func(sum: float, count: int) -> float: return sum + count, 0.0) / SECONDS
	print("| %s | %.2f | %d | %d | %.0f, %d |" % [title, milliseconds, _arrivals.size(), at_goal, mean, overlaps.max()])
	return milliseconds


## The pairs that overlap by more than a twentieth of their width.
func _count_overlaps(places: PackedVector2Array) -> int:
	const REACH := 2 * RADIUS * 0.95
	places.sort()
	var pairs := 0
	for first in places.size():
		for second in range(first + 1, places.size()):
			if places[second].x - places[first].x >= REACH:
				break
			pairs += int(places[first].distance_to(places[second]) < REACH)
	return pairs


## Of all threads, as Linux counts it.
static func _processor_seconds() -> float:
	var fields := FileAccess.open("/proc/self/stat", FileAccess.READ).get_line().get_slice(") ", 1).split(" ")
	return (fields[11].to_int() + fields[12].to_int()) / 100.0
