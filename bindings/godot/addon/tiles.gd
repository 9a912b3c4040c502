extends RefCounted
## One TileMapLayer as solids: a TileMap of its whole square tiles, and a Wall for each other collision polygon.

## A custom data layer of this name gives a tile's cost to routes, from 1 to 9.
const COST := "veer_cost"
## A look at so many bytes of cells counts as one at a body.
const BYTES_PER_LOOK := 3072

var _layer: TileMapLayer
var _mask: int
## All that the last description depends on, but the tiles' own data.
var _inputs: Array = []
var _entities: Dictionary = {}
var _bytes: int = 0


func _init(layer: TileMapLayer) -> void:
	_layer = layer
	layer.changed.connect(_forget)


func cost() -> int:
	return 1 + floori(float(_bytes) / BYTES_PER_LOOK)


func describe(id: String, mask: int) -> Dictionary:
	if _layer.tile_set == null or not _layer.enabled:
		return {}
	var cells := _layer.tile_map_data
	var inputs := [cells, _layer.global_transform, _layer.collision_enabled, id, mask]
	if inputs == _inputs:
		return _entities
	_inputs = inputs
	_mask = mask
	_bytes = cells.size()
	_entities = {}
	var rows := Veer.tile_rows(cells, _letter_of)
	if rows.has("map"):
		var size := Vector2(_layer.tile_set.tile_size)
		var origin := _layer.to_global(Vector2(rows.first) * size)
		var cell_size := size.x * _layer.global_scale.x
		_entities[id + ":tiles"] = {"TileMap": {"origin": origin, "cellSize": cell_size, "map": rows.map}}
	for cell: Vector2i in rows.get("outlined", []):
		var placing := _layer.global_transform.translated_local(_layer.map_to_local(cell)) * _flip_of(cell)
		var polygons := _polygons_of(cell)
		for index in polygons.size():
			var wall := {"points": placing * polygons[index], "solid": true}
			_entities["%s:%d,%d,%d" % [id, cell.x, cell.y, index]] = {"Wall": wall}
	return _entities


func _forget() -> void:
	_inputs = []


func _letter_of(cell: Vector2i) -> String:
	var polygons := _polygons_of(cell)
	if not _is_square_grid():
		return "." if polygons.is_empty() else "?"
	if not polygons.is_empty():
		return "#" if polygons.any(_fills_cell) else "?"
	var tile := _layer.get_cell_tile_data(cell)
	if tile == null or _layer.tile_set.get_custom_data_layer_by_name(COST) < 0:
		return "."
	var tile_cost := clampi(type_convert(tile.get_custom_data(COST), TYPE_INT), 1, 9)
	return "." if tile_cost == 1 else str(tile_cost)


func _is_square_grid() -> bool:
	var tiles := _layer.tile_set
	var placing := _layer.global_transform
	var is_upright := placing.x.x > 0 and placing.x.is_equal_approx(Vector2(placing.y.y, 0)) and is_zero_approx(placing.y.x)
	return is_upright and tiles.tile_shape == TileSet.TILE_SHAPE_SQUARE and tiles.tile_size.x == tiles.tile_size.y


func _fills_cell(polygon: PackedVector2Array) -> bool:
	var half := Vector2(_layer.tile_set.tile_size) / 2
	var corners: Array[Vector2] = [-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]
	return polygon.size() == 4 and corners.all(polygon.has)


func _polygons_of(cell: Vector2i) -> Array[PackedVector2Array]:
	var polygons: Array[PackedVector2Array] = []
	var tile := _layer.get_cell_tile_data(cell)
	if tile == null or not _layer.collision_enabled:
		return polygons
	for layer in _layer.tile_set.get_physics_layers_count():
		if _layer.tile_set.get_physics_layer_collision_layer(layer) & _mask == 0:
			continue
		for index in tile.get_collision_polygons_count(layer):
			var points := tile.get_collision_polygon_points(layer, index)
			if points.size() >= 3 and not tile.is_collision_polygon_one_way(layer, index):
				polygons.append(points)
	return polygons


func _flip_of(cell: Vector2i) -> Transform2D:
	var flip := Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) if _layer.is_cell_transposed(cell) else Transform2D()
	return flip.scaled(Vector2(-1 if _layer.is_cell_flipped_h(cell) else 1, -1 if _layer.is_cell_flipped_v(cell) else 1))
