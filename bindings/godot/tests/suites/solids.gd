extends "../suite.gd"

const Tiles := preload("res://addons/veer/demo/tile_set.gd")


## How far a ray gets, or -1 if it meets nothing.
func reach(world: VeerWorld, from: Variant, direction: Variant) -> float:
	var simulation: VeerSimulation = world.get(&"simulation")
	var hit: Variant = simulation.cast({"origin": from, "direction": direction, "max_distance": 1000})
	return -1.0 if hit == null else hit.hit.distance


func test_each_2d_shape_is_solid_where_godot_has_it() -> void:
	var world: VeerWorld2D = add(VeerWorld2D.new())
	var convex := ConvexPolygonShape2D.new()
	convex.points = [Vector2(-30, 0), Vector2(10, -20), Vector2(10, 25)]
	var concave := ConcavePolygonShape2D.new()
	concave.segments = [Vector2(-5, -30), Vector2(-20, 30), Vector2(-20, 30), Vector2(30, 0)]
	var segment := SegmentShape2D.new()
	segment.a = Vector2(9, -40)
	segment.b = Vector2(0, 40)
	var edge := WorldBoundaryShape2D.new()
	edge.normal = Vector2.LEFT
	edge.distance = 12
	for shape: Shape2D in [CircleShape2D.new(), RectangleShape2D.new(), CapsuleShape2D.new(), convex, concave, segment, edge]:
		var body := body_2d(Vector2(200, 3), shape)
		body.rotation = 0.4
		body.scale = Vector2(2, 2)
		await frames(2)
		var ray := PhysicsRayQueryParameters2D.create(Vector2.ZERO, Vector2(1000, 0))
		near(reach(world, Vector2.ZERO, Vector2.RIGHT), body.get_world_2d().direct_space_state.intersect_ray(ray).position.x, 0.6)
		body.free()
	equal(reach(world, Vector2.ZERO, Vector2.RIGHT), -1.0)


func test_each_3d_shape_is_solid_where_godot_has_it() -> void:
	var world: VeerWorld3D = add(VeerWorld3D.new(), self, {"space": Veer.SPACE_XYZ})
	var box := BoxShape3D.new()
	box.size = Vector3(1, 2, 3)
	var convex := ConvexPolygonShape3D.new()
	convex.points = range(8).map(AABB(Vector3(-1, -2, -1), Vector3(3, 3, 2)).get_endpoint)
	for shape: Shape3D in [box, SphereShape3D.new(), CylinderShape3D.new(), CapsuleShape3D.new(), convex]:
		var body := body_3d(Vector3(10, 0.4, 0.3), shape)
		body.rotation = Vector3(0.3, 0.7, -0.5)
		body.scale = Vector3(2, 2, 2)
		await frames(2)
		var ray := PhysicsRayQueryParameters3D.create(Vector3.ZERO, Vector3(100, 0, 0))
		near(reach(world, Vector3.ZERO, Vector3.RIGHT), body.get_world_3d().direct_space_state.intersect_ray(ray).position.x, 0.01)
		body.free()


func test_solids_follow_their_bodies() -> void:
	var world: VeerWorld2D = add(VeerWorld2D.new())
	var body := box_2d(Vector2(100, 0), Vector2(20, 20))
	var holder: CollisionShape2D = body.get_child(0)
	var changes := {
		190.0: func() -> void: body.position.x = 200,
		150.0: func() -> void: (holder.shape as RectangleShape2D).size.x = 100,
		190.0 + 0.5: func() -> void: holder.shape = CircleShape2D.new(); holder.position.x = 0.5,
		-1.0: func() -> void: holder.disabled = true,
		180.5: func() -> void: holder.disabled = false; (holder.shape as CircleShape2D).radius = 20,
	}
	near(reach(world, Vector2.ZERO, Vector2.RIGHT), 90.0, 0.01)
	for expected: float in changes:
		(changes[expected] as Callable).call()
		await frames(1)
		near(reach(world, Vector2.ZERO, Vector2.RIGHT), expected, 0.01)
	world.solid_mask = 2
	equal(reach(world, Vector2.ZERO, Vector2.RIGHT), -1.0)
	body.collision_layer = 2
	await frames(1)
	check(reach(world, Vector2.ZERO, Vector2.RIGHT) > 0)
	add_to_group(&"veer_ignored")
	await frames(1)
	equal(reach(world, Vector2.ZERO, Vector2.RIGHT), -1.0)


func test_one_of_many_bodies_is_noticed_in_its_turn_or_when_asked() -> void:
	var world: VeerWorld2D = add(VeerWorld2D.new())
	var body := box_2d(Vector2(100, 0), Vector2(20, 20))
	for index in 159:
		box_2d(Vector2(30 * index, 500), Vector2(20, 20))
	await frames(1)
	body.position.x = 200
	await frames(10)
	near(reach(world, Vector2.ZERO, Vector2.RIGHT), 190.0, 0.01)
	body.position.x = 300
	world.refresh_solids(body)
	near(reach(world, Vector2.ZERO, Vector2.RIGHT), 290.0, 0.01)


