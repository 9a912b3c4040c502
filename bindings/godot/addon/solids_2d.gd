extends "solids.gd"
## Static bodies, tile layers and chosen polygons as solids.

const Tiles := preload("tiles.gd")
## A Polygon2D in this group is solid.
const CHOSEN := &"veer_solid"
## How far a WorldBoundaryShape2D reaches each way.
const BOUNDARY_REACH := 100000.0
const CAP_CORNERS := 7

var _layers: Dictionary[Node, Tiles] = {}


func _is_source(node: Node) -> bool:
	return node is StaticBody2D or node is TileMapLayer or node is Polygon2D and node.is_in_group(CHOSEN)


func _drop(node: Node) -> void:
	super(node)
	_layers.erase(node)


func _cost_of(source: Node) -> int:
	return _layers[source].cost() if _layers.has(source) else 1


func _describe(source: Node) -> Dictionary:
	var id := _link.path_of(source)
	var mask := _link.solid_mask
	if source is TileMapLayer:
		if not _layers.has(source):
			_layers[source] = Tiles.new(source)
		return _layers[source].describe(id, mask)
	if source is Polygon2D:
		var polygon := source as Polygon2D
		var outline := polygon.polygon.slice(0, polygon.polygon.size() - polygon.internal_vertex_count)
		var placed := polygon.global_transform.translated_local(polygon.offset) * outline
		return {id + ":0": _wall(placed, true)} if outline.size() >= 3 else {}
	var body := source as StaticBody2D
	var entities := {}
	if body.collision_layer & mask == 0:
		return entities
	if not _is_obstacle(body, body.disable_mode == CollisionObject2D.DISABLE_MODE_REMOVE):
		return entities
	for holder in body.get_shape_owners():
		if body.is_shape_owner_disabled(holder) or body.is_shape_owner_one_way_collision_enabled(holder):
			continue
		var transform := body.global_transform * body.shape_owner_get_transform(holder)
		for index in body.shape_owner_get_shape_count(holder):
			for components in _solids_of(body.shape_owner_get_shape(holder, index), transform):
				entities["%s:%d" % [id, entities.size()]] = components
	return entities


static func _wall(points: PackedVector2Array, is_filled: bool) -> Dictionary:
	return {"Wall": {"points": points, "solid": is_filled}}


## Its position lies inside it, so that it can be a target.
static func _convex(points: PackedVector2Array) -> Dictionary:
	var sum := Vector2.ZERO
	for point in points:
		sum += point
	return _wall(points, true).merged({"Transform": {"position": sum / points.size()}})


static func _solids_of(shape: Shape2D, transform: Transform2D) -> Array[Dictionary]:
	if shape is CircleShape2D:
		var scale := transform.get_scale().abs()
		var diameter := shape.get_rect().size.x * maxf(scale.x, scale.y)
		var ball := {"primitive": "sphere", "diameter": diameter, "position": transform.origin}
		return [{"MeshPrimitive": ball, "Collider": {}}]
	if shape is RectangleShape2D:
		var half := shape.get_rect().end
		var corners: PackedVector2Array = [-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]
		return [_convex(transform * corners)]
	if shape is CapsuleShape2D:
		return [_convex(transform * _outline_of(shape))]
	if shape is ConvexPolygonShape2D:
		var points := (shape as ConvexPolygonShape2D).points
		return [_convex(transform * points) if points.size() >= 3 else _wall(transform * points, false)]
	var walls: Array[Dictionary] = []
	var ends := transform * _segments_of(shape)
	for index in range(1, ends.size(), 2):
		walls.append(_wall([ends[index - 1], ends[index]], false))
	return walls


static func _outline_of(capsule: CapsuleShape2D) -> PackedVector2Array:
	var points: PackedVector2Array = []
	var straight := capsule.height / 2 - capsule.radius
	for side: float in [1.0, -1.0]:
		for corner in CAP_CORNERS:
			var rim := Vector2.from_angle(PI * (corner + 0.5) / CAP_CORNERS) * capsule.radius / cos(PI / 2 / CAP_CORNERS)
			points.append((rim + Vector2(0, straight)) * side)
	return points


## The two ends of each of its lines.
static func _segments_of(shape: Shape2D) -> PackedVector2Array:
	if shape is ConcavePolygonShape2D:
		return (shape as ConcavePolygonShape2D).segments
	if shape is SegmentShape2D:
		return [(shape as SegmentShape2D).a, (shape as SegmentShape2D).b]
	if shape is WorldBoundaryShape2D:
		var edge := shape as WorldBoundaryShape2D
		var along := edge.normal.orthogonal() * BOUNDARY_REACH
		return [edge.normal * edge.distance - along, edge.normal * edge.distance + along]
	return []
