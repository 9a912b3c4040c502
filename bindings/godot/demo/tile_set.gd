## A tile set of three plain colors, so that the demos need no pictures.

const GRASS := Vector2i(0, 0)
const WALL := Vector2i(1, 0)
const SWAMP := Vector2i(2, 0)


static func make(side: int) -> TileSet:
	var image := Image.create_empty(3 * side, side, false, Image.FORMAT_RGB8)
	var colors := {GRASS: Color("1d2b24"), WALL: Color("66707c"), SWAMP: Color("1d3d52")}
	var source := TileSetAtlasSource.new()
	for tile: Vector2i in colors:
		image.fill_rect(Rect2i(tile * side, Vector2i(side, side)), colors[tile])
	source.texture = ImageTexture.create_from_image(image)
	source.texture_region_size = Vector2i(side, side)

	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(side, side)
	tiles.add_physics_layer()
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_name(0, "veer_cost")
	tiles.set_custom_data_layer_type(0, TYPE_INT)
	tiles.add_source(source)
	for tile: Vector2i in colors:
		source.create_tile(tile)
	source.get_tile_data(SWAMP, 0).set_custom_data("veer_cost", 5)
	var half := side / 2.0
	var wall := source.get_tile_data(WALL, 0)
	wall.add_collision_polygon(0)
	wall.set_collision_polygon_points(0, 0, [Vector2(-half, -half), Vector2(half, -half), Vector2(half, half), Vector2(-half, half)])
	return tiles