func test_polygons_are_solid() -> void:
	var world: VeerWorld2D = add(VeerWorld2D.new())
	var hook: PackedVector2Array = [Vector2(0, -50), Vector2(60, -50), Vector2(60, 50), Vector2(40, 50), Vector2(40, -30), Vector2(0, -30)]
	var drawn: Polygon2D = add(Polygon2D.new(), self, {"polygon": hook, "position": Vector2(100, 0), "offset": Vector2(5, 0)})
	equal(reach(world, Vector2.ZERO, Vector2.RIGHT), -1.0)
	drawn.add_to_group(&"veer_solid")
	world.refresh_solids(drawn)
	near(reach(world, Vector2.ZERO, Vector2.RIGHT), 145.0, 0.01)
	add(CollisionPolygon2D.new(), add(StaticBody2D.new()), {"polygon": hook, "position": Vector2(20, 0)})
	near(reach(world, Vector2.ZERO, Vector2.RIGHT), 60.0, 0.01)


func test_tiles_are_solid_and_follow_edits() -> void:
	var world: VeerWorld2D = add(VeerWorld2D.new())
	var layer: TileMapLayer = add(TileMapLayer.new(), self, {"tile_set": Tiles.make(16), "position": Vector2(4, 0), "scale": Vector2(2, 2)})
	layer.set_cell(Vector2i(3, -2), 0, Tiles.WALL)
	layer.set_cell(Vector2i(5, 1), 0, Tiles.WALL)
	layer.set_cell(Vector2i(2, 1), 0, Tiles.GRASS)
	layer.set_cell(Vector2i(4, 0), 0, Tiles.SWAMP)
	near(reach(world, Vector2(0, -48), Vector2.RIGHT), 100.0, 0.01)
	near(reach(world, Vector2(0, 48), Vector2.RIGHT), 164.0, 0.01)
	equal(world.simulation.get_field(layer.name + ":tiles", "TileMap", "map"), ["..#", ".5.", "...", "#.."])
	layer.erase_cell(Vector2i(5, 1))
	await frames(1)
	equal(reach(world, Vector2(0, 48), Vector2.RIGHT), -1.0)
	layer.collision_enabled = false
	await frames(1)
	equal(reach(world, Vector2(0, -48), Vector2.RIGHT), -1.0)


func test_slanted_flipped_and_isometric_tiles_are_where_godot_has_them() -> void:
	var world: VeerWorld2D = add(VeerWorld2D.new())
	var layer: TileMapLayer = add(TileMapLayer.new(), self, {"tile_set": Tiles.make(32)})
	var source: TileSetAtlasSource = layer.tile_set.get_source(0)
	source.get_tile_data(Tiles.WALL, 0).set_collision_polygon_points(0, 0, [Vector2(-16, -16), Vector2(16, -4), Vector2(2, 16)])
	for shape: TileSet.TileShape in [TileSet.TILE_SHAPE_SQUARE, TileSet.TILE_SHAPE_ISOMETRIC]:
		layer.tile_set.tile_shape = shape
		for flips in 8:
			layer.set_cell(Vector2i(3, 2), 0, Tiles.WALL, flips * TileSetAtlasSource.TRANSFORM_FLIP_H)
			await frames(3)
			var from := Vector2(0, layer.map_to_local(Vector2i(3, 2)).y + 3)
			var ray := PhysicsRayQueryParameters2D.create(from, from + Vector2(1000, 0))
			near(reach(world, from, Vector2.RIGHT), layer.get_world_2d().direct_space_state.intersect_ray(ray).position.x, 0.01)


func test_an_agent_goes_on_when_a_gate_opens() -> void:
	add(VeerWorld2D.new())
	var layer: TileMapLayer = add(TileMapLayer.new(), self, {"tile_set": Tiles.make(32)})
	for cell: Vector2i in [Vector2i(-1, 0), Vector2i(0, -1), Vector2i(0, 1), Vector2i(1, 0)]:
		layer.set_cell(cell, 0, Tiles.WALL)
	var agent := agent_2d(Vector2(16, 16), Vector2(150, 16))
	var failures := record(agent.agent_unreachable)
	await frames(90)
	equal(failures.size(), 1)
	layer.erase_cell(Vector2i(1, 0))
	await frames(150)
	near(place(agent), Vector2(150, 16), 0.5)


func test_a_disabled_body_is_solid_only_if_godot_keeps_it() -> void:
	var world: VeerWorld2D = add(VeerWorld2D.new())
	var body := box_2d(Vector2(100, 0), Vector2(20, 20))
	body.process_mode = PROCESS_MODE_DISABLED
	await frames(1)
	equal(reach(world, Vector2.ZERO, Vector2.RIGHT), -1.0)
	body.disable_mode = CollisionObject2D.DISABLE_MODE_KEEP_ACTIVE
	await frames(1)
	near(reach(world, Vector2.ZERO, Vector2.RIGHT), 90.0, 0.01)


func test_an_agents_own_body_is_not_in_its_way() -> void:
	add(VeerWorld2D.new())
	for body: StaticBody2D in [StaticBody2D.new(), AnimatableBody2D.new()]:
		add(CollisionShape2D.new(), body, {"shape": RectangleShape2D.new()})
		var agent := agent_2d(Vector2.ZERO, Vector2(100, 0), body)
		await frames(150)
		near(place(agent), Vector2(100, 0), 0.5)
		body.free()
